"""Hands of cards, the prohibitions read across them, and what has been found of each."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

from assistant.games.watzit.cards import PILES, Line, Pile, WatzitCard
from assistant.rules.listening import Target

# Points for each side, by its id.
Awards: TypeAlias = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Hand:
    """The cards of one slate: none until their number is known, and blank where a box's were not typed.

    A redraw is for the pile `redrawing`, and puts `spare` on offer once that card is known.
    """

    drawer: str
    cards: tuple[WatzitCard, ...] = ()
    redraws: int = 0
    redrawing: Pile | None = None
    spare: WatzitCard | None = None

    @property
    def cards_with_spare(self) -> tuple[WatzitCard, ...]:
        spare = self.spare
        return tuple(spare if spare and card.pile == spare.pile else card for card in self.cards)


def lines_of(cards: tuple[WatzitCard, ...], round_: int) -> tuple[Line, ...]:
    return tuple(card.lines[round_] for card in cards if card.lines[round_].text)


def text_of(lines: tuple[Line, ...]) -> str:
    return " ".join(line.text for line in lines)


@dataclass(frozen=True)
class Find:
    """`parts` are letters of piles. `took` is the time on the clock that it cost, with so much `left`."""

    parts: str
    finders: tuple[str, ...]
    how: str
    awards: Awards
    took: float = math.inf
    left: float = math.inf


@dataclass(frozen=True)
class Sign:
    """One drawing. It has no lines if it is not known, and no `outcome` while it is still a secret."""

    id: str
    drawer: str
    side: int
    lines: tuple[Line, ...]
    by_parts: bool = False
    tie_break: bool = False
    finds: tuple[Find, ...] = ()
    outcome: str = ""
    read_out: bool = False

    @property
    def parts(self) -> str:
        return "".join(line.pile for line in self.lines) or "".join(PILES)

    @property
    def unfound(self) -> str:
        return "".join(part for part in self.parts if all(part not in find.parts for find in self.finds))

    @property
    def finders(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(finder for find in self.finds for finder in find.finders))

    def awarded(self) -> Counter[int]:
        points: Counter[int] = Counter()
        for side, award in (award for find in self.finds for award in find.awards):
            points[side] += award
        return points

    def goals(self) -> tuple["Goal", ...]:
        """What is left to guess: the whole, or each part of a child's sign."""
        if self.outcome:
            return ()
        return tuple(Goal(self, parts) for parts in (self.unfound if self.by_parts else [self.unfound]))


@dataclass(frozen=True)
class Goal:
    """The parts of a sign that one guess must hold. `stealing` tells the opponents' try from the team's."""

    sign: Sign
    parts: str
    stealing: bool = False

    @property
    def id(self) -> str:
        return f"{self.sign.id}.{self.parts}{'.steal' if self.stealing else ''}"

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for line in self.sign.lines if line.pile in self.parts)

    def target(self) -> Target:
        also = tuple(synonym for line in self.lines for synonym in line.synonyms)
        lines = tuple(line.text for line in self.lines)
        return Target(self.id, text_of(self.lines), also, holder=self.sign.drawer, lines=lines)

"""Watzit's rows and cards."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from assistant.decks.cards import Deal, Entry, Shown
from assistant.languages.bold import bold_words

Pile: TypeAlias = Literal["A", "B", "C"]

PILES: tuple[Pile, ...] = ("A", "B", "C")
LINES_PER_CARD = 3


@dataclass(frozen=True)
class Line(Entry):
    """A row of a deck.

    `text` marks the required words with `**`. An `also` item is a synonym of the last bold word,
    or `bold=synonym` for any of them.
    """

    pile: Pile
    text: str
    also: tuple[str, ...] = ()
    card: str = ""
    # That of `card`, or 0 if it is no number.
    number: int = field(default=0, repr=False)

    @property
    def synonyms(self) -> list[str]:
        """Each as `word=synonym`."""
        last = bold_words(self.text)[-1:]
        return [other if "=" in other else f"{bold}={other}" for bold in last for other in self.also]

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.text,)

    @property
    def answers(self) -> list[str]:
        return list(bold_words(self.text))

    @property
    def is_fixed(self) -> bool:
        return bool(self.card)

    def is_among(self, shown: Shown) -> bool:
        return any(self.text in sign for _, sign in shown)


@dataclass(frozen=True)
class WatzitCard:
    """Three lines of one pile, one for each round. Hand 7 is the card numbered 7 in each pile."""

    number: int
    pile: Pile
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Piles(Deal):
    cards: tuple[WatzitCard, ...] = ()

    @property
    def rows(self) -> tuple[Line, ...]:
        return tuple(line for card in self.cards for line in card.lines)

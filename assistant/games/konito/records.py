"""What happened in each turn. Scores and colours are worked out from it, so a correction carries through."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.games.konito.cards import Challenge, Face, Level
from assistant.rules.views import CardLine


@dataclass(frozen=True)
class Play:
    """A face in a reader's hand.

    `hows` tells how each expression was found, and is empty for the rest. `wrong_guesses` holds the
    index of an expression for each wrong guess at it. A face from the box that is not known has no
    expressions, and number 0: `heard` are the lines found on it, with no text if the saying is unknown too.
    Once it is put down, it `took` so many seconds, with so many `left`.
    """

    id: str
    face: Face
    shown_at: float
    hows: tuple[str, ...]
    last_opened: int = 0
    tried: bool = False
    wrong_guesses: tuple[int, ...] = ()
    outcome: str = "unfinished"
    heard: tuple[CardLine, ...] = ()
    took: float = math.inf
    left: float = math.inf

    @property
    def current(self) -> int:
        """The expression last opened, else the first unfound."""
        return self.hows.index("") if self.hows[self.last_opened] else self.last_opened

    def target(self, index: int) -> str:
        return f"{self.id}.{index}"

    def saying(self, index: int) -> str:
        expression = self.face.expressions[index]
        return f"{expression.opening} {expression.ending}"

    def aimed_at(self, target: str) -> int | None:
        """The expression that a target means, if it is on this face."""
        if target in ("", self.id):
            return self.current if self.hows else 0
        return next((index for index in range(len(self.hows)) if target == self.target(index)), None)

    def lines(self, current: int | None = None) -> tuple[CardLine, ...]:
        return tuple(line for line in self.heard if line.answer) or tuple(
            CardLine(expression.opening, expression.ending, self.hows[index], index == current)
            for index, expression in enumerate(self.face.expressions)
        )


@dataclass(frozen=True)
class Turn:
    """`level` and `symbol` are None until the table has told them. `moves` is a challenge's advance.

    Once the turn is over, `held_before` are the cards that its team had won until then.
    """

    side: int = 0
    reader: str = ""
    level: Level | None = "easy"
    symbol: bool | None = False
    challenge: Challenge | None = None
    moves: int = 0
    plays: tuple[Play, ...] = ()
    held_before: tuple[Level, ...] = ()

    @property
    def won(self) -> tuple[Play, ...]:
        return tuple(play for play in self.plays if play.outcome == "won")

    def rule(self, effect: str) -> str | None:
        """The challenge's value, if it has this effect."""
        return self.challenge.value if self.challenge and self.challenge.effect == effect else None

    def added_to(self, pile: tuple[Level, ...]) -> tuple[Level, ...]:
        """A team's won cards after this turn. Going back takes the newest first."""
        added: tuple[Level, ...] = ("easy",)
        moved = pile + added * self.moves if self.moves >= 0 else pile[: self.moves]
        return moved + tuple(play.face.level for play in self.won)


def won_cards(played: Sequence[Turn], side: int) -> tuple[Level, ...]:
    return next((turn.added_to(turn.held_before) for turn in reversed(played) if turn.side == side), ())

"""Konito's rows and cards."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from assistant.decks.cards import Deal, Entry, Shown
from assistant.decks.paper.card import PaperCard

Level: TypeAlias = Literal["easy", "medium", "hard"]

FACE_SIZES: dict[Level, int] = {"easy": 3, "medium": 4, "hard": 5}


@dataclass(frozen=True)
class Expression(Entry):
    """A row of a deck. `pawn` and `challenge` are its face's, and are None where the deck does not say."""

    level: Level
    opening: str
    ending: str
    also: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    clue: str = ""
    card: str = ""
    pawn: Level | None = None
    challenge: bool | None = None
    # That of `card`, or 0 if it is no number.
    number: int = field(default=0, repr=False)
    # The ending with its key words in bold, if the deck marks them.
    marked: str = field(default="", repr=False)

    @property
    def parts(self) -> tuple[str, ...]:
        return self.opening, self.ending

    @property
    def answers(self) -> list[str]:
        return [self.ending]

    @property
    def is_fixed(self) -> bool:
        return bool(self.number or self.pawn or self.challenge)

    def is_among(self, shown: Shown) -> bool:
        return any(opening == self.opening for opening, _ in shown)


@dataclass(frozen=True)
class Face:
    """A card. Its number is the one printed on it."""

    number: int
    level: Level
    expressions: tuple[Expression, ...]
    pawn: Level = "easy"
    challenge: bool = False

    @property
    def typed_foot(self) -> tuple[Level | None, bool | None]:
        """The pawn and its symbol as the deck gives them, on any of the face's rows."""
        pawn = next((row.pawn for row in self.expressions if row.pawn), None)
        symbols = [row.challenge for row in self.expressions if row.challenge is not None]
        return pawn, any(symbols) if any(symbols) or (symbols and pawn) else None


@dataclass(frozen=True)
class Challenge:
    """`effect` names what the referee applies, or is "table" if people judge it."""

    card: int
    text: str
    effect: str
    value: str = ""
    visual: bool = False


@dataclass(frozen=True)
class Faces(Deal):
    """With a box, `faces` are those that were typed, and `sayings` the rows that are on no known card."""

    faces: tuple[Face, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    sayings: tuple[Expression, ...] = ()

    @property
    def rows(self) -> tuple[Expression, ...]:
        return tuple(row for face in self.faces for row in face.expressions)

    @cached_property
    def packed(self) -> str:
        """All the rows as one string, which costs little to send to the engine's process."""
        rows = (*self.rows, *self.sayings)
        return json.dumps([(row.opening, row.ending, row.also, row.forbidden, row.marked) for row in rows])


def unpacked(rows: str) -> list[Expression]:
    return [
        Expression("easy", opening, ending, tuple(also), tuple(forbidden), marked=marked)
        for opening, ending, also, forbidden, marked in json.loads(rows)
    ]


@dataclass(frozen=True)
class PaperFace(PaperCard):
    face: Face

"""Konito's rows and cards."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from assistant.decks.cards import Deal, Entry, Shown
from assistant.decks.paper.card import PaperCard

Level: TypeAlias = Literal["easy", "medium", "hard"]

FACE_SIZES: dict[Level, int] = {"easy": 3, "medium": 4, "hard": 5}


@dataclass(frozen=True)
class Expression(Entry):
    """A row of a deck."""

    level: Level
    opening: str
    ending: str
    also: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    clue: str = ""
    card: str = ""
    # The ending with its key words in bold, if the deck marks them.
    marked: str = field(default="", repr=False)

    @property
    def parts(self) -> tuple[str, ...]:
        return self.opening, self.ending

    @property
    def answers(self) -> list[str]:
        return [self.ending]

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
    faces: tuple[Face, ...] = ()
    challenges: tuple[Challenge, ...] = ()

    @property
    def rows(self) -> tuple[Expression, ...]:
        return tuple(row for face in self.faces for row in face.expressions)


@dataclass(frozen=True)
class PaperFace(PaperCard):
    face: Face

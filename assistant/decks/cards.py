"""What decks hold, once read."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from assistant.languages.language import Language

GameName: TypeAlias = Literal["konito", "watzit"]
Level: TypeAlias = Literal["easy", "medium", "hard"]
Pile: TypeAlias = Literal["A", "B", "C"]

FACE_SIZES: dict[Level, int] = {"easy": 3, "medium": 4, "hard": 5}
PILES: tuple[Pile, ...] = ("A", "B", "C")
LINES_PER_CARD = 3


@dataclass(frozen=True)
class Expression:
    """A row of a Konito deck."""

    level: Level
    opening: str
    ending: str
    also: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    clue: str = ""
    card: str = ""


@dataclass(frozen=True)
class Face:
    """A Konito card. Its number is the one printed on it."""

    number: int
    level: Level
    expressions: tuple[Expression, ...]
    pawn: Level = "easy"
    challenge: bool = False


@dataclass(frozen=True)
class Line:
    """A row of a Watzit deck.

    `text` marks the required words with `**`. An `also` item is a synonym of the last bold word,
    or `bold=synonym` for any of them.
    """

    pile: Pile
    text: str
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class WatzitCard:
    """Three lines of one pile, one for each round. Hand 7 is the card numbered 7 in each pile."""

    number: int
    pile: Pile
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Challenge:
    """A Konito challenge. `effect` names what the referee applies, or is "table" if people judge it."""

    card: int
    text: str
    effect: str
    value: str = ""
    visual: bool = False


@dataclass(frozen=True)
class Deck:
    """The rows of one or more files, as written. Only the fields of its game are filled."""

    name: str
    game: GameName
    language: Language
    expressions: tuple[Expression, ...] = ()
    lines: tuple[Line, ...] = ()
    challenges: tuple[Challenge, ...] = ()


@dataclass(frozen=True)
class Deal:
    """Every card of one game, in drawing order. With the seed and the log, this is the whole game."""

    faces: tuple[Face, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    cards: tuple[WatzitCard, ...] = ()


def identity(entry: Expression | Line) -> str:
    """What makes two rows the same card, whatever their case, punctuation or level."""
    text = f"{entry.opening}|{entry.ending}" if isinstance(entry, Expression) else entry.text.replace("*", "")
    return " ".join(re.findall(r"\w+|\|", text.casefold()))

"""The names that columns, levels and piles go by, and the tidying of a cell's text."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from assistant.decks.cards import GameName, Level, Pile
from assistant.decks.sheets import HEADER_DEPTH, Row
from assistant.languages.spelling import fold

COLUMNS: dict[GameName, tuple[str, ...]] = {
    "konito": ("level", "opening", "ending", "also", "forbidden", "clue", "card"),
    "watzit": ("pile", "text", "also"),
}
REQUIRED: dict[GameName, tuple[str, ...]] = {"konito": ("opening", "ending"), "watzit": ("pile", "text")}

_COLUMN_NAMES = {
    "level": "level niveau difficulty difficulte",
    "opening": "opening debut",
    "ending": "ending fin",
    "also": "also aussi",
    "forbidden": "forbidden interdit",
    "clue": "clue indice",
    "card": "card carte",
    "pile": "pile",
    "text": "text texte",
}
_LEVEL_NAMES: dict[Level, str] = {
    "easy": "easy facile green vert verte",
    "medium": "medium moyenne moyen orange",
    "hard": "hard difficile red rouge",
}
_PILES: dict[str, Pile] = {"a": "A", "b": "B", "c": "C"}
_COLUMNS = {name: column for column, names in _COLUMN_NAMES.items() for name in names.split()}
_LEVELS = {name: level for level, names in _LEVEL_NAMES.items() for name in names.split()}

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_APOSTROPHES = re.compile("[’‘ʼ´`]")
_READ_AS_WINDOWS = re.compile("Ã|Å[“’]|â€|Â[\xa0-\xbf]")
# Latin-9 has its ligatures where Windows has fractions.
_LIGATURE_AS_FRACTION = re.compile(r"(?<!\d)[½¼](?=[uiUIsd][^\W\d_])|(?<=[^\W\d_])[½¼](?=[^\W\d_])")


@dataclass(frozen=True)
class Header:
    """`columns` names each cell of the header row in English, or is "" for one we do not use."""

    game: GameName
    row: Row
    columns: tuple[str, ...]


def tidy(cell: str) -> str:
    """The text without what editors add unasked: odd spaces, curly apostrophes, garbled accents."""
    if not cell.isascii():
        if _READ_AS_WINDOWS.search(cell):
            with suppress(UnicodeError):
                cell = cell.encode("cp1252").decode("utf-8")
        cell = _LIGATURE_AS_FRACTION.sub(lambda sign: "œ" if sign[0] == "½" else "Œ", cell)
        cell = unicodedata.normalize("NFC", cell)
    return " ".join(_APOSTROPHES.sub("'", _INVISIBLE.sub("", cell)).split())


@lru_cache(maxsize=256)
def _label(cell: str) -> str:
    """ "Début (obligatoire) :" is "debut"."""
    return " ".join(re.findall(r"[^\W_]+", fold(tidy(cell)).partition("(")[0]))


def column_named(cell: str) -> str:
    return _COLUMNS.get(_label(cell).removesuffix("s"), "")


def level_named(cell: str) -> Level | None:
    return _LEVELS.get(_label(cell).removesuffix("s"))


def pile_named(cell: str) -> Pile | None:
    return _PILES.get(_label(cell).removeprefix("pile "))


def find_header(rows: list[Row]) -> Header | None:
    for row in rows[:HEADER_DEPTH]:
        named = [column_named(cell) for cell in row.cells]
        for game, required in REQUIRED.items():
            if set(required) <= set(named):
                return Header(game, row, tuple(name if name in COLUMNS[game] else "" for name in named))
    return None

"""The header that tells a deck's game, and the tidying of a cell's text."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from assistant.decks.formats import FORMATS, Column
from assistant.decks.sheets import HEADER_DEPTH, Row
from assistant.languages.spelling import fold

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

    game: str
    row: Row
    columns: tuple[str, ...]

    @cached_property
    def known(self) -> dict[str, Column]:
        """The game's columns, by name."""
        return {column.name: column for column in FORMATS[self.game].columns}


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
def label(cell: str) -> str:
    """ "Début (obligatoire) :" is "debut"."""
    return " ".join(re.findall(r"[^\W_]+", fold(tidy(cell)).partition("(")[0]))


def column_named(cell: str, game: str) -> str:
    return _headings(game).get(label(cell).removesuffix("s"), "")


@cache
def _headings(game: str) -> dict[str, str]:
    return {
        label(heading).removesuffix("s"): column.name
        for column in FORMATS[game].columns
        for heading in (column.name, *column.names.values(), *column.aliases)
    }


def find_header(rows: list[Row]) -> Header | None:
    for row in rows[:HEADER_DEPTH]:
        for game, form in FORMATS.items():
            named = tuple(column_named(cell, game) for cell in row.cells)
            if set(form.required) <= set(named):
                return Header(game, row, named)
    return None

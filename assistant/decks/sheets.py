"""Cells as they come out of a file, and the limits on that file."""

from dataclasses import dataclass, field

from assistant.decks.remarks import say

MAX_ROWS = 100_000
MAX_BYTES = 20 * 1024 * 1024
# A spreadsheet has no more, so every file saved from one fits.
MAX_COLUMNS = 16_384
MAX_LINES = 1_048_576
# How far down the header is looked for, below titles and notes.
HEADER_DEPTH = 50


@dataclass(frozen=True, slots=True)
class Row:
    """`bold` holds, by column, a cell's real bold rewritten with `**`; `doubts`, what a cell became.

    `merged` holds the columns where the row crosses merged cells.
    """

    number: int
    cells: list[str]
    bold: dict[int, str] = field(default_factory=dict)
    doubts: dict[int, str] = field(default_factory=dict)
    merged: list[range] = field(default_factory=list)


@dataclass(frozen=True)
class Sheet:
    """The rows that are not blank. A text file has a separator, and a workbook's sheet a name."""

    rows: list[Row]
    name: str = ""
    separator: str = ""


def check_bytes(name: str, count: int) -> None:
    if count > MAX_BYTES:
        raise say.error("too_many_bytes", name=name, limit=MAX_BYTES // 2**20)


def check_rows(name: str, count: int, allowance: int = 0) -> None:
    if count > MAX_ROWS + allowance:
        raise say.error("too_many_rows", name=name, limit=MAX_ROWS)

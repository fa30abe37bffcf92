"""CSV and TSV files, in whatever encoding and with whatever separator they were saved."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from assistant.decks.columns import column_named, find_header
from assistant.decks.formats import FORMATS
from assistant.decks.remarks import say
from assistant.decks.sheets import (
    HEADER_DEPTH,
    MAX_COLUMNS,
    MAX_LINES,
    MAX_ROWS,
    Row,
    Sheet,
    check_rows,
)
from assistant.languages.decoding import decoded

_SEPARATORS = ",;\t|"
_DOS_END_OF_FILE = b"\x1a"


def read_delimited(data: bytes, name: str) -> Sheet:
    text = decoded(data.rstrip(_DOS_END_OF_FILE))
    if text is None:
        raise say.error("not_a_table", name=name)
    text = text.rstrip("\0\x1a")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise say.error("too_many_lines", name=name, limit=MAX_LINES)
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    separator = max(
        (declared[1] if declared and declared[1] != '"' else "") + _SEPARATORS,
        key=lambda candidate: _header_fit(text, candidate, name),
    )
    rows = list(islice(_rows(text, separator, name), MAX_ROWS + HEADER_DEPTH + 1))
    check_rows(name, len(rows), allowance=HEADER_DEPTH)
    return Sheet(rows, separator=separator)


def _header_fit(text: str, separator: str, name: str) -> tuple[bool, int]:
    rows = list(islice(_rows(text[:100_000], separator, name), HEADER_DEPTH))
    named = max(
        (sum(any(column_named(cell, game) for game in FORMATS) for cell in row.cells) for row in rows),
        default=0,
    )
    return find_header(rows) is not None, named


def _rows(text: str, separator: str, name: str) -> Iterator[Row]:
    # Spaces are kept unless they hide a quote, because they give away a comma that was meant as text.
    spaced_quotes = re.search(rf'(?:^|{re.escape(separator)}) +"[^"]', text, re.MULTILINE) is not None
    number = separators = 0

    def lines() -> Iterator[str]:
        """Counted on the way in, since the reader would build a row of any width."""
        nonlocal separators
        for line in io.StringIO(text, newline=""):
            separators += line.count(separator)
            if separators >= MAX_COLUMNS:
                raise say.error("too_many_columns", name=name, number=number + 1, limit=MAX_COLUMNS)
            yield line

    try:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=spaced_quotes)
        for number, cells in enumerate(reader, start=1):
            separators = 0
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error as error:
        raise say.error("endless_cell", name=name, number=number + 1) from error

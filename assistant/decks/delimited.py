"""CSV and TSV files, in whatever encoding and with whatever separator they were saved."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from assistant.decks.columns import column_named, find_header
from assistant.decks.formats import FORMATS
from assistant.decks.sheets import (
    HEADER_DEPTH,
    MAX_COLUMNS,
    MAX_LINES,
    MAX_ROWS,
    Row,
    Sheet,
    check_rows,
    too_big,
)
from assistant.errors import ArbitreError
from assistant.languages.decoding import decoded

_SEPARATORS = ",;\t|"
_DOS_END_OF_FILE = b"\x1a"


def read_delimited(data: bytes, name: str) -> Sheet:
    text = decoded(data.rstrip(_DOS_END_OF_FILE))
    if text is None:
        raise ArbitreError(f"{name} is not a CSV file or a workbook.", "Save the deck as CSV, xlsx or ods.")
    text = text.rstrip("\0\x1a")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise too_big(name, f"{MAX_LINES:,} lines, blank ones included,")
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
                raise ArbitreError(
                    f"{name}, row {number + 1}: this is over the limit of {MAX_COLUMNS:,} columns.",
                    'Delete the empty ones, or look there for a quotation mark (") that is never closed.',
                )
            yield line

    try:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=spaced_quotes)
        for number, cells in enumerate(reader, start=1):
            separators = 0
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error as error:
        raise ArbitreError(
            f"{name}, row {number + 1}: a cell is far too long.",
            'Look there for a quotation mark (") that is never closed.',
        ) from error

"""Workbooks (xlsx, ods and xls), read by calamine.

A small file can make calamine ask for any amount of memory, and it aborts when refused. So it runs in a
process of its own, whose memory is capped.
"""

import io
import pickle
import subprocess
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetVisibleEnum,
)

from assistant.decks.remarks import say
from assistant.decks.sheets import HEADER_DEPTH, Row, Sheet, check_bytes, check_rows
from assistant.decks.xlsx import Xlsx
from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.languages.messages import host_language, set_host_language

_ZIP, _OLD_OFFICE = WORKBOOK_MARKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_MEMORY = 230 * 2**20
# -P keeps the current folder, which may hold anything, out of the reader's imports.
_READER = (sys.executable, "-P", "-m", __name__)


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    """The sheets that are visible and not blank."""
    request = pickle.dumps((data, name, host_language()))
    done = subprocess.run(_READER, input=request, capture_output=True, check=False)
    if done.returncode:
        raise say.error("too_much_memory", name=name, limit=_MAX_MEMORY // 2**20)
    outcome: list[Sheet] | ArbitreError = pickle.loads(done.stdout)
    if isinstance(outcome, ArbitreError):
        raise outcome
    return outcome


def _outcome(data: bytes, name: str, language: Language) -> list[Sheet] | ArbitreError:
    set_host_language(language)
    try:
        return _sheets(data, name)
    except ArbitreError as error:
        return error
    except MemoryError:
        raise
    except PasswordError:
        return say.error("password", name=name)
    except Exception:  # Three parsers and as many decompressors each have their own errors.
        return say.error("damaged", name=name)


def _sheets(data: bytes, name: str) -> list[Sheet]:
    xlsx = None
    if data.startswith(_ZIP):
        archive = ZipFile(io.BytesIO(data))
        check_bytes(name, sum(member.file_size for member in archive.infolist()))
        xlsx = Xlsx(archive) if "xl/workbook.xml" in archive.namelist() else None
    sheets: dict[str, list[Row]] = {}
    count = size = 0
    with CalamineWorkbook.from_filelike(io.BytesIO(xlsx.without_gaps() if xlsx else data)) as book:
        for title in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            sheet, rows = book.get_sheet_by_name(title), []
            for row in _rows(sheet, formats_known=xlsx is not None):
                count, size = count + 1, size + sum(map(len, row.cells))
                check_rows(name, count, allowance=HEADER_DEPTH)
                check_bytes(name, size)
                rows.append(row)
            sheets[title] = list(xlsx.restored(title, rows)) if xlsx else rows
            with suppress(MergedCellsNotSupported):  # In an ods file.
                _note_merged(sheet, sheets[title])
    filled = {title: rows for title, rows in sheets.items() if rows}
    return [Sheet(rows, title if len(filled) > 1 else "") for title, rows in filled.items()]


def _rows(sheet: CalamineSheet, formats_known: bool) -> Iterator[Row]:
    if sheet.start is None:
        return
    for number, values in enumerate(sheet.iter_rows(), start=1):
        # calamine starts at the first row, but at the first column that is used.
        row = Row(number, [""] * sheet.start[1])
        for column, value in enumerate(values, start=len(row.cells)):
            row.cells.append(f"{value:.15g}" if isinstance(value, float) else str(value))
            if isinstance(value, bool):
                row.doubts[column] = "boolean"
            elif not isinstance(value, str | int | float):
                row.doubts[column] = "date"
            elif not isinstance(value, str) and not formats_known and (value == 1 or value % 1):
                row.doubts[column] = "percentage"
        while row.cells and not row.cells[-1]:
            row.cells.pop()
        if "".join(row.cells).strip():
            yield row


def _note_merged(sheet: CalamineSheet, rows: list[Row]) -> None:
    numbers = [row.number - 1 for row in rows]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        for row in rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
            row.merged.append(range(left, right + 1))


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The cap is lower already, or the system has none.
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    pickler = pickle.Pickler(sys.stdout.buffer)
    pickler.fast = True  # It keeps no note of each object, which would take much memory.
    pickler.dump(_outcome(*pickle.load(sys.stdin.buffer)))

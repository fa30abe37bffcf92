"""From a sheet's cells to a deck's entries, noting every row that cannot be read for certain."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.decks.cards import Entry
from assistant.decks.columns import Header, column_named, tidy
from assistant.decks.formats import FORMATS, RowError
from assistant.decks.sheets import Row, Sheet

_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|NOM ?\?|REF!|VALUE!|VALEUR!|N/A|DIV/0!|ERROR!)")
# What people type between items in place of "|". "1,5" and "1/2" are numbers.
_TYPED_SEPARATOR = re.compile(r"(?<!\d)[,;/](?=\s*\w)|[,;/](?=\s+\w)|(?<= )-(?= )")
# What an accent becomes when a file is saved without it, or is read in another encoding than its own.
_LOST_LETTER = re.compile(
    r"[^\W\d_][?‚„†‡‰‹›½¼¾™©®¬¨¤¦±÷]+[^\W\d_]|[ƒˆ]|[a-zà-ÿ][ŠŽÏÕÚÞ]|[ÃÂ√][^\sA-Za-z]|\bÓ\b"
)


@dataclass
class ParsedDeck:
    """A file's entries, each with its place ("row 7"). A row with a fault gives no entry.

    `doubts` name rows that give an entry which may be wrong, and `warnings` what is harmless.
    """

    name: str
    game: str
    entries: list[tuple[str, Entry]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def add_entries(parsed: ParsedDeck, sheet: Sheet, header: Header) -> None:
    prefix = f'sheet "{sheet.name}", ' if sheet.name else ""
    top = f"{prefix}row {header.row.number}"
    for column, count in Counter(filter(None, header.columns)).items():
        if count > 1 and not header.known[column].items:
            parsed.faults.append(f'{top}: {count} columns are named "{column}". Keep one.')
            return
    for cell, column in zip(header.row.cells, header.columns, strict=True):
        if not column and tidy(cell):
            known = ", ".join(header.known)
            parsed.warnings.append(f'{top}: the column "{tidy(cell)}" is ignored. Those read are {known}.')

    rows = [row for row in sheet.rows if row.number > header.row.number]
    widths = Counter(len(row.cells) for row in (header.row, *rows))
    usual_width = widths.most_common(1)[0][0]
    for row in rows:
        place = f"{prefix}row {row.number}"
        if _is_comment_or_header(row, header):
            continue
        try:
            if sheet.separator:
                _check_shape(row, header, sheet.separator, usual_width)
            values = _values(row, header)
            entry = FORMATS[header.game].entry(values)
        except RowError as error:
            parsed.faults += [f"{place}: {fault}" for fault in _merged_cells(row, header) or error.args]
            continue
        if entry:
            parsed.entries.append((place, entry))
            doubts = (
                *_lost_letters(values),
                *_cut_at_a_comma(row, header, sheet.separator),
                *_typed_lists(values, header),
            )
            parsed.doubts += [f"{place}: {doubt}" for doubt in doubts]
        else:
            parsed.warnings.append(f"{place}: skipped, as it holds no card.")


def _is_comment_or_header(row: Row, header: Header) -> bool:
    first, *others = [cell for cell in row.cells if cell.strip()]
    if first.lstrip().startswith("# ") and not others:
        return True
    named = zip(row.cells, header.columns, strict=False)
    return bool(others) and all(column_named(cell, header.game) == column for cell, column in named if column)


def _check_shape(row: Row, header: Header, separator: str, usual_width: int) -> None:
    """In a file typed by hand, a stray separator or quote would shift text into the wrong column."""
    cells, width = row.cells, len(header.columns)
    choices = [column.choice for column in header.known.values() if column.choice]
    for cell in cells:
        later_lines = cell.splitlines()[1:]
        starts = [line.partition(separator)[0] for line in later_lines if separator in line]
        if any(named(start) for named in choices for start in starts) or (
            later_lines and cell.count(separator) >= 2 * (width - 1)
        ):
            raise RowError('a quotation mark (") is never closed, so the next rows run into it. Close it.')
    sentences = [name for name, column in header.known.items() if column.required and not column.choice]
    first = header.columns.index(sentences[0])
    split_sentence = (
        len(cells) != usual_width
        and len(cells) > first + len(sentences)
        and not cells[first].startswith(" ")
        and re.match(r" \S", cells[first + 1])
    )
    if split_sentence or "".join(cells[width:]).strip():
        raise RowError(
            f"its {len(cells)} cells do not line up with the header's {width}. "
            f'Put quotation marks around any text that contains "{separator}", and name every column.'
        )


def _cut_at_a_comma(row: Row, header: Header, separator: str) -> Iterator[str]:
    """A comma of the text is followed by a space, where the row's other commas are not."""
    spaced = {index: cell[0] == " " for index, cell in enumerate(row.cells) if index and cell.strip()}
    if separator != "," or all(spaced.values()) or header.row.cells[-1].startswith(" "):
        return
    for index in (index for index, has_space in spaced.items() if has_space):
        if (column := header.columns[index - 1]) and (text := tidy(row.cells[index - 1])):
            yield (
                f'the {column} stops at the comma after "{text}". '
                "If it should go on, put quotation marks around the whole text."
            )


def _merged_cells(row: Row, header: Header) -> list[str]:
    """Only the first of several merged cells holds their text, so the others seem empty."""
    return [
        f"the {column} is in merged cells. Unmerge them, and fill in each one."
        for index, column in enumerate(header.columns if row.merged else ())
        if column
        and (header.known[column].required or header.known[column].choice)
        and any(index in columns for columns in row.merged)
        and not "".join(row.cells[index : index + 1]).strip()
    ]


def _values(row: Row, header: Header) -> dict[str, str]:
    texts: dict[str, list[str]] = {column: [] for column in header.columns if column}
    for index, (cell, column) in enumerate(zip(row.cells, header.columns, strict=False)):
        if not column:
            continue
        kind = header.known[column]
        if index in row.doubts and not kind.label:
            raise RowError(f"the {column} is {row.doubts[index]}. Format the cell as text and retype it.")
        if kind.bold and "**" not in cell:
            cell = row.bold.get(index, cell)
        text = tidy("|".join(cell.splitlines()) if kind.items else cell)
        if "\ufffd" in text or (not kind.items and _SPREADSHEET_ERROR.fullmatch(text)):
            raise RowError(f'the {column} "{text}" was damaged when the file was saved. Retype it.')
        texts[column].append(text)
    return {column: "|".join(parts) for column, parts in texts.items()}


def _lost_letters(values: dict[str, str]) -> Iterator[str]:
    for column, text in values.items():
        if _LOST_LETTER.search(text):
            yield f'the {column} "{text}" seems to have lost a letter. Retype it, and save as "CSV UTF-8".'


def _typed_lists(values: dict[str, str], header: Header) -> Iterator[str]:
    for column in header.known.values():
        cell, model = values.get(column.name, "") if column.items else "", values.get(column.like, "")
        if "|" not in cell and (sign := _TYPED_SEPARATOR.search(cell)) and sign[0] not in model:
            yield f'"{cell}" is read as one item. If it is a list, write "|" in place of "{sign[0]}".'


def items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (item.strip() for item in cell.split("|"))))


def unknown(column: str, value: str, choices: str) -> str:
    fault = f'"{value}" is not a {column}' if value else f"the {column} is empty"
    return f"{fault}. Write {choices}."


def unbalanced(text: str) -> str:
    return f'"{text}" has unbalanced **. Put ** on both sides of each bold word.'

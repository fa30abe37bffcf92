"""From a sheet's cells to a deck's entries, noting every row that cannot be read for certain."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.decks.cards import Expression, GameName, Line
from assistant.decks.columns import COLUMNS, REQUIRED, Header, column_named, level_named, pile_named, tidy
from assistant.decks.sheets import Row, Sheet

_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|NOM ?\?|REF!|VALUE!|VALEUR!|N/A|DIV/0!|ERROR!)")
_LISTS = ("also", "forbidden")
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
    game: GameName
    entries: list[tuple[str, Expression | Line]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class _RowError(Exception):
    """Its arguments are everything that is wrong with one row."""


def add_entries(parsed: ParsedDeck, sheet: Sheet, header: Header) -> None:
    prefix = f'sheet "{sheet.name}", ' if sheet.name else ""
    top = f"{prefix}row {header.row.number}"
    for column, count in Counter(filter(None, header.columns)).items():
        if count > 1 and column not in _LISTS:
            parsed.faults.append(f'{top}: {count} columns are named "{column}". Keep one.')
            return
    for cell, column in zip(header.row.cells, header.columns, strict=True):
        if not column and tidy(cell):
            known = ", ".join(COLUMNS[header.game])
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
            entry = _expression(values) if header.game == "konito" else _line(values)
        except _RowError as error:
            parsed.faults += [f"{place}: {fault}" for fault in _merged_cells(row, header) or error.args]
            continue
        if entry:
            parsed.entries.append((place, entry))
            doubts = (
                *_lost_letters(values),
                *_cut_at_a_comma(row, header, sheet.separator),
                *_typed_lists(values),
            )
            parsed.doubts += [f"{place}: {doubt}" for doubt in doubts]
        else:
            parsed.warnings.append(f"{place}: skipped, as it holds no card.")


def _is_comment_or_header(row: Row, header: Header) -> bool:
    first, *others = [cell for cell in row.cells if cell.strip()]
    if first.lstrip().startswith("# ") and not others:
        return True
    named = zip(row.cells, header.columns, strict=False)
    return bool(others) and all(column_named(cell) == column for cell, column in named if column)


def _check_shape(row: Row, header: Header, separator: str, usual_width: int) -> None:
    """In a file typed by hand, a stray separator or quote would shift text into the wrong column."""
    cells, width = row.cells, len(header.columns)
    for cell in cells:
        later_lines = cell.splitlines()[1:]
        starts = [line.partition(separator)[0] for line in later_lines if separator in line]
        if any(level_named(start) or pile_named(start) for start in starts) or (
            later_lines and cell.count(separator) >= 2 * (width - 1)
        ):
            raise _RowError('a quotation mark (") is never closed, so the next rows run into it. Close it.')
    first = header.columns.index("opening" if header.game == "konito" else "text")
    split_sentence = (
        len(cells) != usual_width
        and len(cells) > first + (2 if header.game == "konito" else 1)
        and not cells[first].startswith(" ")
        and re.match(r" \S", cells[first + 1])
    )
    if split_sentence or "".join(cells[width:]).strip():
        raise _RowError(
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
        if column in ("level", *REQUIRED[header.game])
        and any(index in columns for columns in row.merged)
        and not "".join(row.cells[index : index + 1]).strip()
    ]


def _values(row: Row, header: Header) -> dict[str, str]:
    texts: dict[str, list[str]] = {column: [] for column in header.columns if column}
    for index, (cell, column) in enumerate(zip(row.cells, header.columns, strict=False)):
        if not column:
            continue
        if index in row.doubts and column != "card":
            raise _RowError(f"the {column} is {row.doubts[index]}. Format the cell as text and retype it.")
        if column == "text" and "**" not in cell:
            cell = row.bold.get(index, cell)
        text = tidy("|".join(cell.splitlines()) if column in _LISTS else cell)
        if "\ufffd" in text or (column not in _LISTS and _SPREADSHEET_ERROR.fullmatch(text)):
            raise _RowError(f'the {column} "{text}" was damaged when the file was saved. Retype it.')
        texts[column].append(text)
    return {column: "|".join(parts) for column, parts in texts.items()}


def _lost_letters(values: dict[str, str]) -> Iterator[str]:
    for column, text in values.items():
        if _LOST_LETTER.search(text):
            yield f'the {column} "{text}" seems to have lost a letter. Retype it, and save as "CSV UTF-8".'


def _typed_lists(values: dict[str, str]) -> Iterator[str]:
    """An alternative may have the same punctuation as the ending."""
    for column in _LISTS:
        cell, ending = values.get(column, ""), values.get("ending", "") if column == "also" else ""
        if "|" not in cell and (sign := _TYPED_SEPARATOR.search(cell)) and sign[0] not in ending:
            yield f'"{cell}" is read as one item. If it is a list, write "|" in place of "{sign[0]}".'


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (item.strip() for item in cell.split("|"))))


def _expression(values: dict[str, str]) -> Expression | None:
    opening, ending = (tidy(values[column].replace("**", "")) for column in ("opening", "ending"))
    if not opening and not ending:
        return None
    level = level_named(values["level"]) if "level" in values else "easy"
    faults = [
        f"the {column} is empty. Fill it in, or delete the row."
        for column, text in (("opening", opening), ("ending", ending))
        if not any(map(str.isalnum, text))
    ]
    if level is None:
        faults.append(_unknown("level", values["level"], "easy, medium or hard (facile, moyenne, difficile)"))
    faults += [_unbalanced(values[name]) for name in ("opening", "ending") if values[name].count("**") % 2]
    if faults or level is None:
        raise _RowError(*faults)
    also, forbidden = _items(values.get("also", "")), _items(values.get("forbidden", ""))
    return Expression(level, opening, ending, also, forbidden, values.get("clue", ""), values.get("card", ""))


def _line(values: dict[str, str]) -> Line | None:
    pile, text = pile_named(values["pile"]), values["text"]
    if not text and pile is None:
        return None
    faults = [] if pile else [_unknown("pile", values["pile"], "A, B or C")]
    parts = text.split("**")
    if not text:
        if pile != "C":
            faults.append("the text is empty, which only a C line may be. Fill it in, or delete the row.")
    elif len(parts) % 2 == 0:
        faults.append(_unbalanced(text))
    elif not any(map(str.isalnum, "".join(parts[1::2]))):
        faults.append(f'"{text}" has no bold word. Put ** on both sides of each word to be guessed.')
    if faults or pile is None:
        raise _RowError(*faults)
    # A selection made with the mouse often takes in the space next to the word.
    snug = re.sub(r"\*\*( ?)(.*?)( ?)\*\*", lambda m: f"{m[1]}**{m[2]}**{m[3]}" if m[2] else " ", text)
    return Line(pile, tidy(snug), _items(values.get("also", "")))


def _unknown(column: str, value: str, choices: str) -> str:
    fault = f'"{value}" is not a {column}' if value else f"the {column} is empty"
    return f"{fault}. Write {choices}."


def _unbalanced(text: str) -> str:
    return f'"{text}" has unbalanced **. Put ** on both sides of each bold word.'

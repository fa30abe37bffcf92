"""From a sheet's cells to a deck's entries, noting every row that cannot be read for certain."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from assistant.decks.cards import Entry
from assistant.decks.columns import Header, column_named, tidy
from assistant.decks.formats import FORMATS, RowError
from assistant.decks.remarks import at, place_of, say
from assistant.decks.sheets import Row, Sheet

_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|NOM ?\?|REF!|VALUE!|VALEUR!|N/A|DIV/0!|ERROR!)")
# What people type between items in place of "|". "1,5", "1/2" and "km/h" are no lists.
_TYPED_SEPARATOR = re.compile(
    r"(?<!\d)[,;](?=\s*\w)|[,;/](?=\s+\w)|(?<=[^\W\d]{2})/(?=[^\W\d]{2})|(?<= )[-–—•](?= )"
)
# What an accent becomes when a file is saved without it, or is read in another encoding than its own.
_LOST_LETTER = re.compile(
    r"[^\W\d_](?![?]+[A-ZÀ-Ý][a-zà-ÿ])[?‚„†‡‰‹›½¼¾™©®¬¨¤¦±÷]+[^\W\d_]|(?<![^ '])[?][a-zà-ÿ]"
    r"|[ƒˆ]|[a-zà-ÿ][ŠŽÏÕÚÞ]|[ÃÂ√][^\sA-Za-z]|\bÓ\b"
)


@dataclass
class ParsedDeck:
    """A file's entries, each with its place ("row 7"). A row with a fault gives no entry.

    `doubts` name rows that give an entry which may be wrong, and `warnings` what is harmless.

    A `literal` reading is that of version 0.1.0, from which the sets that it printed were dealt: it keeps
    rows that are cut at a comma or have lost a letter, only "|" separates items, and no card has its own
    number or pawn.
    """

    name: str
    game: str
    literal: bool = False
    entries: list[tuple[str, Entry]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def add_entries(parsed: ParsedDeck, sheet: Sheet, header: Header) -> None:
    top = place_of(sheet.name, header.row.number)
    for column, count in Counter(filter(None, header.columns)).items():
        if count > 1 and not header.known[column].items:
            parsed.faults.append(
                at(top, say("repeated_column", count=count, column=header.known[column].title))
            )
            return
    known = ", ".join(column.title for column in header.known.values())
    for cell, column in zip(header.row.cells, header.columns, strict=True):
        if not column and tidy(cell):
            parsed.warnings.append(at(top, say("ignored_column", column=tidy(cell), known=known)))

    rows = [row for row in sheet.rows if row.number > header.row.number]
    widths = Counter(len(row.cells) for row in (header.row, *rows))
    usual_width = widths.most_common(1)[0][0]
    for row in rows:
        place = place_of(sheet.name, row.number)
        if _is_comment_or_header(row, header):
            continue
        try:
            if sheet.separator:
                _check_shape(row, header, sheet.separator, usual_width)
            values = _values(row, header)
            doubts = [*_lost_letters(values, header), *_cuts(row, header, sheet.separator, len(widths) > 1)]
            if not parsed.literal:
                if faults := [text for text, spoils_the_card in doubts if spoils_the_card]:
                    raise RowError(*faults)
                values = _with_lists_split(values, header)
            form = FORMATS[header.game]
            entry = form.released_entry(values) if parsed.literal else form.entry(values)
        except RowError as error:
            parsed.faults += [at(place, fault) for fault in _merged_cells(row, header) or error.args]
            continue
        if entry:
            parsed.entries.append((place, entry))
            parsed.doubts += [at(place, text) for text, _ in doubts]
        else:
            parsed.warnings.append(at(place, say("skipped_row")))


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
            raise RowError(say("open_quote"))
    sentences = [name for name, column in header.known.items() if column.required and not column.choice]
    first = header.columns.index(sentences[0])
    split_sentence = (
        len(cells) != usual_width
        and len(cells) > first + len(sentences)
        and not cells[first].startswith(" ")
        and re.match(r" \S", cells[first + 1])
    )
    if split_sentence or "".join(cells[width:]).strip():
        raise RowError(say("shifted", cells=len(cells), width=width, separator=separator))


def _cuts(row: Row, header: Header, separator: str, ragged: bool) -> Iterator[tuple[str, bool]]:
    """A comma of the text is followed by a space, where the row's other commas are not.

    With each remark comes whether the card may be wrong. If no row is `ragged`, no comma has added a cell.
    """
    spaced = {index: cell[0] == " " for index, cell in enumerate(row.cells) if index and cell.strip()}
    if separator != "," or all(spaced.values()) or header.row.cells[-1].startswith(" "):
        return
    last_required = max(header.columns.index(name) for name in FORMATS[header.game].required)
    # With no cell to spare, the comma cannot be the text's.
    if max(spaced) <= last_required:
        return
    for index in (index for index, has_space in spaced.items() if has_space):
        column = header.known.get(header.columns[index - 1])
        if column and not (column.choice or column.label) and (text := tidy(row.cells[index - 1])):
            yield say("cut", column=column.title, text=text), column.required or ragged


def _merged_cells(row: Row, header: Header) -> list[str]:
    """Only the first of several merged cells holds their text, so the others seem empty."""
    return [
        say("merged", column=header.known[column].title)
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
            raise RowError(say("converted", column=kind.title, what=say(row.doubts[index])))
        if kind.bold and "**" not in cell:
            cell = row.bold.get(index, cell)
        text = tidy("|".join(cell.splitlines()) if kind.items else cell)
        if "\ufffd" in text or (not kind.items and _SPREADSHEET_ERROR.fullmatch(text)):
            raise RowError(say("damaged_cell", column=kind.title, text=text))
        texts[column].append(text)
    return {column: "|".join(parts) for column, parts in texts.items()}


def cells_by_column(row: Row, header: Header) -> dict[str, str]:
    """With nothing checked, and nothing left out."""
    cells: dict[str, str] = {}
    for index, (cell, column, heading) in enumerate(zip_longest(row.cells, header.columns, header.row.cells)):
        kind = header.known.get(column)
        if kind and kind.bold and "**" not in (cell or ""):
            cell = row.bold.get(index, cell)
        if text := tidy(("|" if kind and kind.items else " ").join((cell or "").splitlines())):
            name = column or tidy(heading or "") or str(index + 1)
            cells[name] = f"{cells[name]}|{text}" if name in cells else text
    return cells


def _lost_letters(values: dict[str, str], header: Header) -> Iterator[tuple[str, bool]]:
    for name, text in values.items():
        if _LOST_LETTER.search(text):
            column = header.known[name]
            yield say("lost_letter", column=column.title, text=text), column.required


def _with_lists_split(values: dict[str, str], header: Header) -> dict[str, str]:
    """Whoever wrote a "|" knows the separator, and a sign that the answer has too is punctuation."""

    def split(cell: str, model: str) -> str:
        return _TYPED_SEPARATOR.sub(lambda sign: sign[0] if sign[0] in model else "|", cell)

    return values | {
        name: split(cell, values.get(header.known[name].like, ""))
        for name, cell in values.items()
        if header.known[name].items and "|" not in cell
    }


def items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (item.strip() for item in cell.split("|"))))


def unknown(column: str, value: str, choices: str) -> str:
    return say("not_a_choice" if value else "no_choice", column=column, text=value, choices=choices)

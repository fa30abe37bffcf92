"""Load decks, built in or the players' own, from files or from uploaded bytes."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.decks.cards import Deck
from assistant.decks.columns import column_named, find_header
from assistant.decks.delimited import read_delimited
from assistant.decks.entries import ParsedDeck, add_entries
from assistant.decks.formats import FORMATS
from assistant.decks.sheets import HEADER_DEPTH, MAX_BYTES, Sheet, check_bytes, check_rows
from assistant.decks.workbook import WORKBOOK_MARKS, read_workbook
from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.paths import bundled

_FAULTS_SHOWN = 5
_CHECK = "`arbitre deck check` lists everything to mend."


@dataclass(frozen=True)
class Upload:
    """A deck that is not on disk. Its name is only shown; its content tells its format."""

    name: str
    data: bytes


def built_in(game: str, language: Language) -> Path:
    return FORMATS[game].built_in(game, language)


def load_decks(
    paths: Sequence[Path | Upload],
    game: str,
    language: Language,
    notify: Callable[[str], None] | None = None,
) -> Deck[Any]:
    """These decks mixed, or the built-in one if there are none.

    Faulty rows are named to `notify` and left out. With nobody to tell, they are refused.
    """
    parsed_decks = [read_deck(path, game) for path in paths or [built_in(game, language)]]
    for parsed in parsed_decks:
        if parsed.game != game:
            raise ArbitreError(
                f"{parsed.name} is a {parsed.game.title()} deck, not a {game.title()} one.",
                f"Choose a deck with the columns {' and '.join(FORMATS[game].required)}.",
            )
        if parsed.faults and not (notify and parsed.entries):
            raise ArbitreError(f"{parsed.name} has rows to mend:{_listed(parsed.faults)}", _CHECK)
        if notify and parsed.faults:
            notify(f"{parsed.name} is played without these rows:{_listed(parsed.faults)}\n{_CHECK}")
        if notify and parsed.doubts:
            notify(f"{parsed.name} has rows that may be wrong:{_listed(parsed.doubts)}")
    return mix(parsed_decks, language)


def _listed(remarks: list[str]) -> str:
    shown = "".join(f"\n  {remark}" for remark in remarks[:_FAULTS_SHOWN])
    more = len(remarks) - _FAULTS_SHOWN
    return shown + (f"\n  And {more} more." if more > 0 else "")


def mix(parsed_decks: Sequence[ParsedDeck], language: Language) -> Deck[Any]:
    """One deck from the sound rows of several, all of one game."""
    game = parsed_decks[0].game
    rows = tuple(
        FORMATS[game].mixed(entry, number) if len(parsed_decks) > 1 else entry
        for number, parsed in enumerate(parsed_decks, start=1)
        for _, entry in parsed.entries
    )
    return Deck(" + ".join(parsed.name for parsed in parsed_decks), game, language, rows)


def read_deck(source: Path | Upload, game: str | None = None) -> ParsedDeck:
    """One file's entries and faults. `game` chooses among the sheets of a workbook that mixes games."""
    name = source.name
    data = source.data if isinstance(source, Upload) else _read_file(source)
    check_bytes(name, len(data))
    sheets = _sheets(data, name)
    headers = [find_header(sheet.rows) for sheet in sheets]
    games = [header.game for header in headers if header]
    if not games:
        raise _no_header(name, sheets)
    parsed = ParsedDeck(name, game if game and game in games else games[0])
    for sheet, header in zip(sheets, headers, strict=True):
        if header and header.game == parsed.game:
            add_entries(parsed, sheet, header)
        else:
            parsed.warnings.append(f'sheet "{sheet.name}": skipped, as it has no {parsed.game} header.')
    check_rows(name, len(parsed.entries))
    if not parsed.entries and not parsed.faults:
        raise ArbitreError(f"{name} has a header but no cards.", "Add a row for each card below the header.")
    return parsed


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ArbitreError(
            f"Cannot read the deck {path}: {error.strerror}.", "Check the file's name and permissions."
        ) from error


def _sheets(data: bytes, name: str) -> list[Sheet]:
    if data.startswith(WORKBOOK_MARKS):
        return read_workbook(data, name)
    return [read_delimited(data, name)]


def _no_header(name: str, sheets: list[Sheet]) -> ArbitreError:
    rows = [row for sheet in sheets for row in sheet.rows[:HEADER_DEPTH]]
    remedy = (
        f"{_columns_needed()} `arbitre deck new` writes one to start from. If the names are right, "
        'save the deck as "CSV UTF-8".'
    )
    if not rows:
        return ArbitreError(f"{name} is empty.", remedy)
    for row in rows:
        for game, form in FORMATS.items():
            missing = set(form.required) - {column_named(cell, game) for cell in row.cells}
            if len(missing) == 1 < len(form.required):
                return ArbitreError(f'{name}, row {row.number}: no column is named "{min(missing)}".', remedy)
    return ArbitreError(f"{name}, row {rows[0].number}: this is not a header naming the columns.", remedy)


def _columns_needed() -> str:
    needs: list[str] = []
    for game, form in FORMATS.items():
        french = ", ".join(column.heading("fr") for column in form.columns if column.required)
        lead = f"a {game.title()} deck" if needs else f"A {game.title()} deck needs the columns"
        needs.append(f"{lead} {' and '.join(form.required)} ({french})")
    return ", ".join(needs) + "."


def bundled_rows(relative: str) -> list[dict[str, str]]:
    """The rows of one of our own CSV files."""
    with bundled(relative).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))

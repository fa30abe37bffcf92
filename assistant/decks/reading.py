"""Load decks, built in or the players' own, from files or from uploaded bytes."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from assistant.decks.cards import Deck, identities
from assistant.decks.columns import column_named, find_header
from assistant.decks.delimited import read_delimited
from assistant.decks.entries import ParsedDeck, add_entries, cells_by_column
from assistant.decks.formats import FORMATS
from assistant.decks.remarks import say
from assistant.decks.sheets import HEADER_DEPTH, MAX_BYTES, Sheet, check_bytes, check_rows
from assistant.decks.workbook import WORKBOOK_MARKS, read_workbook
from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.paths import bundled

_FAULTS_SHOWN = 5


@dataclass(frozen=True)
class Upload:
    """A deck that is not on disk. Its name is only shown; its content tells its format."""

    name: str
    data: bytes


def built_in(game: str, language: Language) -> Path:
    return FORMATS[game].built_in(game, language)


def located(deck: Path, language: Language) -> Path:
    """A game's name stands for its built-in deck."""
    return built_in(str(deck), language) if str(deck) in FORMATS and not deck.is_file() else deck


def load_decks(
    paths: Sequence[Path | Upload],
    game: str,
    language: Language,
    notify: Callable[[str], None] | None = None,
    literal: bool = False,
) -> Deck[Any]:
    """These decks mixed, or the built-in one if there are none.

    Faulty rows are named to `notify` and left out. With nobody to tell, they are refused.
    `literal` is as for a `ParsedDeck`.
    """
    ours = built_in(game, language)
    parsed_decks = [
        (_read_built_in if path == ours else read_deck)(path, game, literal) for path in paths or [ours]
    ]
    for parsed in parsed_decks:
        if parsed.game != game:
            found, wanted = parsed.game.title(), game.title()
            raise say.error(
                "other_game", name=parsed.name, found=found, wanted=wanted, columns=_required(game)
            )
        if parsed.faults and not (notify and parsed.entries):
            raise ArbitreError(
                say("to_mend", name=parsed.name, rows=_listed(parsed.faults)), say("see_check")
            )
        if notify and parsed.faults:
            left_out = say("played_without", name=parsed.name, rows=_listed(parsed.faults))
            notify(f"{left_out}\n{say('see_check')}")
        if notify and parsed.doubts:
            notify(say("doubtful", name=parsed.name, rows=_listed(parsed.doubts)))
    deck = mix(parsed_decks, language)
    if ours not in paths:
        return deck
    own = (parsed for path, parsed in zip(paths, parsed_decks, strict=True) if path != ours)
    return replace(deck, favourites=frozenset(identities(row for one in own for _, row in one.entries)))


def _listed(remarks: list[str]) -> str:
    shown = "".join(f"\n  {remark}" for remark in remarks[:_FAULTS_SHOWN])
    more = len(remarks) - _FAULTS_SHOWN
    return shown + (f"\n  {say('more', count=more)}" if more > 0 else "")


def mix(parsed_decks: Sequence[ParsedDeck], language: Language) -> Deck[Any]:
    """One deck from the sound rows of several, all of one game."""
    game = parsed_decks[0].game
    rows = tuple(
        FORMATS[game].mixed(entry, number) if len(parsed_decks) > 1 else entry
        for number, parsed in enumerate(parsed_decks, start=1)
        for _, entry in parsed.entries
    )
    return Deck(" + ".join(parsed.name for parsed in parsed_decks), game, language, rows)


def read_deck(source: Path | Upload, game: str | None = None, literal: bool = False) -> ParsedDeck:
    """One file's entries and faults. `game` chooses among the sheets of a workbook that mixes games."""
    name = source.name
    data = source.data if isinstance(source, Upload) else _read_file(source)
    check_bytes(name, len(data))
    sheets = _sheets(data, name)
    headers = [find_header(sheet.rows) for sheet in sheets]
    games = [header.game for header in headers if header]
    if not games:
        raise _no_header(name, sheets)
    parsed = ParsedDeck(name, game if game and game in games else games[0], literal)
    for sheet, header in zip(sheets, headers, strict=True):
        if header and header.game == parsed.game:
            add_entries(parsed, sheet, header)
        else:
            parsed.warnings.append(say("skipped_sheet", sheet=sheet.name, game=parsed.game))
    check_rows(name, len(parsed.entries))
    if not parsed.entries and not parsed.faults:
        raise say.error("no_cards", name=name)
    return parsed


_read_built_in = cache(read_deck)


def read_cells(source: Path | Upload, game: str) -> list[dict[str, str]]:
    """The rows as they were typed, faulty ones too. A column that is not the game's goes by its heading."""
    data = source.data if isinstance(source, Upload) else _read_file(source)
    check_bytes(source.name, len(data))
    sheets = _sheets(data, source.name)
    headed = [
        (sheet, header) for sheet in sheets if (header := find_header(sheet.rows)) and header.game == game
    ]
    if not headed:
        raise _no_header(source.name, sheets)
    return [
        cells_by_column(row, header)
        for sheet, header in headed
        for row in sheet.rows
        if row.number > header.row.number
    ]


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise say.error("absent", path=path) from error
    except OSError as error:
        raise say.error("unreadable", path=path, reason=error.strerror) from error


def _sheets(data: bytes, name: str) -> list[Sheet]:
    if data.startswith(WORKBOOK_MARKS):
        return read_workbook(data, name)
    return [read_delimited(data, name)]


def _no_header(name: str, sheets: list[Sheet]) -> ArbitreError:
    rows = [row for sheet in sheets for row in sheet.rows[:HEADER_DEPTH]]
    needs = (say("columns_needed", game=game.title(), columns=_required(game)) for game in FORMATS)
    remedy = say("header_remedy", needs=" ".join(needs))
    if not rows:
        return ArbitreError(say("empty", name=name), remedy)
    for row in rows:
        for game, form in FORMATS.items():
            missing = set(form.required) - {column_named(cell, game) for cell in row.cells}
            if len(missing) == 1 < len(form.required):
                column = form.title(min(missing))
                return ArbitreError(
                    say("missing_column", name=name, number=row.number, column=column), remedy
                )
    return ArbitreError(say("no_header", name=name, number=rows[0].number), remedy)


def _required(game: str) -> str:
    return say("and").join(column.title for column in FORMATS[game].columns if column.required)


def bundled_lines(relative: str) -> list[str]:
    return bundled(relative).read_text(encoding="utf-8").splitlines()


def bundled_rows(relative: str) -> list[dict[str, str]]:
    """The rows of one of our own CSV files."""
    with bundled(relative).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))

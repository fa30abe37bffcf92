"""The decks that Arbitre keeps for its owner: those made on the page, and what was heard of a box."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from assistant.decks.columns import tidy
from assistant.decks.formats import FORMATS
from assistant.decks.reading import read_cells
from assistant.languages.language import LEXICONS, Language
from assistant.paths import home
from assistant.writing import explained, write_whole


def own_folder() -> Path:
    return home() / "decks"


def heard_deck(game: str, language: Language) -> Path:
    return own_folder() / f"{game}-box-{language}.csv"


def as_csv(game: str, language: Language, rows: Iterable[Sequence[str]], more: Sequence[str] = ()) -> bytes:
    """`more` are the headings of any columns after the game's."""
    text = io.StringIO()
    # Excel opens a file in columns only with its country's separator, and reads accents only after a BOM.
    writer = csv.writer(text, delimiter=LEXICONS[language].csv_separator)
    writer.writerow([*(column.heading(language) for column in FORMATS[game].columns), *more])
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def deck_of(game: str, language: Language, rows: Sequence[Mapping[str, str]]) -> bytes:
    """Each row has its cells by column, as `read_cells` gives them."""
    known = [column.name for column in FORMATS[game].columns]
    more = [name for name in dict.fromkeys(name for row in rows for name in row) if name not in known]
    return as_csv(
        game, language, ([_as_text(row.get(name, "")) for name in (*known, *more)] for row in rows), more
    )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. The invisible mark is dropped on reading."""
    text = tidy(cell)
    return f"\u2060{text}" if text.startswith(("=", "+", "-", "@")) else text


def write_deck(path: Path, game: str, language: Language, rows: Sequence[Mapping[str, str]]) -> None:
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, deck_of(game, language, rows), private=True)


def add_rows(path: Path, game: str, language: Language, rows: Sequence[dict[str, str]]) -> int:
    """Returns how many were not there yet."""
    held = read_cells(path, game) if path.exists() else []
    new = [row for rank, row in enumerate(rows) if row not in held and row not in rows[:rank]]
    if new:
        write_deck(path, game, language, held + new)
    return len(new)

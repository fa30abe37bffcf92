"""A small deck to start one's own from."""

import csv
import io
from pathlib import Path

from assistant.decks.formats import FORMATS
from assistant.decks.reading import load_decks
from assistant.languages.language import LANGUAGES, LEXICONS, Language
from assistant.writing import holds


def template(game: str, language: Language) -> bytes:
    """A CSV file with a few cards, taken from the built-in deck."""
    form, text = FORMATS[game], io.StringIO()
    # Excel opens a file in columns only with its country's separator, and reads accents only after a BOM.
    writer = csv.writer(text, delimiter=LEXICONS[language].csv_separator)
    writer.writerow(column.heading(language) for column in form.columns)
    writer.writerows(form.examples(load_decks([], game, language)))
    return text.getvalue().encode("utf-8-sig")


def is_template(path: Path) -> bool:
    """Once anything in it is changed, it is the user's deck."""
    return any(holds(path, template(game, language)) for game in FORMATS for language in LANGUAGES)

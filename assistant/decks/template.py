"""A small deck to start one's own from."""

import csv
import io
from itertools import islice
from pathlib import Path
from typing import get_args

from assistant.decks.cards import FACE_SIZES, LINES_PER_CARD, PILES, GameName
from assistant.decks.columns import COLUMNS
from assistant.decks.reading import load_decks
from assistant.languages.language import LANGUAGES, Language
from assistant.writing import holds

_FRENCH = {
    "level": "niveau",
    "opening": "début",
    "ending": "fin",
    "also": "aussi",
    "forbidden": "interdits",
    "clue": "indice",
    "card": "carte",
    "text": "texte",
    "easy": "facile",
    "medium": "moyenne",
    "hard": "difficile",
}


def template(game: GameName, language: Language) -> bytes:
    """A CSV file with one card of each colour or pile, taken from the built-in deck."""
    deck = load_decks([], game, language)
    names = _FRENCH if language == "fr" else {}
    text = io.StringIO()
    # Excel opens a file in columns only with its country's separator, and reads accents only after a BOM.
    writer = csv.writer(text, delimiter=";" if language == "fr" else ",")
    writer.writerow(names.get(column, column) for column in COLUMNS[game])
    for level, size in FACE_SIZES.items():
        for row in islice((row for row in deck.expressions if row.level == level), size):
            lists = "|".join(row.also), "|".join(row.forbidden)
            writer.writerow([names.get(level, level), row.opening, row.ending, *lists, row.clue, ""])
    for pile in PILES:
        for line in islice((line for line in deck.lines if line.pile == pile), LINES_PER_CARD):
            writer.writerow([pile, line.text, "|".join(line.also)])
    return text.getvalue().encode("utf-8-sig")


def is_template(path: Path) -> bool:
    """Once anything in it is changed, it is the user's deck."""
    templates = (template(game, language) for game in get_args(GameName) for language in LANGUAGES)
    return any(holds(path, each) for each in templates)

"""A small deck to start one's own from."""

from pathlib import Path

from assistant.decks.formats import FORMATS
from assistant.decks.own import as_csv
from assistant.decks.reading import load_decks
from assistant.languages.language import LANGUAGES, Language
from assistant.writing import holds


def template(game: str, language: Language) -> bytes:
    """A CSV file with a few cards, taken from the built-in deck."""
    return as_csv(game, language, FORMATS[game].examples(load_decks([], game, language)))


def is_template(path: Path) -> bool:
    """Once anything in it is changed, it is the user's deck."""
    return any(holds(path, template(game, language)) for game in FORMATS for language in LANGUAGES)

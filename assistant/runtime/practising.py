"""The practice card of each game, and whether this is the first game of its kind."""

from contextlib import suppress
from pathlib import Path

from assistant.announcer.catalogue import Catalogue
from assistant.paths import home
from assistant.rules.views import CardLine


def practice_lines(game: str, catalogue: Catalogue) -> tuple[CardLine, ...]:
    """Empty for a game that has none."""
    texts = catalogue.texts(f"practice.{game}") if f"practice.{game}" in catalogue else ()
    return tuple(CardLine(opening, answer) for opening, answer in (text.split("|") for text in texts))


def was_played(game: str) -> bool:
    return _mark(game).exists()


def note_played(game: str) -> None:
    """A full or read-only disk only brings the offer again."""
    with suppress(OSError):
        _mark(game).parent.mkdir(parents=True, exist_ok=True)
        _mark(game).touch()


def _mark(game: str) -> Path:
    return home() / "played" / game

"""Which cards were seen in earlier games, so that fresh ones are dealt first."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from assistant.decks.cards import Entry, identity
from assistant.paths import home
from assistant.writing import write_whole

_REMEMBERED = 10_000


def load_seen() -> list[str]:
    """What `deal` takes as `seen`: identities, oldest first."""
    try:
        return _file().read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []


def remember(entries: Iterable[Entry]) -> None:
    """Note that these were just shown. A full or read-only disk is no reason to stop a game."""
    shown = dict.fromkeys(filter(None, map(identity, entries)))
    known = [*(key for key in load_seen() if key not in shown), *shown]
    with suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_file(), "\n".join(known[-_REMEMBERED:]).encode(), private=True)


def _file() -> Path:
    return home() / "seen-cards.txt"

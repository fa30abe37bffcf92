"""The code and the seats on disk, so that phones come back by themselves after a restart."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from assistant import paths
from assistant.rules.setup import Setup
from assistant.ui.web.seats import Seating
from assistant.writing import write_whole

# Past this, they serve only to resume the game that they were last used in.
_EVENING_SECONDS = 12 * 3600

_FORMAT = TypeAdapter(Seating)


def fingerprint(setup: Setup) -> str:
    """The same for a game and for its resumption."""
    return hashlib.sha256(repr((setup.game, setup.mode, setup.players, setup.seed)).encode()).hexdigest()


class SavedSeats:
    """If the file cannot be read or written, people scan the code again."""

    def __init__(self) -> None:
        self._written = b""

    def load(self, game: str) -> Seating | None:
        """`game` is the fingerprint of the game on show, if any."""
        with suppress(OSError, ValueError):
            seating = _FORMAT.validate_json(_file().read_bytes())
            if (game and seating.game == game) or time.time() - _file().stat().st_mtime < _EVENING_SECONDS:
                return seating
        return None

    def save(self, seating: Seating) -> None:
        data = _FORMAT.dump_json(seating)
        if data != self._written:
            self._written = data
            with suppress(OSError):
                _file().parent.mkdir(parents=True, exist_ok=True)
                write_whole(_file(), data, private=True)

    def forget(self) -> None:
        self._written = b""
        with suppress(OSError):
            _file().unlink()


def _file() -> Path:
    return paths.home() / "seats.json"

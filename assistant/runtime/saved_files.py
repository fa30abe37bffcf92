"""The folder of saved games. They hold every secret card, so only their owner may read them.

A game in play is locked. Games are numbered, and a note names the one played last, so that the wall clock
has no say in their order.
"""

from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from assistant import paths
from assistant.writing import write_whole

_LATEST = "latest"


class Slot:
    """The files of the game with this number."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.path = _folder() / f"{number}.jsonl"
        self._lock = FileLock(self.path.with_suffix(".lock"), mode=0o600, timeout=0, thread_local=False)

    def hold(self) -> None:
        """Raises OSError if the game is being played elsewhere, or if the disk is read-only."""
        if not self._lock.is_locked:
            self._lock.acquire()

    def take(self) -> bool:
        """False if the game is being played elsewhere. On a read-only disk, it can be played unlocked."""
        try:
            self.hold()
        except OSError as error:
            return not isinstance(error, Timeout)
        return True

    def close(self) -> None:
        self._lock.release()

    def copy_damaged(self) -> Path:
        names = (self.path.with_suffix(f".damaged-{rank}") for rank in count(1))
        copy = next(name for name in names if not name.exists())
        write_whole(copy, self.path.read_bytes(), private=True)
        return copy

    def mark_latest(self) -> None:
        with suppress(OSError):
            write_whole(self.path.with_name(_LATEST), b"%d\n" % self.number, private=True)

    def remove(self) -> None:
        for path in (self.path, *self.path.parent.glob(f"{self.number}.damaged-*")):
            path.unlink(missing_ok=True)


def slots() -> list[Slot]:
    """The one played last, then the newest first."""
    _make_private()
    latest = ""
    with suppress(OSError, ValueError):
        latest = (_folder() / _LATEST).read_text(encoding="ascii").strip()
    numbers = sorted(_numbers("*.jsonl"), key=lambda number: (str(number) == latest, number), reverse=True)
    return [slot for slot in map(Slot, numbers) if slot.path.exists()]


def new_slot() -> Slot:
    """Held. Its number is not that of a damaged game's copy either."""
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    _make_private()
    number = max(_numbers("*.jsonl") | _numbers("*.damaged-*"), default=0)
    while True:
        slot = Slot(number := number + 1)
        if slot.take():
            if not slot.path.exists():
                return slot
            slot.close()


def _folder() -> Path:
    return paths.home() / "games"


def _numbers(pattern: str) -> set[int]:
    return {int(path.stem) for path in _folder().glob(pattern) if path.stem.isdecimal()}


def _make_private() -> None:
    """The first release left them readable by every account."""
    for path in (_folder(), *_folder().glob("[0-9]*")):
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)

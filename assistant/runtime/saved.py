"""A saved game: a file whose first line is the setup, cards included, and each other line an action.

The first line arrives by renaming, and the others by appending, so a cut at any moment loses at most the
line being written.
"""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from assistant.languages.messages import say
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.runtime.saved_files import Slot, new_slot
from assistant.writing import write_whole

FORMAT = 1

_ACTION = TypeAdapter(Action)
# Not an action of the game: it notes how far a running clock had got.
_CLOCK = "clock"
# A game can log these though nobody has played.
_NOT_MOVES = (_CLOCK, "tick", "hold", "release", "pause", "resume")


@dataclass(frozen=True)
class SavedGame:
    """`at` is the game's time when it stopped. `set_aside` counts the actions from an unreadable one on."""

    setup: Setup
    log: tuple[Action, ...] = ()
    at: float = 0.0
    set_aside: int = 0

    @property
    def begun(self) -> bool:
        return bool(self.set_aside) or _has_a_move(self.log)

    def replayed(self) -> Game:
        game = Game(self.setup)
        for action in self.log:
            game.apply(action)
        return game


class Journal:
    """Writes one game as it goes. A disk that fails is reported once, and tried again at each action.

    A damaged game's file is left alone until a copy of it is safe, at `original`.
    """

    def __init__(self, saved: SavedGame, slot: Slot | None = None) -> None:
        self.saved = saved
        self.slot = slot
        self.original: Path | None = None
        self.up_to_date = False
        self._lines = [saved_bytes(saved)]
        self._on_fault: Callable[[OSError], None] = lambda _: None
        self._is_latest = False

    def start(self, on_fault: Callable[[OSError], None]) -> None:
        self._on_fault = on_fault
        self._write(_line(Action(_CLOCK, self.saved.at)), sync=True)
        self._mark_if_played(self.saved.log)

    def add(self, actions: Sequence[Action]) -> None:
        """Returns once the actions are on disk."""
        if lines := b"".join(map(_line, actions)):
            self._write(lines, sync=True)
            self._lines.append(lines)
            self._mark_if_played(actions)

    def note_time(self, at: float) -> None:
        if self.up_to_date:
            self._write(_line(Action(_CLOCK, at)), sync=False)

    def discard(self) -> None:
        """For a game that is over."""
        if self.slot:
            with suppress(OSError):
                self._keep_original(self.slot)
                self.slot.path.unlink()

    def close(self) -> None:
        if self.slot:
            self.slot.close()

    def _write(self, line: bytes, sync: bool) -> None:
        try:
            slot = self.slot = self.slot or new_slot()
            if self.up_to_date:
                _append(slot.path, line, sync)
            else:
                slot.hold()
                self._keep_original(slot)
                write_whole(slot.path, b"".join([*self._lines, line]), private=True)
            self.up_to_date = True
        except OSError as error:
            self.up_to_date = False
            self._on_fault(error)
            self._on_fault = lambda _: None

    def _keep_original(self, slot: Slot) -> None:
        if self.saved.set_aside and not self.original:
            self.original = slot.copy_damaged()

    def _mark_if_played(self, actions: Iterable[Action]) -> None:
        if self.slot and self.up_to_date and not self._is_latest and _has_a_move(actions):
            self._is_latest = True
            self.slot.mark_latest()


def saved_bytes(saved: SavedGame) -> bytes:
    header = {"format": FORMAT, "setup": json.loads(saved.setup.to_json())}
    return b"".join([json.dumps(header).encode(), b"\n", *map(_line, saved.log)])


def read_saved(path: Path) -> SavedGame:
    try:
        header, *lines = path.read_bytes().split(b"\n")
        head = json.loads(header)
        if head["format"] > FORMAT:
            raise say.error("saved.newer", path=path)
        setup = Setup.from_json(json.dumps(head["setup"]))
    except OSError as error:
        raise say.error("saved.unreadable", path=path, number=path.stem, reason=error) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise say.error("saved.damaged", path=path, number=path.stem) from None
    parsed = [_action(line) for line in lines if line.strip()]
    if parsed and parsed[-1] is None and lines[-1].strip():
        parsed.pop()  # It was cut short as it was written, so it was never announced.
    sound = next((index for index, action in enumerate(parsed) if action is None), len(parsed))
    actions = [action for action in parsed[:sound] if action]
    return SavedGame(
        setup,
        log=tuple(action for action in actions if action.name != _CLOCK),
        at=max((action.at for action in actions), default=0.0),
        set_aside=sum(action is None or action.name != _CLOCK for action in parsed[sound:]),
    )


def _has_a_move(actions: Iterable[Action]) -> bool:
    return any(action.name not in _NOT_MOVES for action in actions)


def _action(line: bytes) -> Action | None:
    try:
        return _ACTION.validate_json(line)
    except ValueError:
        return None


def _line(action: Action) -> bytes:
    return _ACTION.dump_json(action, exclude_defaults=True) + b"\n"


def _append(path: Path, data: bytes, sync: bool) -> None:
    with path.open("r+b") as file:
        file.seek(0, os.SEEK_END)
        file.write(data)
        file.flush()
        if sync:
            os.fsync(file.fileno())

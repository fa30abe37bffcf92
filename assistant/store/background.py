"""Fetch a model during play, in a process that yields the processor to the game and ends with it.

The user is asked once whether to, and the answer is kept.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from assistant import paths
from assistant.errors import ArbitreError
from assistant.store.installing import downloaded, fetch
from assistant.store.manifest import model_named
from assistant.writing import write_whole


def remembered_answer(name: str) -> bool | None:
    """Whether the user wants this model fetched, or None if they have not been asked."""
    try:
        return {b"yes": True, b"no": False}.get(_answer_file(name).read_bytes().strip())
    except OSError:
        return None


def remember_answer(name: str, wanted: bool) -> None:
    """Where it cannot be written, the question is only asked again."""
    with suppress(OSError):
        _answer_file(name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_answer_file(name), b"yes\n" if wanted else b"no\n")


def _answer_file(name: str) -> Path:
    return paths.home() / f"fetch-{name}.txt"


@dataclass(frozen=True)
class Progress:
    stage: Literal["downloading", "building", "ready", "failed"]
    share: float  # Of the download, from 0 to 1, with what earlier runs brought.
    error: ArbitreError | None = None


class BackgroundFetch:
    """Starts at once, from where an earlier download stopped."""

    def __init__(self, name: str) -> None:
        self._model, self._folder = model_named(name), paths.models() / name
        self._outcome: Progress | None = None
        self._share = 0.0
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the game.
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        assert self._process.stdin
        self._process.stdin.write(pickle.dumps((self._model, self._folder)))

    def poll(self) -> Progress:
        """Never waits, and never raises."""
        if self._outcome is None and self._process.poll() is not None:
            self._outcome = self._ended()
        if self._outcome:
            return self._outcome
        self._share = max(self._share, downloaded(self._model, self._folder) / self._model.size)
        return Progress("downloading" if self._share < 1 else "building", self._share)

    def close(self) -> None:
        """Stop, and keep what has come for the next time."""
        self._process.kill()
        self._process.wait()
        self.poll()

    def _ended(self) -> Progress:
        report, _ = self._process.communicate()
        if self._process.returncode == 0:
            return Progress("ready", 1.0)
        stopped = ArbitreError(
            f"The fetching of {self._model.title} was stopped (status {self._process.returncode}).",
            f"Run `arbitre models fetch {self._model.name}` to carry on.",
        )
        return Progress("failed", self._share, pickle.loads(report) if report else stopped)


def _end_with_the_game() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    model, folder = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_the_game, daemon=True).start()
    try:
        fetch(model, folder, lambda notice: None)
    except Exception as error:
        unforeseen = ArbitreError(
            f"{model.title} could not be installed ({error!r:.300}).",
            f"Run `arbitre models fetch {model.name}` to see more.",
        )
        pickle.dump(error if isinstance(error, ArbitreError) else unforeseen, sys.stdout.buffer)
        sys.exit(1)


if __name__ == "__main__":
    _main()

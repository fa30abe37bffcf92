"""Fetch a model during play, in a process that yields the processor to the game and ends with it.

The user is asked once whether to, and the answer is kept.
"""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from assistant import paths
from assistant.child_process import ChildProcess, Parent
from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.store.installing import downloaded, fetch, space_needed
from assistant.store.manifest import Model, model_named
from assistant.writing import write_whole

_SPARE_BYTES = 500 * 10**6


def allowed() -> bool:
    """With ARBITRE_BACKGROUND=off, nothing is fetched or rendered in the background unless it is named."""
    return os.environ.get("ARBITRE_BACKGROUND") != "off"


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


def has_room(name: str) -> bool:
    """Whether the model could be written, and would leave the disk some room to spare."""
    place, needed = paths.models(), space_needed(model_named(name), paths.models() / name)
    return os.access(place, os.W_OK) and shutil.disk_usage(place).free > needed + _SPARE_BYTES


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
        self._process = ChildProcess(
            say("process.fetching", title=self._model.title),
            _fetch,
            self._model,
            self._folder,
            quiet=True,
            background=True,
        )

    def poll(self) -> Progress:
        """Never waits, and never raises."""
        if self._outcome is None and self._process.has_news:
            try:
                self._process.receive()
                self._outcome = Progress("ready", 1.0)
            except ArbitreError as error:
                self._outcome = Progress("failed", self._share, error)
            self.close()
        if self._outcome:
            return self._outcome
        self._share = max(self._share, downloaded(self._model, self._folder) / self._model.size)
        return Progress("downloading" if self._share < 1 else "building", self._share)

    def close(self) -> None:
        """Stop, and keep what has come for the next time."""
        self._process.close()


def _fetch(_parent: Parent, model: Model, folder: Path) -> None:
    fetch(model, folder, lambda notice: None)

"""A report of a mishearing: a zip of one turn's sound, of the game as it stood before, and of the rulings."""

import io
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import soundfile
from numpy.typing import NDArray
from pydantic import TypeAdapter

from assistant import paths
from assistant.audio.recordings import Recordings
from assistant.audio.samples import RATE
from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.rules.actions import Action
from assistant.runtime.saved import SavedGame, read_saved, saved_bytes
from assistant.writing import explained, write_whole

TABLE = ""
_DETAILS, _GAME = "report.json", "game.jsonl"
_MOST_MEGABYTES, _MOST_FILES = 100, 40


@dataclass(frozen=True)
class Heard:
    start: float
    end: float
    text: str


@dataclass(frozen=True)
class Details:
    """`presses` are the moves that came by no voice. They and the `rulings` are in the game's time, in which
    the sound begins at `start`. What was `heard` is timed from the start of the sound.

    `microphones` names whose each sound file is, in their order. The table's has no name.
    """

    engine: str
    cards: list[str]
    heard: list[Heard]
    rulings: list[dict[str, Any]]
    presses: list[Action]
    start: float = 0.0
    microphones: list[str] = field(default_factory=list)
    format: Literal[1] = 1


@dataclass(frozen=True)
class Report:
    game: SavedGame
    details: Details
    sound: Recordings


_JSON = TypeAdapter(Details)


def save_report(game: SavedGame, details: Details, tracks: Mapping[str, NDArray[np.int16]]) -> Path:
    details, content = replace(details, start=game.at, microphones=sorted(tracks)), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_DETAILS, _JSON.dump_json(details, indent=1))
        archive.writestr(_GAME, saved_bytes(game))
        for number, name in enumerate(details.microphones):
            soundfile.write(sound := io.BytesIO(), tracks[name], RATE, format="FLAC")
            archive.writestr(_sound_name(number), sound.getvalue(), zipfile.ZIP_STORED)
    path = paths.home() / "reports" / time.strftime("turn-%Y-%m-%d-%H%M%S.zip")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content.getvalue(), private=True)
    return path


def is_report(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


@contextmanager
def reading_report(path: Path) -> Iterator[Report]:
    with tempfile.TemporaryDirectory(prefix="arbitre-") as folder:
        try:
            report = _unpacked(path, folder)
        except OSError as error:
            raise say.error("files.unreadable", path=path, reason=error) from None
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, RuntimeError, ArbitreError):
            raise say.error("files.not_a_report", path=path) from None
        yield report


def _unpacked(path: Path, folder: str) -> Report:
    with zipfile.ZipFile(path) as archive:
        files = archive.infolist()
        if len(files) > _MOST_FILES or sum(file.file_size for file in files) > _MOST_MEGABYTES * 10**6:
            raise ValueError("No report is so large.")
        details = _JSON.validate_json(archive.read(_DETAILS))
        game = read_saved(Path(archive.extract(_GAME, folder)))
        sounds = {
            name: Path(archive.extract(_sound_name(number), folder))
            for number, name in enumerate(details.microphones)
        }
    table = sounds.pop(TABLE)
    return Report(game, details, Recordings(sounds, table))


def _sound_name(number: int) -> str:
    return f"microphone-{number}.flac"

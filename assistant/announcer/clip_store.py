"""Rendered clauses on disk. Losing one costs only the time to render it again, so no failure is raised."""

import hashlib
import io
import os
from contextlib import suppress
from pathlib import Path

import soundfile

from assistant.audio.samples import RATE, Samples
from assistant.writing import write_whole

_MOST_BYTES = 100_000_000  # About 2,500 clauses.


class ClipStore:
    """`voice` tells its clips from the folder's others. Past the limit, those unused for longest go."""

    def __init__(self, folder: Path, voice: str, most_bytes: int = _MOST_BYTES) -> None:
        self._folder = folder
        self._voice = voice
        self._most_bytes = most_bytes

    def __contains__(self, clause: str) -> bool:
        return os.path.exists(self._path(clause))  # noqa: PTH110 (Path.exists raises in a closed folder)

    def read(self, clause: str) -> Samples | None:
        path = self._path(clause)
        try:
            samples: Samples = soundfile.read(io.BytesIO(path.read_bytes()), dtype="float32")[0]
        except (OSError, soundfile.SoundFileError):
            with suppress(OSError):
                path.unlink()
            return None
        with suppress(OSError):
            os.utime(path)
        return samples

    def write(self, clause: str, samples: Samples) -> None:
        file = io.BytesIO()
        soundfile.write(file, samples, RATE, format="FLAC")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(self._path(clause), file.getvalue(), private=True)
            self._trim()

    def _trim(self) -> None:
        clips = {path: path.stat() for path in self._folder.glob("*.flac")}
        excess = sum(status.st_size for status in clips.values()) - self._most_bytes
        for path in sorted(clips, key=lambda path: clips[path].st_mtime_ns):
            if excess <= 0:
                break
            excess -= clips[path].st_size
            path.unlink()

    def _path(self, clause: str) -> Path:
        return self._folder / f"{hashlib.sha256(f'{self._voice} {clause}'.encode()).hexdigest()[:24]}.flac"

"""The interface of an output, and the two outputs that need no device: a WAV file, and nowhere."""

import struct
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeAlias

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.audio.trouble import Trouble
from assistant.writing import explained, is_stream, replacing

Clock: TypeAlias = Callable[[], float]

# A last chunk, which tells our WAV from a recording. Players skip it, and sound editors drop it.
_MARK = b"arbi" + struct.pack("<I", 8) + b"Arbitre\0"


@dataclass(eq=False)
class Sound:
    """Samples given to an output, which fills in when they play, in audio time."""

    samples: Samples
    start: float | None = None
    end: float | None = None  # Known with the start, and brought forward if the sound is cut.
    cut: bool = False

    def place(self, start: float) -> None:
        self.end = start + len(self.samples) / RATE
        self.start = start

    def cut_at(self, moment: float) -> None:
        if self.end is None or self.end > moment:
            self.cut = True
            self.end = moment


class Output(Protocol):
    volume: float  # 1 plays samples as they are.
    clock: Clock

    @property
    def audible(self) -> bool:
        """Whether it plays now, in the room, rather than placing sounds on a timeline."""

    @property
    def trouble(self) -> Trouble | None: ...

    def play(self, samples: Samples, *, at: float | None = None, in_turn: bool = False) -> Sound:
        """Play over whatever is playing or, with `in_turn`, after the other sounds played in turn.

        `at` is when the sound was asked for: a timeline goes back there, however late the samples come.
        """

    def stop(self, sound: Sound, *, at: float | None = None) -> None: ...

    def close(self) -> None: ...


class Nowhere:
    """Plays nothing, but gives each sound its time."""

    audible = False
    trouble = None

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.volume = 1.0
        self._turns: list[Sound] = []

    def play(self, samples: Samples, *, at: float | None = None, in_turn: bool = False) -> Sound:
        start = self.clock() if at is None else at
        sound = Sound(samples * np.float32(self.volume))
        if in_turn:
            self._turns = [earlier for earlier in self._turns if (earlier.end or 0.0) > start]
            start = max([start, *(earlier.end or 0.0 for earlier in self._turns)])
            self._turns.append(sound)
        sound.place(start)
        return sound

    def stop(self, sound: Sound, *, at: float | None = None) -> None:
        sound.cut_at(self.clock() if at is None else at)

    def close(self) -> None:
        pass


class WavOutput(Nowhere):
    """Writes a WAV file, on closing, in which every sound stands at its audio time.

    A run that ends in a fault leaves an earlier file as it was.
    """

    def __init__(self, path: Path, clock: Clock) -> None:
        super().__init__(clock)
        self._path = path
        self._sounds: list[Sound] = []
        with explained(path):
            _check_writable(path)  # A wrong path should fail before the game, not after it.

    def play(self, samples: Samples, *, at: float | None = None, in_turn: bool = False) -> Sound:
        sound = super().play(samples, at=at, in_turn=in_turn)
        self._sounds.append(sound)
        return sound

    def close(self) -> None:
        if sys.exception() and self._path.exists():
            return
        length = round(max([self.clock(), *(sound.end or 0.0 for sound in self._sounds)]) * RATE)
        with explained(self._path), replacing(self._path) as file:
            file.write(_wav_header(length))
            for first in range(0, length, 10 * RATE):
                mix = self._mix(first, min(first + 10 * RATE, length))
                file.write(np.round(np.clip(mix, -1, 1) * 32767).astype("<i2").tobytes())
            file.write(_MARK)

    def _mix(self, first: int, last: int) -> Samples:
        mix = np.zeros(last - first, np.float32)
        for sound in self._sounds:
            start, end = round((sound.start or 0.0) * RATE), round((sound.end or 0.0) * RATE)
            low, high = max(first, start), min(last, end, start + len(sound.samples))
            if low < high:
                mix[low - first : high - first] += sound.samples[low - start : high - start]
        return mix


def is_our_wav(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - len(_MARK), 0))
        return file.read() == _MARK


def _check_writable(path: Path) -> None:
    if path.is_file() or path.is_dir():
        path.open("ab").close()
    if not is_stream(path):
        tempfile.TemporaryFile(dir=path.resolve().parent).close()


def _wav_header(length: int) -> bytes:
    """For `length` samples of 16-bit mono, then the mark. The `wave` module can add no chunk."""
    layout = struct.pack("<4sI2H2I2H", b"fmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16)
    head = b"WAVE" + layout + struct.pack("<4sI", b"data", 2 * length)
    return struct.pack("<4sI", b"RIFF", len(head) + 2 * length + len(_MARK)) + head

"""The interface of anything that is listened to, and what its implementations share."""

import time
from typing import Protocol

import numpy as np
import soxr
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples
from assistant.audio.trouble import Trouble
from assistant.audio.wiring import ChannelMixer, OffsetRemover

BLOCK_SECONDS = 0.02


class Source(Protocol):
    """A stream of samples. Their count is the audio time, on which the whole game runs."""

    @property
    def id(self) -> str: ...

    @property
    def live(self) -> bool:
        """Whether time passes by itself, rather than as fast as samples are read."""

    @property
    def backlog(self) -> float:
        """Seconds captured and not read yet."""

    @property
    def level(self) -> float:
        """The recent peak, from 0 to 1."""

    @property
    def trouble(self) -> Trouble | None: ...

    def now(self) -> float:
        """The present audio time. It never goes back, and any thread may ask."""

    def read(self, timeout: float = 0.1) -> Samples | None:
        """The next samples: none if none came in time, and None once the source has ended."""

    def close(self) -> None: ...


class Silence:
    """Zeros in real time: the clock of a game that has no microphone."""

    id = "silence"
    live = True
    backlog = 0.0
    level = 0.0
    trouble = None

    def __init__(self) -> None:
        self._origin = time.monotonic()
        self._delivered = 0

    def now(self) -> float:
        return time.monotonic() - self._origin

    def read(self, timeout: float = 0.1) -> Samples:
        time.sleep(min(timeout, BLOCK_SECONDS))
        due = min(int(self.now() * RATE) - self._delivered, RATE)
        self._delivered += due
        return np.zeros(due, np.float32)

    def close(self) -> None:
        pass


class Converter:
    """Turns a stream of frames, of any rate and channel count, into `Samples`."""

    def __init__(self, rate: float) -> None:
        self._offset, self._channels = OffsetRemover(rate), ChannelMixer(rate)
        # Below "HQ", the band where "s" and "f" differ is lost.
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1, quality="HQ")

    def convert(self, frames: NDArray[np.float32], *, last: bool = False) -> Samples:
        mono = self._channels.mix(self._offset.remove(np.clip(np.nan_to_num(frames), -1, 1)))
        if self._resampler is not None:
            mono = self._resampler.resample_chunk(mono, last=last)
        return np.clip(mono, -1, 1)


def peak(samples: NDArray[np.float32]) -> float:
    """Measured from each channel's resting level, so that a constant offset is not taken for sound."""
    return float(np.abs(samples - np.median(samples, axis=0)).max()) if len(samples) else 0.0

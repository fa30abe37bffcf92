"""How loud a stream is, frame by frame, beside its room's own noise. All levels are in decibels."""

import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples

FRAME = 512  # 32 ms
FRAMES_KEPT = 125
ABOVE_ROOM = 6
# What counts as part of an utterance, under its peak: little in a din, its faint consonants in a quiet room.
_LEAST_DROP, MOST_DROP = 9, 24
_DIGITAL_SILENCE = -85
# A long sentence must not pass for the room's noise, or its soft last word is lost. So that level rises by
# only so much a frame, though it never lags by more than the second.
_ROOM_RISE, _ROOM_LAG = 0.12, 18
_WEIGHT = np.hanning(FRAME).astype(np.float32)
_SPEECH_BAND = slice(200 * FRAME // RATE, 7000 * FRAME // RATE)


def levels(samples: Samples, step: int = FRAME) -> NDArray[np.float64]:
    """Of the speech band, in each whole frame that starts at a multiple of `step`."""
    if len(samples) < FRAME:
        return np.zeros(0)
    frames = np.lib.stride_tricks.sliding_window_view(samples, FRAME)[::step]
    power = (np.abs(np.fft.rfft(frames * _WEIGHT)[:, _SPEECH_BAND]) ** 2).sum(axis=1, dtype=np.float64)
    return np.asarray(10 * np.log10(power / FRAME**2 + 1e-12))


class Gate:
    """The latest `levels`, of `frames` in all, and that of the `room`."""

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=FRAMES_KEPT)
        self.frames = 0
        self.room = math.inf

    def measure(self, frame: Samples) -> None:
        self._levels.extend(levels(frame).tolist())
        self.frames += 1
        usual = sorted(self._levels)[len(self._levels) // 5]
        self.room = max(min(usual, self.room + _ROOM_RISE), usual - _ROOM_LAG)

    @property
    def levels(self) -> NDArray[np.float64]:
        return np.array(self._levels)

    def is_stirring(self, margin: float = ABOVE_ROOM) -> bool:
        """Whether the last frame stands out of the room. A stream may open on speech, with no room known."""
        return self._levels[-1] > max(self.room + margin if self.frames > 1 else -np.inf, _DIGITAL_SILENCE)

    def loud(self, peak: float) -> NDArray[np.bool_]:
        """Which of the `levels` may belong to an utterance with this peak."""
        return self.levels > min(max(self.room + ABOVE_ROOM, peak - MOST_DROP), peak - _LEAST_DROP)

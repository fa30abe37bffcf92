"""Undoes two faults of cheap microphones and adapters: a constant offset, and a channel wired backwards.

Both take a stream's successive blocks of frames, as [time, channel].
"""

import numpy as np
from numpy.typing import NDArray

from assistant.audio.samples import Samples

_OFFSET_SECONDS = 0.2  # Changes a voice's lowest pitch by less than 0.2 dB.
_MEMORY_SECONDS = 5.0
_OPPOSED = -0.5  # A correlation that two channels which merely differ do not reach.


class OffsetRemover:
    """Subtracts each channel's recent mean. Unlike a recursive filter, it gives exact silence back."""

    def __init__(self, rate: float) -> None:
        self._span = max(1, round(rate * _OFFSET_SECONDS))
        self._sums: NDArray[np.float64] | None = None  # Running totals, over the last span.

    def remove(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        if not len(frames):
            return frames
        if self._sums is None:  # As if the first block's level had always been there.
            self._sums = np.arange(1 - self._span, 1)[:, None] * np.median(frames, axis=0).astype(float)
        sums = np.concatenate([self._sums - self._sums[-1], np.cumsum(frames, axis=0, dtype=float)])
        self._sums = sums[-self._span :]
        return np.asarray(frames - (sums[self._span :] - sums[: -self._span]) / self._span, np.float32)


class ChannelMixer:
    """Averages the channels, turning over any that would cancel those before it."""

    def __init__(self, rate: float) -> None:
        self._memory = rate * _MEMORY_SECONDS
        self._products = np.zeros((1, 1))
        self._signs = np.ones(1, np.float32)

    def mix(self, frames: NDArray[np.float32]) -> Samples:
        count = frames.shape[1]
        self._products = self._products * np.exp(-len(frames) / self._memory) + frames.T @ frames
        self._signs = signs = np.resize(self._signs, count)
        for n in range(1, count):
            shared = signs[n] * self._products[n, :n] @ signs[:n]
            powers = self._products[n, n] * (signs[:n] @ self._products[:n, :n] @ signs[:n])
            if shared < _OPPOSED * np.sqrt(abs(powers)):
                signs[n] = -signs[n]
        return np.asarray(frames @ signs / count, np.float32)

"""The last seconds of sound, kept in memory only, so that a suspected foul can be replayed."""

import numpy as np

from assistant.audio.samples import RATE, Samples


class RecentAudio:
    def __init__(self, seconds: int = 20) -> None:
        self._ring = np.zeros(seconds * RATE, np.float32)
        self._count = 0

    def add(self, samples: Samples) -> None:
        self._ring[np.arange(self._count, self._count + len(samples)) % len(self._ring)] = samples
        self._count += len(samples)

    def between(self, start: float, end: float) -> Samples:
        """What is still held of that stretch of audio time."""
        first = max(round(start * RATE), self._count - len(self._ring), 0)
        last = min(round(end * RATE), self._count)
        return self._ring[np.arange(first, last) % len(self._ring)]

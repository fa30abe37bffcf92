"""The last seconds of a stream, addressed by sample count. They stay in memory."""

import numpy as np

from assistant.audio.samples import RATE, Samples


class AudioBuffer:
    def __init__(self, seconds: float) -> None:
        self._ring = np.zeros(int(seconds * RATE), np.float32)
        self.end = 0

    def add(self, samples: Samples) -> None:
        self._ring.put(np.arange(self.end, self.end + len(samples)) % len(self._ring), samples)
        self.end += len(samples)

    def between(self, start: int, end: int) -> Samples:
        """What is still kept of these samples."""
        kept = np.arange(max(start, self.end - len(self._ring), 0), min(end, self.end))
        return self._ring[kept % len(self._ring)]

    def during(self, start: float, end: float) -> Samples:
        """The same, in seconds."""
        return self.between(round(start * RATE), round(end * RATE))

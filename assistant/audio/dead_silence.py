"""Tells a microphone that has died from one with a noise gate, though both give exact zeros."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from assistant.audio.sources import BLOCK_SECONDS

_DEAD_SECONDS = 1.5
# A gate shuts sooner than this once talk has stopped, and talk is never this steady for so long.
_HISS_SECONDS, _HISS_SPREAD = 2.0, 3.0


class DeadSilence:
    """Zeros are a fault only in a microphone that has let the quiet room's own hiss through."""

    def __init__(self) -> None:
        self.seconds = 0.0  # Of zeros, up to now.
        self.ever_sounded = self._ungated = False
        self._levels: deque[float] = deque(maxlen=round(_HISS_SECONDS / BLOCK_SECONDS))

    @property
    def is_fault(self) -> bool:
        return self._ungated and self.seconds >= _DEAD_SECONDS

    def add(self, frames: NDArray[np.float32], rate: int) -> None:
        level, levels = float(np.abs(np.diff(frames, axis=0)).mean()), self._levels
        self.seconds = 0.0 if level else self.seconds + len(frames) / rate
        self.ever_sounded |= bool(level)
        if not self._ungated:
            levels.append(level)
            self._ungated = len(levels) == levels.maxlen and max(levels) < _HISS_SPREAD * min(levels)

    def reopened(self) -> None:
        self.seconds = 0.0

"""Decide from loudness alone when Vosk runs and when its stretch ends.

Kaldi's own end of utterance waits up to 2 s, and never comes in a noisy room. A neural speech detector
would cost as much as the decoding that it saves.
"""

from collections import deque

import numpy as np

from assistant.audio.samples import RATE, Samples

FRAME = 480

_WEIGHT = np.hanning(FRAME).astype(np.float32)
_SPEECH_BAND = slice(200 * FRAME // RATE, 7000 * FRAME // RATE)
_DIGITAL_SILENCE_DB = -90
_ABOVE_FLOOR_DB, _WHEN_SHEDDING_DB = 6, 12
_DROP_DB = 16
# Lengths are in frames of 30 ms.
_MEMORY = 130
_ONSET = 2
_LULL = 9


class Gate:
    def __init__(self) -> None:
        self.shedding = False
        # Until the room is known it counts as silent, so that speech from the first sample is heard.
        self._levels: deque[float] = deque([_DIGITAL_SILENCE_DB] * 5, maxlen=_MEMORY)
        self._peak = -np.inf
        self._quiet_for = _LULL

    def measure(self, frame: Samples) -> None:
        spectrum = np.abs(np.fft.rfft(frame * _WEIGHT)[_SPEECH_BAND])
        level = max(10 * np.log10(float(spectrum @ spectrum) / FRAME**2 + 1e-12), _DIGITAL_SILENCE_DB)
        self._levels.append(level)
        self._peak = max(self._peak, level)
        loud = level > max(self._threshold(), self._peak - _DROP_DB)
        self._quiet_for = 0 if loud else self._quiet_for + 1

    def begin(self) -> None:
        """A new stretch is weighed against its own loudest moment."""
        self._peak, self._quiet_for = self._levels[-1], 0

    @property
    def stirring(self) -> bool:
        """Whether something has just risen out of the room's steady noise."""
        return min(self._levels[-1], self._levels[-_ONSET]) > self._threshold()

    @property
    def lull(self) -> bool:
        """Whether the sound has stayed well under what was just said."""
        return self._quiet_for >= _LULL

    def _threshold(self) -> float:
        floor = sorted(self._levels)[len(self._levels) // 10]
        return floor + (_WHEN_SHEDDING_DB if self.shedding else _ABOVE_FLOOR_DB)

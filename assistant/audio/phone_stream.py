"""One phone's sound, placed in audio time through jitter, drift and loss. Time is passed in."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples
from assistant.audio.sources import Converter

# Packets come late but never early, so the promptest of the recent ones tells the phone's clock.
_PACKETS_TIMED = 64
# A smaller disagreement between the clocks is not worth a cut in the sound.
_SLIP = RATE // 40
_LONGEST_KEPT = 12 * RATE
_LONGEST_CONCEALED = RATE * 13 // 100
_SHORTEST_PERIOD, _LONGEST_PERIOD = RATE // 400, RATE // 60


def missing(count: int) -> Samples:
    """Sound that a phone did not send, as against silence that it heard."""
    return np.full(count, np.nan, np.float32)


class PhoneStream:
    """`end` is the sample of audio time that it has reached, and `heard_at` when its last packet came.

    `received`, `lost` and `late` count seconds of sound, and `jitter` is the worst recent delay.
    """

    def __init__(self, rate: int) -> None:
        self.end = 0
        self.heard_at = -np.inf
        self.received = self.lost = self.late = 0.0
        self._rate = rate
        self._converter = Converter(rate)
        self._next_frame: int | None = None
        self._converted = 0  # How far the converter has come, in samples on the phone's clock.
        self._delays: deque[int] = deque(maxlen=_PACKETS_TIMED)
        self._offset = 0
        self._waiting: deque[tuple[int, Samples]] = deque()
        self._taken = 0
        self._last_real: Samples = np.zeros(0, np.float32)
        self._concealed = 0

    @property
    def jitter(self) -> float:
        return (max(self._delays) - min(self._delays)) / RATE if self._delays else 0.0

    def receive(self, first: int, frames: NDArray[np.float32], now: float) -> None:
        """`first` counts the phone's frames, sent or not. A packet that goes back is ignored."""
        if self._next_frame is not None and first < self._next_frame:
            return
        if first != self._next_frame:
            if self._next_frame is not None:
                self.lost += (first - self._next_frame) / self._rate
                self._place(self._converter.convert(np.zeros((0, 1), np.float32), last=True))
                self._converter = Converter(self._rate)
            self._converted = first * RATE // self._rate
        self._next_frame, self.heard_at = first + len(frames), now
        self.received += len(frames) / self._rate
        self._delays.append(round((now - self._next_frame / self._rate) * RATE))
        if abs(min(self._delays) - self._offset) > _SLIP or len(self._delays) == 1:
            self._offset = min(self._delays)
        self._place(self._converter.convert(frames[:, None]))

    def take(self, start: int, end: int) -> Samples:
        """These samples of audio time, which are then forgotten. What is missing is NaN."""
        taken, self._taken = missing(end - start), end
        for at, samples in self._waiting:
            first, last = max(at, start), min(at + len(samples), end)
            if first < last:
                taken[first - start : last - start] = samples[first - at : last - at]
        self._forget(end)
        self._conceal(taken)
        return taken

    def _place(self, samples: Samples) -> None:
        at = self._converted + self._offset
        self._converted += len(samples)
        self.end = at + len(samples)
        self.late += min(max(self._taken - at, 0), len(samples)) / RATE
        self._waiting.append((at, samples))
        self._forget(self.end - _LONGEST_KEPT)

    def _forget(self, before: int) -> None:
        while self._waiting and self._waiting[0][0] + len(self._waiting[0][1]) <= before:
            self._waiting.popleft()

    def _conceal(self, taken: Samples) -> None:
        """A short gap repeats the voice's last period: a hole would be heard as a consonant."""
        absent = np.isnan(taken)
        for part in np.split(taken, np.flatnonzero(absent[1:] != absent[:-1]) + 1):
            if not np.isnan(part[:1]).any():
                self._last_real = np.concatenate([self._last_real, part])[-2 * _LONGEST_PERIOD :]
                self._concealed = 0
            elif len(self._last_real) == 2 * _LONGEST_PERIOD and self._concealed < _LONGEST_CONCEALED:
                steps = np.arange(self._concealed, min(self._concealed + len(part), _LONGEST_CONCEALED))
                period = _last_period(self._last_real)
                part[: len(steps)] = period[steps % len(period)] * (1 - steps / _LONGEST_CONCEALED / 2)
                self._concealed += len(steps)


def _last_period(samples: Samples) -> Samples:
    likeness = np.correlate(samples, samples[-_LONGEST_PERIOD:])[::-1]
    return samples[-(_SHORTEST_PERIOD + int(np.argmax(likeness[_SHORTEST_PERIOD:]))) :]

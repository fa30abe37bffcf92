"""The live source. Audio time follows its samples, and runs on in silence when they are missing."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.audio.dead_silence import DeadSilence
from assistant.audio.echo import EchoCanceller
from assistant.audio.link import Link
from assistant.audio.loudspeaker import Loudspeaker
from assistant.audio.routes import MicrophoneRoute
from assistant.audio.samples import RATE, Samples
from assistant.audio.sources import BLOCK_SECONDS, Converter, peak
from assistant.audio.trouble import Trouble

_NOTABLE_GAP = 0.5
# After a stall, a sound server sends at once all that it kept. It does not tell of what it could not keep.
_CATCH_UP_SECONDS = 1.0
_LONGEST_READ = 0.5
_LEVEL_DECAY = 0.85
_CLOCK_PULL = 0.01  # How fast the clock yields to a device that runs slower than the system's.


class _Block(NamedTuple):
    start: float
    frames: NDArray[np.float32]
    rate: int


class Microphone:
    """Raises `DeviceError` if the device is absent, unless told to `wait` for it.

    With `on_arrival`, its absence is no trouble until it has first come, and that is then called.
    A reader more than `queue_seconds` behind gets silence in place of the oldest audio.
    With `report_zeros=False`, dead silence is never a trouble.
    """

    live = True

    def __init__(
        self,
        device: str | None = None,
        *,
        echo_of: Loudspeaker | None = None,
        wait: bool = False,
        report_zeros: bool = True,
        queue_seconds: float = 30.0,
        on_arrival: Callable[[], None] | None = None,
    ) -> None:
        self.level = 0.0
        self.dropped = 0.0  # Seconds replaced by silence.
        self.silence = DeadSilence()
        self._report_zeros = report_zeros
        self._on_arrival = on_arrival
        self._blocks: deque[_Block] = deque(maxlen=round(queue_seconds / BLOCK_SECONDS))
        self._arrival = threading.Condition()
        self._origin = time.monotonic()
        self._captured = self._consumed = self._latest = 0.0
        self._delivered = 0
        self._late_since = math.inf
        self._flowing = self._closed = False
        self._format: tuple[int, int] | None = None  # The rate and channels that the converter has met.
        self._converter = Converter(RATE)
        self._echo = EchoCanceller() if echo_of else None
        self._route = MicrophoneRoute(device)
        self._link = Link(self._route, self._capture, self._break)
        self._link.start(wait=wait)
        if echo_of and (echo := self._echo):
            echo_of.clock = self.now
            echo_of.tap = lambda block: echo.played(block, self.now())

    @property
    def id(self) -> str:
        return self._route.name

    @property
    def backlog(self) -> float:
        return max(0.0, self._captured - self._consumed)

    @property
    def echo_delay(self) -> float | None:
        """Seconds from playing a sound to hearing it, once an echo has been found."""
        return self._echo.delay if self._echo else None

    @property
    def silent_seconds(self) -> float:
        """For how long it has given only zeros, whether or not that is a fault."""
        return self.silence.seconds * self._report_zeros

    @property
    def trouble(self) -> Trouble | None:
        if self._on_arrival:
            return None
        if lost := self._link.trouble:
            return lost
        if self._route.muted:
            return Trouble.MUTED
        return Trouble.SILENT if self._report_zeros and self.silence.is_fault else None

    def now(self) -> float:
        with self._arrival:
            self._latest = max(self._latest, time.monotonic() - self._origin)
            return self._latest

    def read(self, timeout: float = 0.1) -> Samples | None:
        with self._arrival:
            if not self._blocks and not self.backlog and not self._closed:
                self._arrival.wait(timeout)
            if self._closed:
                return None
            if not self._flowing:
                self._captured = max(self._captured, self.now())
            gap = (self._blocks[0].start if self._blocks else self._captured) - self._consumed
            blocks = [] if gap > 0 else self._take()
        samples = self._convert(blocks) if blocks else self._fill(gap)
        self._delivered += len(samples)
        return self._echo.clean(samples) if self._echo else samples

    def close(self) -> None:
        self._link.close()
        with self._arrival:
            self._closed = True
            self._arrival.notify_all()

    def _capture(self, frames: NDArray[np.float32], rate: int, overflowed: bool) -> None:
        seconds = len(frames) / rate
        self.level = min(1.0, max(peak(frames), self.level * _LEVEL_DECAY))
        self.silence.add(frames, rate)
        if on_arrival := self._on_arrival:
            self._on_arrival = None
            on_arrival()
        with self._arrival:
            now = self.now()
            gap = max(0.0, now - seconds - self._captured)
            self._late_since = min(self._late_since, now) if gap > _NOTABLE_GAP else math.inf
            if overflowed or not self._flowing or now - self._late_since > _CATCH_UP_SECONDS:
                self._captured += gap
                self.dropped += gap if self._flowing and gap > _NOTABLE_GAP else 0.0
            self._flowing = True
            if len(self._blocks) == self._blocks.maxlen:
                self.dropped += seconds
            self._blocks.append(_Block(self._captured, frames.copy(), rate))
            self._captured += seconds
            # Blocks come late but never early, so the earliest of them sets the clock.
            self._origin = min(self._origin + _CLOCK_PULL * seconds, time.monotonic() - self._captured)
            self._arrival.notify()

    def _break(self) -> None:
        with self._arrival:
            self._flowing = False
            self.level = 0.0
            self.silence.reopened()
            # The last blocks may have come from the source that the server put in the microphone's place.
            while self._blocks and self._blocks[-1].start > self._captured - _LONGEST_READ:
                self._blocks.pop()

    def _take(self) -> list[_Block]:
        """The next blocks that follow one another without a gap."""
        taken: list[_Block] = []
        limit = self._consumed + _LONGEST_READ
        while self._blocks and self._blocks[0].start <= self._consumed < limit:
            taken.append(block := self._blocks.popleft())
            self._consumed = block.start + len(block.frames) / block.rate
        return taken

    def _convert(self, blocks: list[_Block]) -> Samples:
        converted = []
        for block in blocks:
            if (found := (block.rate, block.frames.shape[1])) != self._format:
                self._format, self._converter = found, Converter(block.rate)
            converted.append(self._converter.convert(block.frames))
        return np.concatenate(converted)

    def _fill(self, gap: float) -> Samples:
        if gap <= 0:
            return np.zeros(0, np.float32)
        self._consumed += min(gap, _LONGEST_READ)
        # Silence also makes up for what the converter was holding back, so it starts afresh.
        self._format = None
        return np.zeros(max(0, round(self._consumed * RATE) - self._delivered), np.float32)

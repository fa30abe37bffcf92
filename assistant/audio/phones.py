"""The phones that lend their microphones, on one time line with the table's."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from assistant.audio.phone_stream import PhoneStream, missing
from assistant.audio.samples import RATE, Samples

# How long the table's sound waits for a phone's packet.
_PATIENCE = 0.35


@dataclass(frozen=True, eq=False)
class PhoneSound:
    """What each player's phone heard during a block of the table's sound. What it did not send is NaN.

    `loudspeaker` tells that the referee was speaking: only the table's microphone has that echo removed.
    `everybody` tells that every player lends a phone.
    """

    by_player: Mapping[str, Samples] = field(default_factory=dict)
    loudspeaker: bool = False
    everybody: bool = False

    def __getitem__(self, part: slice) -> "PhoneSound":
        return replace(self, by_player={name: sound[part] for name, sound in self.by_player.items()})


NO_PHONES = PhoneSound()


def joined(blocks: Sequence[tuple[Samples, PhoneSound]]) -> tuple[Samples, PhoneSound]:
    """Successive blocks as one."""
    by_player = {
        name: np.concatenate(
            [
                each.by_player[name] if name in each.by_player else missing(len(table))
                for table, each in blocks
            ]
        )
        for name in dict.fromkeys(name for _, phones in blocks for name in phones.by_player)
    }
    loudspeaker = any(phones.loudspeaker for _, phones in blocks)
    everybody = all(phones.everybody for table, phones in blocks if len(table))
    return np.concatenate([table for table, _ in blocks]), PhoneSound(by_player, loudspeaker, everybody)


class PhoneMicrophones:
    """Any thread may `open`, `receive` and `close`. One thread calls `align` with all the table's sound."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.on_open: Callable[[], None] = lambda: None
        self._clock = clock
        self._lock = threading.Lock()
        self._streams: dict[str, PhoneStream] = {}
        self._held: Samples = np.zeros(0, np.float32)
        self._released = 0

    @property
    def streams(self) -> dict[str, PhoneStream]:
        """By player."""
        with self._lock:
            return dict(self._streams)

    def open(self, player: str, rate: int) -> PhoneStream:
        """It takes the place of that player's earlier stream."""
        with self._lock:
            stream = self._streams[player] = PhoneStream(rate)
        self.on_open()
        return stream

    def receive(self, stream: PhoneStream, first: int, frames: NDArray[np.float32]) -> None:
        now = self._clock()
        with self._lock:
            stream.receive(first, frames, now)

    def close(self, stream: PhoneStream) -> None:
        with self._lock:
            self._streams = {player: other for player, other in self._streams.items() if other is not stream}

    def align(self, table: Samples, wait: bool = True) -> tuple[Samples, dict[str, Samples]]:
        """The table's sound as far as every phone has caught up with it, and theirs beside it."""
        held, start = np.concatenate([self._held, table]), self._released
        end = start + len(held)
        with self._lock:
            awaited = [one.end for one in self._streams.values() if one.heard_at > end / RATE - _PATIENCE]
            if wait:
                end = max(min([end, *awaited]), end - int(_PATIENCE * RATE), start)
            taken = {name: one.take(start, end) for name, one in self._streams.items() if end > start}
        self._held, self._released = held[end - start :], end
        return held[: end - start], {name: one for name, one in taken.items() if not np.isnan(one).all()}

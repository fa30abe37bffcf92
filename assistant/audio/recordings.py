"""Recordings of one game from several microphones, played as if the phones were sending them."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.audio.files import FileSource
from assistant.audio.phones import PhoneMicrophones
from assistant.audio.samples import RATE, Samples
from assistant.audio.sources import peak

_PACKET = RATE // 10


@dataclass(frozen=True)
class Recordings:
    """Each player's own microphone, and the table's if there was one."""

    by_player: Mapping[str, Path]
    table: Path | None = None


class PlayersRecordings:
    """A source that gives the table's recording, or silence, for as long as any of the recordings lasts."""

    id = "recordings"
    live = False
    backlog = 0.0
    trouble = None

    def __init__(self, recordings: Recordings) -> None:
        table, by_player = recordings.table, recordings.by_player
        self.level = 0.0
        self.phones = PhoneMicrophones(self.now)
        self._count = 0
        with ExitStack() as stack:

            def packets(path: Path) -> _Packets:
                return _Packets(stack.enter_context(closing(FileSource(path))))

            self._table = packets(table) if table else None
            self._players = {self.phones.open(name, RATE): packets(path) for name, path in by_player.items()}
            self._stack = stack.pop_all()

    def now(self) -> float:
        return self._count / RATE

    def read(self, timeout: float = 0.1) -> Samples | None:
        table = self._table.next() if self._table else np.zeros(0, np.float32)
        sent = {stream: packet for stream, file in self._players.items() if len(packet := file.next())}
        length = max(map(len, (table, *sent.values())))
        if not length:
            return None
        first, self._count = self._count, self._count + length
        for stream, packet in sent.items():
            self.phones.receive(stream, first, np.pad(packet, (0, length - len(packet))))
        self.level = max(map(peak, (table, *sent.values())))
        return np.pad(table, (0, length - len(table)))

    def close(self) -> None:
        self._stack.close()


class _Packets:
    def __init__(self, file: FileSource) -> None:
        self._file = file
        self._rest: Samples = np.zeros(0, np.float32)

    def next(self) -> Samples:
        """Shorter at the file's end, and then empty."""
        while len(self._rest) < _PACKET and (block := self._file.read()) is not None:
            self._rest = np.concatenate([self._rest, block])
        packet, self._rest = self._rest[:_PACKET], self._rest[_PACKET:]
        return packet

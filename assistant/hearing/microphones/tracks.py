"""The last seconds of every microphone, side by side, with their gains and their delays evened out.

Levels are in decibels, by microphone, frame and band. A microphone that was not heard has NaN.
"""

from collections.abc import Mapping
from statistics import median
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples
from assistant.rules.evidence import TABLE

Levels: TypeAlias = NDArray[np.float32]

HOP, WINDOW = 320, 512  # A frame every 20 ms. Frame n ends at sample (n + 1) * HOP.
FRAMES_KEPT = 400
SILENCE = -120.0
# The bins at which the bands begin and end: from 150 Hz to 7 kHz, wider as they rise.
EDGES = np.round((np.geomspace(150 + 700, 7000 + 700, 17) - 700) * WINDOW / RATE).astype(int)

_WEIGHT = (np.hanning(WINDOW) / WINDOW).astype(np.float32)
_MEASURED_EVERY = 12
_QUIET_SHARE = 0.15
# Phones are alike, and the table's microphone may be anything.
_MOST_GAIN, _MOST_TABLE_GAIN = 12, 25
# In frames.
_LONGEST_LAG, _LAG_MEMORY = 16, 400
_ABOVE_ROOM, _RANGE = 5, 30
# A new delay must fit this much better than the last, and the two microphones be this alike.
_BETTER, _ALIKE = 1.1, 0.1


class Tracks:
    """`names` starts with the table. `end` counts samples, and `frames` those that have been measured.

    The room's noise is about as loud everywhere, so it tells each microphone's `gain`. Every microphone
    hears every voice a little, so the syllables tell the `delays`, in frames, that line them up.
    """

    def __init__(self, start: int = 0) -> None:
        self.names = [TABLE]
        self.end, self.frames = start, start // HOP
        self.gains = np.zeros(1, np.float32)
        self.delays = np.zeros(1, int)
        self.room = np.full(len(EDGES) - 1, SILENCE, np.float32)
        self._sound = np.full((1, FRAMES_KEPT * HOP), np.nan, np.float32)
        self._levels = np.full((1, FRAMES_KEPT, len(EDGES) - 1), np.nan, np.float32)
        self._likeness = np.zeros((1, 1, _LONGEST_LAG + 1), np.float32)

    def add(self, table: Samples, phones: Mapping[str, Samples]) -> None:
        """Half a second at most. Dead silence on the table's microphone means that there is none."""
        for name in phones:
            if name not in self.names:
                self._admit(name)
        at = np.arange(self.end, self.end + len(table)) % self._sound.shape[1]
        block = np.full((len(self.names), len(table)), np.nan, np.float32)
        for name, sound in ({TABLE: table, **phones} if table.any() else phones).items():
            block[self.names.index(name)] = sound
        self._sound[:, at] = block
        self.end += len(table)
        if self.end // HOP >= self.frames + _MEASURED_EVERY:
            self.measure()

    def measure(self) -> None:
        """Bring the levels, gains and delays up to date."""
        count = self.end // HOP - self.frames
        if not count:
            return
        at = np.arange((self.frames + 1) * HOP - WINDOW, (self.frames + count) * HOP)
        frames = sliding_window_view(self._sound.take(at, axis=1, mode="wrap"), WINDOW, axis=1)[:, ::HOP]
        power = np.abs(np.fft.rfft(frames * _WEIGHT)[..., : EDGES[-1]]) ** 2
        levels = 10 * np.log10(np.add.reduceat(power, EDGES[:-1], axis=-1) + np.float32(10 ** (SILENCE / 10)))
        self._levels = np.concatenate([self._levels[:, count:], levels], axis=1)
        self.frames += count
        self._forget_the_absent()
        self._compare_gains()
        self._compare_times(count)

    def sound(self, start: int, end: int) -> Samples:
        """Of every microphone, lined up, and at its own gain."""
        at = np.arange(start, end)
        return np.stack(
            [
                row.take(at - delay * HOP, mode="wrap")
                for row, delay in zip(self._sound, self.delays, strict=True)
            ]
        )

    def levels(self, first: int) -> Levels:
        """From that frame on, lined up, and at one gain."""
        at = (np.arange(first - self.frames, 0) + FRAMES_KEPT - self.delays[:, None]).clip(0)
        return np.asarray(np.take_along_axis(self._levels, at[..., None], axis=1) - self.gains[:, None, None])

    def _admit(self, name: str) -> None:
        self.names.append(name)
        self.gains, self.delays = np.pad(self.gains, (0, 1)), np.pad(self.delays, (0, 1))
        self._sound = np.pad(self._sound, ((0, 1), (0, 0)), constant_values=np.nan)
        self._levels = np.pad(self._levels, ((0, 1), (0, 0), (0, 0)), constant_values=np.nan)
        self._likeness = np.pad(self._likeness, ((0, 1), (0, 1), (0, 0)))

    def _forget_the_absent(self) -> None:
        kept = ~(
            np.isnan(self._levels[:, :, 0]).all(axis=1)
            & np.isnan(self._sound[:, (self.end - 1) % self._sound.shape[1]])
        )
        kept[0] = True
        if not kept.all():
            self.names = [name for name, keep in zip(self.names, kept, strict=True) if keep]
            self.gains, self.delays = self.gains[kept], self.delays[kept]
            self._sound, self._levels = self._sound[kept], self._levels[kept]
            self._likeness = self._likeness[kept][:, kept]

    def _compare_gains(self) -> None:
        loudness = self._levels.mean(axis=2)
        heard = (~np.isnan(loudness)).sum(axis=1)
        rooms = {
            row: self._levels[row, order[: int(heard[row] * _QUIET_SHARE) + 1]].mean(axis=0)
            for row, order in enumerate(np.argsort(loudness, axis=1))
            if heard[row]
        }
        # A noise gate hides the room, and with it the gain.
        floors = {row: float(room.mean()) for row, room in rooms.items() if room.mean() > SILENCE + 3}
        self.gains[:] = 0
        if floors:
            usual = median([floor for row, floor in floors.items() if row] or floors.values())
            for row, floor in floors.items():
                most = _MOST_GAIN if row else _MOST_TABLE_GAIN
                self.gains[row] = min(max(floor - usual, -most), most)
            self.room = np.mean([rooms[row] - (floor - usual) for row, floor in floors.items()], axis=0)

    def _compare_times(self, count: int) -> None:
        recent = self._levels[:, -(count + _LONGEST_LAG + 2) :] - self.gains[:, None, None]
        least = np.maximum(self.room + _ABOVE_ROOM, np.fmax.reduce(recent, axis=None) - _RANGE)
        audible = np.maximum(recent, least)
        changes = np.nan_to_num(audible[:, 2:] - audible[:, :-2])
        # By the later microphone, the earlier one, and the frames between them.
        earlier = sliding_window_view(changes, count, axis=1)[:, ::-1]
        self._likeness *= np.float32(np.exp(-count / _LAG_MEMORY))
        self._likeness += np.tensordot(changes[:, -count:], earlier, axes=((1, 2), (3, 2)))
        own = np.diagonal(self._likeness[:, :, 0])
        if not own.any():
            return
        reference, rows = int(np.argmax(own)), np.arange(len(own))
        fits = np.concatenate([self._likeness[:, reference, :0:-1], self._likeness[reference]], axis=1)
        # Each one's lead over the reference.
        present = (self.delays - self.delays[reference]).clip(-_LONGEST_LAG, _LONGEST_LAG) + _LONGEST_LAG
        enough = np.maximum(_BETTER * fits[rows, present], _ALIKE * np.sqrt(own * own[reference]))
        leads = np.where(fits.max(axis=1) > enough, fits.argmax(axis=1), present)
        heard = ~np.isnan(recent[:, :, 0]).all(axis=1)
        if heard.any():
            self.delays = (leads - leads[heard].min()).clip(0, 2 * _LONGEST_LAG)

"""A countdown that is told the time."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Stop: TypeAlias = Literal["pause", "speech", "question"]


@dataclass(frozen=True)
class Clock:
    """It runs out at `ends`, which moves back by the length of each stop.

    A `patient` clock waits while the referee speaks. A `silent` one runs out with no bell.
    """

    started: float
    total: float
    ends: float
    calls: tuple[float, ...] = ()
    patient: bool = False
    silent: bool = False
    stops: frozenset[Stop] = frozenset()
    stopped_at: float = 0.0
    paused_at: float = 0.0
    rung: bool = False

    @property
    def running(self) -> bool:
        return not self.stops and not self.rung

    @property
    def paused(self) -> bool:
        return "pause" in self.stops

    def paused_before(self, at: float) -> bool:
        return self.paused and self.paused_at < at

    def left(self, now: float) -> float:
        if self.rung:
            return 0.0
        return min(self.total, max(0.0, self.ends - (self.stopped_at if self.stops else now)))

    def stopped(self, why: Stop, now: float) -> "Clock":
        since = self.stopped_at if self.stops else now
        paused_at = now if why == "pause" else self.paused_at
        return replace(self, stops=self.stops | {why}, stopped_at=since, paused_at=paused_at)

    def restarted(self, now: float, *lifted: Stop) -> "Clock":
        remaining = self.stops.difference(lifted)
        if remaining or not self.stops:
            return replace(self, stops=remaining)
        ends = self.ends + max(0.0, now - self.stopped_at)
        return replace(self, stops=remaining, stopped_at=0.0, ends=ends)

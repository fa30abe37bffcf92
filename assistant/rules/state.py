"""What every game keeps: its sides and their scores, its clock, and what it has just told the table."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from assistant.languages.names import for_player
from assistant.rules.actions import Action, Effect, Value
from assistant.rules.clock import Clock
from assistant.rules.setup import Setup, those_named
from assistant.rules.sides import Side


@dataclass
class State:
    """`told` are the last action's effects, and `disclosed` the lines of cards that it made public."""

    setup: Setup = field(compare=False, repr=False)
    now: float = field(default=0.0, compare=False)
    told: tuple[Effect, ...] = field(default=(), compare=False)
    disclosed: tuple[str, ...] = field(default=(), compare=False)
    phase: str = ""
    sides: tuple[Side, ...] = ()
    clock: Clock | None = None
    winners: tuple[int, ...] = ()

    @property
    def printed(self) -> bool:
        return self.setup.options.printed and not self.setup.box

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player for side in self.sides for player in side.players)

    @property
    def scores(self) -> tuple[Value, ...]:
        return tuple(side.public for side in self.sides)

    def side(self, id_: int) -> Side:
        return next(side for side in self.sides if side.id == id_)

    def side_of(self, player: str) -> Side:
        return next(side for side in self.sides if player in side.players)

    def present(self, *names: str) -> tuple[str, ...]:
        return those_named(self.players, names)

    def leaders(self) -> tuple[int, ...]:
        best = max(side.score for side in self.sides)
        return tuple(side.id for side in self.sides if side.score == best)

    def lot(self, purpose: str) -> random.Random:
        return random.Random(f"{self.setup.seed} {purpose}")

    def effect(self, type_: str, **fields: Value) -> Effect:
        return Effect(type_, self.now, fields)

    def tell(self, type_: str, **fields: Value) -> None:
        self.told += (Effect(type_, self.now, fields),)

    def disclose(self, lines: Iterable[str]) -> None:
        self.disclosed += tuple(lines)

    def update_side(self, changed: Side) -> None:
        self.sides = tuple(changed if side.id == changed.id else side for side in self.sides)

    def add_points(self, side_id: int, points: int, reason: str, type_: str = "point") -> None:
        """Every change of score goes through here, so that scores are the sum of their effects."""
        for side in self.sides:
            if side.id == side_id and points:
                side = replace(side, score=side.score + points)
                self.update_side(side)
                self.tell(type_, side=side.public, points=points, reason=reason)

    def note_scores(self) -> None:
        self.sides = tuple(replace(side, history=(*side.history, side.score)) for side in self.sides)

    def game_over(self, result: str, **fields: Value) -> Effect:
        winners = tuple(side.public for side in self.sides if side.id in self.winners)
        return self.effect("game_over", result=result, winners=winners, scores=self.scores, **fields)

    def start_clock(self, seconds: float, players: Iterable[str] = (), patient: bool = False) -> None:
        options = self.setup.options
        seconds += max(map(self._extra_seconds, players), default=0)
        calls = tuple(sorted({call for call in options.time_calls if call < seconds}, reverse=True))
        self.clock = Clock(self.now, seconds, self.now + seconds, calls, patient)

    def _extra_seconds(self, player: str) -> float:
        """A new set-up spells its players' names exactly, and an old one must replay as it was played."""
        extra = self.setup.options.extra_seconds
        return extra.get(player, 0) if player in self.setup.players else for_player(extra, player, 0)

    def suspend_clock(self) -> None:
        """Stop the clock for a question, which takes the place of any pause."""
        if self.clock:
            self.clock = replace(self.clock.stopped("question", self.now), stops=frozenset({"question"}))

    def continue_clock(self) -> None:
        if self.clock:
            self.clock = self.clock.restarted(self.now, "question")

    def in_time(self, action: Action) -> bool:
        """Whether it came before the bell and, if it was overheard, before any pause."""
        clock = self.clock
        if clock is None or (clock.rung and action.at > clock.ends):
            return False
        return action.how == "told" or not clock.paused_before(action.at)

    def next_alarm(self) -> float | None:
        clock = self.clock
        if clock is None or clock.stops:
            return None
        if clock.rung:
            return clock.ends + (0 if self.setup.unattended else self.setup.options.late_seconds)
        return clock.ends - (clock.calls[0] if clock.calls else 0)

    def on_hold(self, action: Action) -> None:
        if self.clock and self.clock.patient and not self.clock.rung:
            self.clock = self.clock.stopped("speech", self.now)

    def on_release(self, action: Action) -> None:
        if self.clock:
            self.clock = self.clock.restarted(self.now, "speech")

    def on_pause(self, action: Action) -> None:
        if self.clock and not self.clock.rung and not self.clock.stops & {"pause", "question"}:
            self.clock = self.clock.stopped("pause", self.now)
            self.told += (self.pause_prompt(),)

    def on_resume(self, action: Action) -> None:
        if self.clock and self.clock.paused:
            self.clock = self.clock.restarted(self.now, "pause", "speech")
            self.tell("resumed", seconds=self.clock.left(self.now))

    def pause_prompt(self) -> Effect:
        return self.effect("paused", tips=("resume",))

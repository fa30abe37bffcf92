"""What the rules of every game share: taking an action, the bell, suspected fouls."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self

from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.clock import Clock
from assistant.rules.highlights import PlayedCard, awards, highlight
from assistant.rules.listening import Listening
from assistant.rules.seating import Seating
from assistant.rules.setup import Setup
from assistant.rules.views import RecapItem, SecretCard

# The referee's reports on what it heard. Their handlers check that they are timely and well aimed.
RULINGS = frozenset({"opened", "found", "guess", "foul", "suspect", "pass"})
_ALWAYS_ALLOWED = RULINGS | {"almost", "tick", "hold", "release", "pause", "resume", "finish", "discard"}


def breach(action: Action) -> str:
    """What a foul or a suspicion is for: "told" when people call it and the referee knows no more."""
    return action.value if action.value in ("ending", "root", "spelt", "banned") else "told"


@dataclass(frozen=True)
class Suspicion:
    """`card` is the id of the face or sign at stake. The words were heard from `since` to `until`."""

    card: str
    player: str
    answer: str
    reason: str
    since: float
    until: float


@dataclass(frozen=True)
class Spotlight:
    """The part of the table's view that depends on the game. `playing` are ids of sides."""

    playing: tuple[int, ...]
    player: str
    stage: int
    stages: int
    recap: tuple[RecapItem, ...]
    level: str = ""
    challenge: str = ""
    turn: int = 0
    tie_break: bool = False


@dataclass
class Rules(Seating, ABC):
    """A game's state, with an `on_<name>` method for each action.

    Fields hold immutable values only, and `after` works on a copy: a state never changes once made.
    """

    suspicions: tuple[Suspicion, ...] = ()
    cut_short: bool = False

    @classmethod
    def opening(cls, setup: Setup, **fields: Any) -> Self:
        state = cls(setup, **fields)
        state.begin()
        state._take_defaults()
        return state

    def after(self, action: Action) -> Self | None:
        """The next state, whose `told` are the action's effects; None if the action does not apply."""
        handler = f"on_{action.name}"
        if not hasattr(self, handler) or not (action.name in _ALWAYS_ALLOWED or self._offers(action)):
            return None
        state = copy(self)
        state.now, state.told, state.disclosed = action.at, (), ()
        getattr(state, handler)(action)
        if not state.told and state == self:
            return None
        state._take_defaults()
        return state

    def _offers(self, action: Action) -> bool:
        offered = [
            choice
            for choice in self.choices()
            if choice.action.name == action.name
            and action.target in ("", choice.action.target)
            and (choice.takes in ("number", "text") or choice.action.value == action.value)
        ]
        joined = {player for choice in offered if choice.combinable for player in choice.action.players}
        return bool(action.players and joined.issuperset(action.players)) or any(
            choice.action.players == action.players or (choice.takes == "name" and len(action.players) == 1)
            for choice in offered
        )

    def _take_defaults(self) -> None:
        while self.setup.unattended and (action := self.default()):
            getattr(self, f"on_{action.name}")(action)

    @abstractmethod
    def begin(self) -> None:
        """Seat the players and ask the first question."""

    @abstractmethod
    def prompt(self) -> Effect:
        """What is going on, or being asked."""

    @abstractmethod
    def choices(self) -> Iterator[Choice]: ...

    @abstractmethod
    def default(self) -> Action | None:
        """What an unattended game does by itself now."""

    @abstractmethod
    def listening(self) -> Listening: ...

    @abstractmethod
    def secrets(self, player: str) -> tuple[SecretCard, ...]: ...

    @abstractmethod
    def spotlight(self) -> Spotlight: ...

    @abstractmethod
    def rulebook(self) -> Mapping[str, Value]:
        """The `parts` of the spoken rules that apply, and the numbers that they quote."""

    @abstractmethod
    def time_out(self) -> None:
        """The clock has run out, and late answers have had their time."""

    def uphold(self, suspicion: Suspicion) -> None:
        """The table says that it was a foul. Only a game that calls `review` needs this and `carry_on`."""
        raise NotImplementedError

    def carry_on(self) -> None:
        """The turn is over, and no suspected foul is left to review."""
        raise NotImplementedError

    def cards_played(self) -> Iterator[PlayedCard]:
        """In the turns that are over. A game that lists them gets highlights and awards."""
        yield from ()

    def highlight(self, turn: int) -> Mapping[str, Value]:
        return highlight(list(self.cards_played()), self.sides, turn)

    def game_over(self, result: str, **fields: Value) -> Effect:
        return super().game_over(
            result, awards=awards(list(self.cards_played())), game=self.setup.game, **fields
        )

    @property
    def clock_counts(self) -> bool:
        """Whether the players' time is going by, and would go on while the referee spoke."""
        return bool(self.clock and self.clock.running and not self.clock.patient)

    def reminder(self, at: float) -> Effect:
        """The prompt, or how to end the pause."""
        paused = self.clock and self.clock.paused and not self.clock.silent
        return replace(self.pause_prompt() if paused else self.prompt(), at=at)

    def enter(self, phase: str) -> None:
        self.phase = phase
        self.told += (self.prompt(),)

    def bonus_choices(self) -> Iterator[Choice]:
        """The table may give a point of its own accord, while no clock runs."""
        if self.phase != "review" and (self.clock is None or self.clock.paused):
            for side in self.sides:
                if side.team:
                    yield Choice(Action("bonus", value=str(side.team)), "correct", wording="bonus_team")
                yield from (Choice(Action("bonus", players=(player,)), "correct") for player in side.players)

    def on_bonus(self, action: Action) -> None:
        side = next(
            one
            for one in self.sides
            if str(one.team) == action.value or set(one.players) & set(action.players)
        )
        self.update_side(replace(side, bonus=side.bonus + 1))
        self.add_points(side.id, 1, "table", "adjusted")

    def discard_seen(self, undone: Self) -> Action | None:
        """A `discard` of the cards that an undo has put back, though the table saw them in `undone`."""
        return None

    def on_tick(self, action: Action) -> None:
        assert self.clock
        if self.clock.calls:
            self.tell("time_call", seconds=self.clock.calls[0], early=len(self.clock.calls) > 1)
            self.clock = replace(self.clock, calls=self.clock.calls[1:])
        elif self.clock.silent:
            self.on_review(Action("review", value="no"))
        elif self.clock.rung:
            self.time_out()
        else:
            self.tell("time_up")
            self.clock = replace(self.clock, rung=True)

    def suspect(self, suspicion: Suspicion) -> None:
        if all((known.card, known.answer) != (suspicion.card, suspicion.answer) for known in self.suspicions):
            self.suspicions += (suspicion,)
            self.tell("suspect", player=suspicion.player)

    def clear_suspicions(self, card: str) -> None:
        self.suspicions = tuple(known for known in self.suspicions if known.card != card)

    def review(self) -> None:
        """Put each suspected foul to the table, then carry on."""
        self.clock = None
        if self.suspicions:
            seconds = self.setup.options.review_seconds
            self.clock = Clock(self.now, seconds, self.now + seconds, patient=True, silent=True)
            self.enter("review")
        else:
            self.carry_on()

    def review_prompt(self) -> Effect:
        first = self.suspicions[0]
        return self.effect(
            "review",
            player=first.player,
            answer=first.answer,
            reason=first.reason,
            since=first.since,
            until=first.until,
        )

    def review_choices(self) -> Iterator[Choice]:
        for answer in ("yes", "no"):
            action = Action("review", target=self.suspicions[0].card, value=answer)
            yield Choice(action, reply=True, wording=f"review_{answer}")

    def on_review(self, action: Action) -> None:
        first, self.suspicions = self.suspicions[0], self.suspicions[1:]
        self.tell("reviewed", upheld=action.value == "yes")
        if action.value == "yes":
            self.clear_suspicions(first.card)
            self.uphold(first)
        self.review()

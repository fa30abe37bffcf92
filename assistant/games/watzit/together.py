"""The modes of Watzit where a side guesses its own signs, all in one turn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from assistant.games.watzit.prompts import Watzit
from assistant.games.watzit.recap import correction
from assistant.games.watzit.signs import Awards, Goal, Hand, Sign
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.setup import those_named
from assistant.rules.sides import Side, teams

_GRADES = 6
_RULEBOOK_MOST = 8


@dataclass
class _Together(Watzit):
    """`called` is the id of the sign whose drawer was last told to describe it."""

    called: str = ""

    def guessers(self, sign: Sign) -> tuple[str, ...]:
        return ()

    def awards(self, goal: Goal, finders: tuple[str, ...]) -> Awards:
        if goal.stealing:
            return ((1 - goal.sign.side, self.worth(goal, self.options.steal_points)),)
        return ((goal.sign.side, self.worth(goal, self.options.drawer_points)),)

    @property
    def _unsettled(self) -> list[Sign]:
        return [sign for sign in self.shown if not sign.outcome]

    def start_timer(self) -> None:
        super().start_timer()
        self.called = ""
        self._call_describer()

    def move_on(self) -> None:
        super().move_on()
        self._call_describer()

    def _call_describer(self) -> None:
        if self.describing_in_turn and self.phase == "guessing" and self.shown[1:] and self.clock:
            sign = self._unsettled[0]
            if sign.id != self.called and not self.clock.rung:
                self.called = sign.id
                self.tell("describer", player=sign.drawer)

    def on_pass(self, action: Action) -> None:
        """The sign goes behind the others, and so comes round again."""
        if self.phase != "guessing" or not self.in_time(action):
            return
        sign, *others = self._unsettled
        if action.target not in ("", sign.id):
            return
        if not others:
            self.tell("refused", reason="last_sign")
            return
        self.shown = (*(other for other in self.shown if other is not sign), sign)
        self.tell("passed")
        if self.describing_in_turn:
            self._call_describer()
        else:
            self.tell("next_drawing", player=others[0].drawer)

    def passing_choices(self) -> Iterator[Choice]:
        if self.shown[1:]:
            yield Choice(Action("pass", target=self._unsettled[0].id))

    def turn_tips(self, signs: tuple[Sign, ...]) -> Iterator[str]:
        yield from super().turn_tips(signs)
        if signs[1:]:
            yield "pass_sign"


@dataclass
class Coop(_Together):
    """Two players share one timer for drawing and one for guessing, and are graded at the end."""

    has_finisher: ClassVar[bool] = False

    def make_sides(self) -> tuple[Side, ...]:
        return (Side(0, self.setup.players),)

    def can_pay(self, hand: Hand) -> bool:
        return (hand.redraws + 1) * self.options.redraw_cost <= self.options.starting_points

    def pay(self, hand: Hand) -> None:
        """The starting point is not counted, so spending it leaves the score alone."""

    def result(self) -> Effect:
        score = self.sides[0].score
        best = max(score, self.options.rounds * len(self.willing(self.players)) * self.options.drawer_points)
        grade = min(_GRADES - 1, max(0, score * _GRADES // max(best, 1) - 1))
        return self.game_over("graded", count=score, best=best, grade=grade)

    def mode_rules(self) -> Iterator[str]:
        yield "coop"


@dataclass
class Teams(_Together):
    """A team has a few timers for all its signs. The opponents then get one guess at each that is left."""

    timers_left: int = 0

    def make_sides(self) -> tuple[Side, ...]:
        """With odd numbers, the shyest drawer joins the larger team and the best the smaller."""
        seats = list(self.setup.players)
        for seat, name in enumerate((self.options.shyest_drawer, self.options.best_drawer)):
            for player in those_named(seats, [name]) if len(seats) % 2 else ():
                taken = seats.index(player)
                seats[seat], seats[taken] = player, seats[seat]
        sides = teams(replace(self.setup, players=tuple(seats)), spread=self.options.non_drawers)
        counted = [len(side.players) if self.setup.revision > 1 else len(seats) // 2 for side in sides]
        return tuple(replace(side, score=counted[side.id] * self.options.starting_points) for side in sides)

    def headcounts(self) -> range:
        allowed = super().headcounts()
        return allowed if self.setup.revision > 1 else range(allowed.start, _RULEBOOK_MOST + 1)

    def _timers(self) -> int:
        return 1 if self.finalists else self._fewest_signs()

    def _fewest_signs(self) -> int:
        return min(len(self.willing(side.players)) for side in self.sides)

    def start_turn(self) -> None:
        self.timers_left = self._timers()
        super().start_turn()

    def start_timer(self) -> None:
        self.timers_left -= 1
        super().start_timer()

    def on_start(self, action: Action) -> None:
        if self.phase == "timer":
            self.start_timer()
        elif self.phase == "steal_ready":
            self.start_clock(self.options.steal_seconds, self._opponents.players, patient=True)
            self.enter("steal")
        else:
            super().on_start(action)

    @property
    def _opponents(self) -> Side:
        return self.sides[1 - self.shown[0].side]

    def time_out(self) -> None:
        if self.phase == "guessing" and self.timers_left:
            self.clock = None
            self.enter("timer")
        else:
            super().time_out()

    def stop_guessing(self) -> None:
        if self.finalists and (finds := self.shown[0].finds):
            self.tell("found_in", seconds=finds[-1].took)
        if self.phase == "steal" or self.finalists:
            self.end_turn()
            return
        self.clock = None
        self.read_out()
        if points := self.timers_left * self.options.spare_timer_points:
            self.tell("spare_timers", count=self.timers_left, points=points)
            self.add_points(self.shown[0].side, points, "timers")
        self.timers_left = 0
        if self._unsettled:
            self.enter("steal_ready")
        else:
            self.end_turn()

    def goals(self) -> tuple[Goal, ...]:
        if self.phase == "steal":
            return tuple(Goal(sign, sign.unfound, stealing=True) for sign in self._unsettled[:1])
        return super().goals()

    def on_guess(self, action: Action) -> None:
        if self.phase == "steal" and (goal := self.aim(action)):
            self.tell("wrong_guess")
            self.lose(goal.sign)
            self.move_on()

    def move_on(self) -> None:
        if self.phase == "steal" and self._unsettled:
            self.read_out()
            if self.clock and not self.clock.rung:
                self.enter("steal")
            else:
                self.end_turn()
        else:
            super().move_on()

    def tie_break_drawers(self) -> tuple[str, ...]:
        drawers = (self.willing(side.players) for side in self.sides)
        return tuple(each[self.turns_played // 2 % len(each)] for each in drawers)

    def tie_break_leaders(self, found: list[Sign]) -> tuple[int, ...]:
        quickest = min(sign.finds[-1].took for sign in found)
        return tuple(sign.side for sign in found if sign.finds[-1].took == quickest)

    def prompt(self) -> Effect:
        match self.phase:
            case "timer":
                return self.effect("ask_timer", count=self.timers_left)
            case "steal_ready":
                unknown = not all(sign.lines for sign in self._unsettled)
                side, tips = self._opponents.public, ("box_steal",) * unknown
                return self.effect("next_steal", side=side, count=len(self._unsettled), tips=tips)
            case "steal":
                return self.effect("steal", player=self._unsettled[0].drawer)
        return super().prompt()

    def ready_prompt(self) -> Effect:
        prompt, side = super().ready_prompt(), self.sides[self.queue[0].side]
        return replace(prompt, fields={**prompt.fields, "side": side.public, "timers": self._timers()})

    def turn_tips(self, signs: tuple[Sign, ...]) -> Iterator[str]:
        yield from (*super().turn_tips(signs), "give_up")

    def choices(self) -> Iterator[Choice]:
        match self.phase:
            case "timer":
                team = self.sides[self.shown[0].side].players
                yield Choice(Action("start"), reply=True, seats=team, wording="next_timer")
                yield Choice(Action("give_up"), reply=True, seats=team, wording="no_timer")
            case "steal_ready":
                yield Choice(Action("start"), seats=self._opponents.players)
            case "steal":
                for goal in self.goals():
                    yield Choice(Action("found", target=goal.id), seats=(goal.sign.drawer,))
                    yield Choice(Action("guess", target=goal.id), seats=(goal.sign.drawer,))
        yield from super().choices()

    def other_rulings(self, sign: Sign) -> Iterator[Choice]:
        yield from super().other_rulings(sign)
        if sign.outcome != "stolen":
            yield correction("steal", sign)

    def mode_rules(self) -> Iterator[str]:
        yield from ("teams", "most_points")

    def rulebook(self) -> Mapping[str, Value]:
        return {**super().rulebook(), "timers": self._fewest_signs()}

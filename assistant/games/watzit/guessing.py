"""Inside a Watzit turn: signs are found, credited, given away or lost, then read out."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from assistant.games.watzit.hands import Dealing
from assistant.games.watzit.signs import Awards, Find, Goal, Sign, text_of
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.highlights import PlayedCard
from assistant.rules.listening import Listening
from assistant.rules.rules import Suspicion, breach


@dataclass
class Guessing(Dealing):
    """`shown` are the signs of the turn in play, and `done` those of the round's earlier turns.
    `past` are the turns of earlier rounds.

    `claims` are the finds, as (goal, how), that wait for the table to name their finder. There are
    `finalists` during a tie-break only.
    """

    shown: tuple[Sign, ...] = ()
    done: tuple[tuple[Sign, ...], ...] = ()
    past: tuple[tuple[Sign, ...], ...] = ()
    claims: tuple[tuple[str, str], ...] = ()
    finalists: tuple[int, ...] = ()
    turns_played: int = 0

    @abstractmethod
    def guessers(self, sign: Sign) -> tuple[str, ...]:
        """Those who may be named as its finder. Empty if it does not matter who finds it."""

    @abstractmethod
    def awards(self, goal: Goal, finders: tuple[str, ...]) -> Awards: ...

    def worth(self, goal: Goal, whole: int) -> int:
        return self.options.child_part_points * len(goal.parts) if goal.sign.by_parts else whole

    @property
    def describing_in_turn(self) -> bool:
        """Drawings can lie side by side, but only one person can talk."""
        return self.options.describe and self.setup.revision > 1

    @property
    def on_show(self) -> tuple[Sign, ...]:
        """The signs that are being guessed."""
        if self.describing_in_turn and self.phase == "guessing":
            return tuple(sign for sign in self.shown if not sign.outcome)[:1] or self.shown
        return self.shown

    def goals(self) -> tuple[Goal, ...]:
        if self.phase not in ("guessing", "finder"):
            return ()
        return tuple(chain.from_iterable(sign.goals() for sign in self.on_show))

    def aim(self, action: Action) -> Goal | None:
        if self.clock is None or not self.in_time(action):
            return None
        if not action.target:
            return next(iter(self.goals()), None) if action.at >= self.clock.started else None
        return next((goal for goal in self.goals() if goal.id == action.target), None)

    def update_sign(self, changed: Sign) -> None:
        self.shown = tuple(changed if sign.id == changed.id else sign for sign in self.shown)
        if changed.outcome:
            # The recap shows it from now on, even before it is read out.
            self.disclose(line.text for line in changed.lines)

    def on_found(self, action: Action) -> None:
        goal = self.aim(action)
        if goal is None or goal.id in dict(self.claims):
            return
        guessers = self.guessers(goal.sign)
        finders = tuple(player for player in guessers if player in action.players)
        if finders or not guessers:
            self._credit(goal, finders, action.how)
            self.move_on()
            return
        self.claims += ((goal.id, action.how),)
        if self.phase != "finder":
            self.suspend_clock()
            self.enter("finder")

    def on_almost(self, action: Action) -> None:
        goal, running = self.aim(action), self.clock and self.clock.running
        if (
            goal
            and running
            and not (goal.stealing or self.finalists)
            and self.setup.options.verbosity != "brief"
        ):
            self.tell("almost")

    def on_finder(self, action: Action) -> None:
        self.credit_claims(action.players)
        self._guess_on()

    def on_nobody(self, action: Action) -> None:
        self.claims = ()
        self.tell("false_alarm")
        self._guess_on()

    def _guess_on(self) -> None:
        self.phase = "guessing"
        self.continue_clock()
        if self.goals() and self.clock and not self.clock.rung:
            self.tell("resumed", seconds=self.clock.left(self.now))
        self.move_on()

    def credit_claims(self, finders: tuple[str, ...]) -> None:
        claims, self.claims = self.claims, ()
        for target, how in claims:
            self._credit(next(goal for goal in self.goals() if goal.id == target), finders, how)

    def _credit(self, goal: Goal, finders: tuple[str, ...], how: str) -> None:
        assert self.clock
        awards = () if self.finalists else self.awards(goal, finders)
        left = self.clock.left(self.now)
        find = Find(goal.parts, finders, how, awards, self.clock.total - left, left)
        sign = replace(goal.sign, finds=(*goal.sign.finds, find))
        if not sign.unfound:
            sign = replace(sign, outcome="stolen" if goal.stealing else "won")
        self.update_sign(sign)
        self.tell("found", answer=text_of(goal.lines), how=how, drawer=sign.drawer, finders=finders)
        if how != "heard":
            self.disclose(line.text for line in goal.lines)
        for side, points in awards:
            self.add_points(side, points, "sign")

    def on_foul(self, action: Action) -> None:
        overheard = breach(action) != "told"
        if overheard and not self.options.describe:
            self.on_suspect(action)
        elif self.phase == "guessing" and (goal := self.aim(action)):
            self.clear_suspicions(goal.sign.id)
            self.tell("foul", player=goal.sign.drawer, reason="sign" if overheard else "told", how=action.how)
            self.update_sign(self.rejudged(goal.sign, (), "foul"))
            self.move_on()

    def on_suspect(self, action: Action) -> None:
        if (goal := self.aim(action)) and goal.lines:
            sign = goal.sign
            self.suspect(
                Suspicion(sign.id, sign.drawer, text_of(sign.lines), "sign", action.since, action.at)
            )

    def rejudged(self, sign: Sign, finds: tuple[Find, ...], outcome: str) -> Sign:
        """The sign with other finds, the scores being brought into line."""
        changed = replace(sign, finds=finds, outcome=outcome)
        before, after = sign.awarded(), changed.awarded()
        for side in self.sides:
            self.add_points(side.id, after[side.id] - before[side.id], "correction", "adjusted")
        return changed

    def move_on(self) -> None:
        if not self.goals():
            self.stop_guessing()

    def on_give_up(self, action: Action) -> None:
        self.stop_guessing()

    def stop_guessing(self) -> None:
        self.end_turn()

    def lose(self, sign: Sign) -> None:
        self.update_sign(replace(sign, outcome=sign.outcome or ("unfinished" if sign.finds else "missed")))

    def read_out(self) -> None:
        """Tell the table each prohibition that is no longer a secret."""
        for sign in self.shown:
            if sign.outcome and not sign.read_out:
                self.update_sign(replace(sign, read_out=True))
                # What has just been shouted is shown, and not said again.
                shouted = sign.outcome == "won" and all(find.how == "heard" for find in sign.finds)
                self.tell(
                    "reveal",
                    drawer=sign.drawer,
                    outcome=sign.outcome,
                    answer=text_of(sign.lines),
                    finders=sign.finders,
                    familiar=shouted and not sign.tie_break and self.setup.options.verbosity != "detailed",
                )

    def end_turn(self) -> None:
        for sign in self.shown:
            self.lose(sign)
        self.read_out()
        self.done, self.shown = (*self.done, self.shown), ()
        self.turns_played += 1
        gains: tuple[Value, ...] = tuple(
            {"side": side.public, "points": side.score - side.history[-1]}
            for side in self.sides
            if side.score > side.history[-1]
        )
        tips = () if self.finalists or self.cut_short else ("recap",)
        highlight = self.highlight(self.turns_played - 1)
        self.tell("turn_over", game="watzit", gains=gains, scores=self.scores, highlight=highlight, tips=tips)
        self.review()

    def cards_played(self) -> Iterator[PlayedCard]:
        for turn, signs in enumerate((*self.past, *self.done)):
            for sign in signs:
                # With several signs on one clock, none has a time of its own.
                timed = sign.finds[-1:] if len(signs) == 1 else ()
                times = (seconds for find in timed for seconds in (find.took, find.left))
                yield PlayedCard(turn, sign.side, sign.drawer, sign.outcome, sign.finders, *times)

    def listening(self) -> Listening:
        goals = [goal for goal in self.goals() if goal.lines and self.phase != "finder"]
        if not goals:
            return Listening()
        return Listening(
            targets=tuple(goal.target() for goal in goals),
            holder=goals[0].sign.drawer if len(self.on_show) == 1 else "",
            guessers=self.guessers(goals[0].sign),
            count_guesses=goals[0].stealing,
            describing=self.options.describe,
        )

    def guessing_prompt(self) -> Effect:
        if self.phase == "finder":
            return self.effect("ask_finder", tips=("finder",))
        drawers = tuple(sign.drawer for sign in self.on_show if not sign.outcome)
        return self.effect("guessing", players=drawers, count=len(drawers))

    def guessing_choices(self) -> Iterator[Choice]:
        # With several signs on show, a choice must say whose it is about.
        whose = "_of" if len(self.on_show) > 1 else ""
        for goal in self.goals():
            part = f"_{goal.parts}" if goal.sign.by_parts else ""
            action = Action("found", target=goal.id, value=goal.sign.drawer if whose else "")
            yield Choice(action, seats=self.holders(goal.sign.drawer), wording=f"found{part}{whose}")
        for sign in self.on_show:
            for goal in sign.goals()[:1]:
                action = Action("foul", target=goal.id, players=(sign.drawer,) if whose else ())
                yield Choice(action, wording=f"foul{whose}")
        # First, or "on passe" would give up the whole turn.
        yield from self.passing_choices()
        yield Choice(Action("give_up", target=self.shown[0].id))

    def passing_choices(self) -> Iterator[Choice]:
        yield from ()

    def finder_choices(self) -> Iterator[Choice]:
        sign = self.shown[0]
        for player in self.guessers(sign):
            action = Action("finder", target=sign.id, players=(player,))
            yield Choice(action, reply=True, combinable=True, seats=self.holders(sign.drawer))
        yield Choice(Action("nobody", target=sign.id), reply=True, seats=self.holders(sign.drawer))

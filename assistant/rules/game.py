"""A game in play: the one object that the rest of the program talks to."""

import math
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace

from assistant.languages.spelling import content_words
from assistant.rules.actions import RULED, Action, Choice, Effect, Value
from assistant.rules.checks import check_setup
from assistant.rules.hints import Hints, without_tips
from assistant.rules.listening import Listening
from assistant.rules.outlook import outlook
from assistant.rules.practice import Practice
from assistant.rules.queries import PAUSING, Queries, is_query
from assistant.rules.rules import Rules
from assistant.rules.setup import Setup
from assistant.rules.timeline import Timeline
from assistant.rules.views import CardLine, ClockView, SecretView, SideView, TableView


class Game:
    """Raises SetupError if the game cannot be played as set up.

    Applying another game's `log` to the same setup gives the same game. Given the lines of a
    `practice` card, it offers that card until play begins. A practice leaves no trace in the log.
    """

    def __init__(self, setup: Setup, after: "Game | None" = None) -> None:
        """The tips of a game that it comes `after` are not given again."""
        check_setup(setup)
        self.setup = setup
        self._timeline = Timeline(setup.mode_rules.opening(setup))
        self.practice: tuple[CardLine, ...] = ()
        self._set_aside: Timeline | None = None
        self._log: list[Action] = []
        self._given_away: frozenset[str] = frozenset()
        self._hints: Hints = Hints(setup.options.verbosity, after._hints.taught if after else ())
        self.opening_effects = tuple(map(self._hints.filtered, self._state.told))
        self._queries = Queries(self.opening_effects)

    @property
    def _state(self) -> Rules:
        return self._timeline.state

    @property
    def log(self) -> tuple[Action, ...]:
        """Every action that changed the game, undos and the clock's ticks included."""
        return tuple(self._log)

    @property
    def over(self) -> bool:
        return self._state.phase == "over"

    @property
    def players(self) -> tuple[str, ...]:
        """Those playing now, since people may join and leave."""
        return self._state.players

    def apply(self, action: Action) -> tuple[Effect, ...]:
        """Bring the clock up to the action's time, then take the action if it applies."""
        if not math.isfinite(action.at):
            return ()
        phase, ticks = self._state.phase, self._timeline.run_alarms(action.at)
        self._log += [tick.action for tick in ticks if not self._set_aside]
        effects = tuple(effect for tick in ticks for effect in tick.after.told)
        if action.name == "join" and action.value == "yes":
            action = replace(action, value="")
        if action.name in PAUSING and self._state.clock_counts:
            self._take(Action("pause", action.at))
        elif action.name == "practise":
            effects += self._practise(action.at)
        elif not is_query(action) and action.name != "tick":
            effects += self._take(action)
        effects = tuple(map(self._hints.filtered, effects)) + self._note_given_away(action.at)
        if self._set_aside and self.over:
            self._timeline, self._set_aside = self._set_aside, None
            effects += (self._state.reminder(action.at),)
        if effects:
            by_the_clock = len(effects) == sum(len(tick.after.told) for tick in ticks)
            self._queries.note(effects, moved_on=not by_the_clock or self._state.phase != phase)
        if action.name == "undo" and not effects:
            return (Effect("refused", action.at, {"reason": "nothing_to_undo"}),)
        if is_query(action):
            effects += self._queries.answer(action, self._state, self.choices())
        return effects

    def next_alarm(self) -> float | None:
        """When to send the next `tick`."""
        return self._state.next_alarm()

    def outlook(self, now: float) -> list[Effect]:
        """What may be told next, the likeliest first. It holds secrets, and changes nothing."""
        return [
            effect
            for told in outlook(self._state, now)
            for effect in map(deepcopy(self._hints).filtered, told)
        ]

    def listening(self, at: float | None = None) -> Listening:
        """What can be guessed now, or could be at `at`, for speech that is recognised after the bell.

        An answer that the table was told before an undo is kept out here and not in `apply`, so that a
        log always replays as it was ruled.
        """
        state = self._state if at is None else self._timeline.state_at(at)
        clock = state.clock
        if clock and clock.paused and (at is None or clock.paused_before(at)):
            return Listening(players=state.players)
        listening = state.listening()
        listening = listening.without(listening.given_away(self._timeline.disclosed))
        return replace(listening, players=state.players)

    def choices(self) -> tuple[Choice, ...]:
        """All that people may do now, the most likely first."""
        return tuple(choice for choice in self._choices() if choice.takes != "text")

    def table_view(self, now: float) -> TableView:
        state = self._state
        spotlight, clock = state.spotlight(), state.clock
        sides = tuple(
            SideView(
                team=side.team,
                players=side.players,
                score=side.score,
                history=(*side.history, side.score),
                playing=side.id in spotlight.playing,
                winner=side.id in state.winners,
            )
            for side in state.sides
        )
        return TableView(
            game=self.setup.game,
            mode=self.setup.mode,
            phase=state.phase,
            prompt=without_tips(state.prompt()),
            sides=sides,
            clock=ClockView(clock.left(now), clock.total, clock.running, clock.paused) if clock else None,
            player=spotlight.player,
            stage=spotlight.stage,
            stages=spotlight.stages,
            level=spotlight.level,
            challenge=spotlight.challenge,
            recap=spotlight.recap,
            holders=tuple(player for player in state.players if state.secrets(player)),
            turn=spotlight.turn,
            secrets=self.setup.mode_rules.secrets,
            tie_break=spotlight.tie_break,
        )

    def secret_view(self, player: str) -> SecretView:
        if player not in self.players:
            return SecretView(player)
        choices = tuple(choice for choice in self._choices() if not choice.seats or player in choice.seats)
        return SecretView(player, self._state.secrets(player), choices)

    def holds_a_secret(self, text: str) -> bool:
        """Whether it has a word of an answer that is still to be found."""
        state, language = self._state, self.setup.language
        lines = (line for player in self.players for card in state.secrets(player) for line in card.lines)
        answers = [line.answer for line in lines if not line.how]
        answers += [target.answer for target in state.listening().targets if not target.found]
        return not set(content_words(text, language)).isdisjoint(content_words(" ".join(answers), language))

    def _choices(self) -> Iterator[Choice]:
        clock, replies = self._state.clock, tuple(self._queries.replies())
        yield from replies
        if clock and clock.paused:
            yield Choice(Action("resume"))
        # While a confirmation is awaited, "yes" must have one meaning.
        yield from (choice for choice in self._state.choices() if not (replies and choice.reply))
        if clock and not (clock.rung or clock.silent or clock.stops & {"pause", "question"}):
            yield Choice(Action("pause"), "manage")
        if self._timeline.can_undo:
            yield Choice(Action("undo"), "correct")
        if self._may_practise:
            yield Choice(Action("practise"), "ask")
        yield from self._queries.useful(self._state)

    @property
    def _may_practise(self) -> bool:
        state = self._state
        return bool(self.practice) and not (
            state.clock or self.over or any(side.history for side in state.sides)
        )

    def _practise(self, at: float) -> tuple[Effect, ...]:
        if not self._may_practise:
            return ()
        practice = Practice.opening(self.setup, now=at, game=self._state, lines=self.practice)
        self._timeline, self._set_aside = Timeline(practice), self._timeline
        return practice.told

    def _take(self, action: Action) -> tuple[Effect, ...]:
        told = self._undo(action.at) if action.name == "undo" else self._timeline.apply(action)
        if told is not None and not self._set_aside:
            self._log.append(action)
        return tuple(_explained(effect, action) for effect in told or ())

    def _note_given_away(self, at: float) -> tuple[Effect, ...]:
        """Tell the table when an answer that it knows comes back into play."""
        if not (disclosed := self._timeline.disclosed):
            return ()
        before, self._given_away = self._given_away, self._state.listening().given_away(disclosed)
        if self._given_away <= before:
            return ()
        return (Effect("already_told", at, {"playing": self._state.clock_counts}),)

    def _undo(self, now: float) -> tuple[Effect, ...] | None:
        before = self._state
        undone = self._timeline.undo(now)
        if undone is None:
            return None
        state, playing = self._state, self._state.clock_counts
        adjustments = tuple(_adjustments(before, state, now))
        fields: Mapping[str, Value] = {
            "action": undone.name,
            "playing": playing,
            "rescored": bool(adjustments),
            "scores": state.scores,
        }
        effects = (Effect("undone", now, fields), *adjustments)
        return effects if playing else (*effects, state.reminder(now))


def _explained(effect: Effect, action: Action) -> Effect:
    if action.why and effect.type in RULED:
        return replace(effect, fields={**effect.fields, "why": action.why})
    return effect


def _adjustments(before: Rules, after: Rules, at: float) -> Iterator[Effect]:
    """What keeps each score the sum of its effects through an undo. A newcomer's goes back to nothing."""
    sides = {side.id: side for side in after.sides}
    for old in before.sides:
        side = sides.get(old.id, replace(old, score=0))
        if points := side.score - old.score:
            yield Effect("adjusted", at, {"side": side.public, "points": points, "reason": "undo"})

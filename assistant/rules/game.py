"""A game in play: the one object that the rest of the program talks to."""

import math
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace

from assistant.languages.spelling import content_words
from assistant.rules.actions import RULED, Action, Choice, Effect, Value
from assistant.rules.checks import check_setup
from assistant.rules.hints import Hints, without_tips
from assistant.rules.listening import Listening
from assistant.rules.outlook import outlook
from assistant.rules.practice import Practice
from assistant.rules.queries import answer
from assistant.rules.rules import Rules
from assistant.rules.setup import Setup
from assistant.rules.timeline import Timeline
from assistant.rules.views import CardLine, ClockView, SecretView, SideView, TableView

QUERIES = (
    "recap",
    "heard",
    "solution",
    "score",
    "line_up",
    "time",
    "repeat",
    "help",
    "rules",
    "stop",
    "quit",
)
_WORTH_REPEATING = ("recap", "solution", "score", "line_up", "help", "rules")
# Nobody should lose their turn to hearing these. The answer says that play is paused.
_PAUSING = ("rules", "heard")


@dataclass(frozen=True)
class _Confirmation:
    """A yes or a no that is awaited before `action`, until play moves on."""

    action: Action

    def question(self, at: float) -> Effect:
        return Effect(f"confirm_{self.action.name}", at, {"players": self.action.players})

    def choices(self) -> Iterator[Choice]:
        for word in ("yes", "no"):
            yield Choice(replace(self.action, value=word), reply=True, wording=f"{self.action.name}_{word}")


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
        self._asking: _Confirmation | None = None
        self._was_unclear = False
        self._given_away: frozenset[str] = frozenset()
        self._hints: Hints = Hints(setup.options.verbosity, after._hints.taught if after else ())
        self.opening_effects = self._last_told = tuple(map(self._hints.filtered, self._state.told))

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
        is_query = action.name in (*QUERIES, "unclear") or (action.name == "join" and not _is_firm(action))
        if action.name in _PAUSING and self._clock_counts:
            self._take(Action("pause", action.at))
        elif action.name == "practise":
            effects += self._practise(action.at)
        elif not is_query and action.name != "tick":
            effects += self._take(action)
        effects = tuple(map(self._hints.filtered, effects)) + self._note_given_away(action.at)
        if self._set_aside and self.over:
            self._timeline, self._set_aside = self._set_aside, None
            effects += (self._prompt(action.at),)
        if effects:
            # A time call or a hint does not take back a question that people are about to answer.
            moved_on = (
                len(effects) > sum(len(tick.after.told) for tick in ticks) or self._state.phase != phase
            )
            self._last_told, self._was_unclear = effects, False
            self._asking = None if moved_on else self._asking
        if is_query or (action.name == "undo" and not effects):
            effects += self._answer(action)
            if action.name in _WORTH_REPEATING:
                self._last_told = effects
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
        clock, offered, spotlight = self._state.clock, tuple(self._state.choices()), self._state.spotlight()
        if self._asking:
            yield from self._asking.choices()
        if clock and clock.paused:
            yield Choice(Action("resume"))
        # While a confirmation is awaited, "yes" must have one meaning.
        yield from (choice for choice in offered if not (self._asking and choice.reply))
        if clock and not (clock.rung or clock.silent or clock.stops & {"pause", "question"}):
            yield Choice(Action("pause"), "manage")
        if self._timeline.can_undo:
            yield Choice(Action("undo"), "correct")
        if self._may_practise:
            yield Choice(Action("practise"), "ask")
        disputable = bool(spotlight.turn or spotlight.recap)
        useful = {
            "recap": any(choice.group == "correct" and choice.action.name != "bonus" for choice in offered),
            "heard": disputable,
            "solution": disputable,
            "time": clock is not None,
            "quit": not (self._asking and self._asking.action.name == "quit"),
        }
        yield from (Choice(Action(name), "ask") for name in QUERIES if useful.get(name, True))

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

    @property
    def _clock_counts(self) -> bool:
        """Whether the players' time is going by, and would go on while the referee spoke."""
        clock = self._state.clock
        return bool(clock and clock.running and not clock.patient)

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
        return (Effect("already_told", at, {"playing": self._clock_counts}),)

    def _undo(self, now: float) -> tuple[Effect, ...] | None:
        before = self._state
        undone = self._timeline.undo(now)
        if undone is None:
            return None
        state, playing = self._state, self._clock_counts
        adjustments = tuple(_adjustments(before, state, now))
        fields: Mapping[str, Value] = {
            "action": undone.name,
            "playing": playing,
            "rescored": bool(adjustments),
            "scores": state.scores,
        }
        effects = (Effect("undone", now, fields), *adjustments)
        return effects if playing else (*effects, self._prompt(now))

    def _prompt(self, at: float) -> Effect:
        state = self._state
        paused = state.clock and state.clock.paused and not state.clock.silent
        return replace(state.pause_prompt() if paused else state.prompt(), at=at)

    def _answer(self, query: Action) -> tuple[Effect, ...]:
        state, at = self._state, query.at
        match query.name:
            case "undo":
                return (Effect("refused", at, {"reason": "nothing_to_undo"}),)
            case "quit":
                return self._quit(query)
            case "join":
                return self._doubt_newcomer(query)
            case "repeat":
                return (self._repeat(at),)
        told = answer(query, state, self.choices())
        paused = query.name in _PAUSING and state.clock and state.clock.paused
        # A table that has lost the thread would go on giving an order that is not on offer.
        unclear = query.name == "unclear" and not query.players
        lost, self._was_unclear = self._was_unclear and not self._clock_counts, unclear
        unanswered = unclear and (lost or any(one.reply for one in state.choices()))
        return (told, self._prompt(at)) if paused or unanswered else (told,)

    def _quit(self, query: Action) -> tuple[Effect, ...]:
        if not query.value:
            return self._confirm(Action("quit"), query.at)
        self._asking = None
        return (Effect("quit", query.at),) if query.value == "yes" else self._drop(Effect("stayed", query.at))

    def _doubt_newcomer(self, query: Action) -> tuple[Effect, ...]:
        if all(choice.action.name != "join" for choice in self._state.choices()):
            return ()
        if query.value:
            return self._drop(Effect("not_joined", query.at))
        if query.players:
            return self._confirm(Action("join", players=query.players), query.at)
        self._asking = None
        return (Effect("ask_name", query.at),)

    def _confirm(self, action: Action, at: float) -> tuple[Effect, ...]:
        self._asking = _Confirmation(action)
        return (self._asking.question(at),)

    def _drop(self, told: Effect) -> tuple[Effect, ...]:
        """The question that the confirmation displaced is put again."""
        self._asking = None
        displaced = any(choice.reply for choice in self._state.choices())
        return told, *[self._prompt(told.at)] * displaced

    def _repeat(self, at: float) -> Effect:
        prompt = self._prompt(at)
        if self._asking:
            return self._asking.question(at)
        if prompt.type == "review":
            return prompt
        earlier = () if self._state.clock else [told for told in self._last_told if told.type != prompt.type]
        said = tuple({"type": told.type, **told.fields} for told in (*earlier, prompt))
        return Effect("repeat", at, {"said": said})


def _explained(effect: Effect, action: Action) -> Effect:
    if action.why and effect.type in RULED:
        return replace(effect, fields={**effect.fields, "why": action.why})
    return effect


def _is_firm(join: Action) -> bool:
    return bool(join.players) and join.how == "told" and not join.value


def _adjustments(before: Rules, after: Rules, at: float) -> Iterator[Effect]:
    """What keeps each score the sum of its effects through an undo. A newcomer's goes back to nothing."""
    sides = {side.id: side for side in after.sides}
    for old in before.sides:
        side = sides.get(old.id, replace(old, score=0))
        if points := side.score - old.score:
            yield Effect("adjusted", at, {"side": side.public, "points": points, "reason": "undo"})

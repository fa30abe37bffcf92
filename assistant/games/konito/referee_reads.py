"""The quiz: the referee says the openings, so there is no reader, no secret and no foul."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.decks.cards import Expression, Face
from assistant.games.konito.turns import Konito
from assistant.languages.language import Language
from assistant.languages.spelling import content_words, fold
from assistant.rules.actions import Action, Choice, Effect
from assistant.rules.listening import Listening, Target
from assistant.rules.sides import Side, two_teams

_ONSET = re.compile(r"[^aeiouyàâéèêëîïôùûœ]*[aeiouyàâéèêëîïôùûœ]+")


@dataclass
class Quiz(Konito):
    """`hint_when_left` is on the turn's clock, so that the wait for a hint stops when the clock does."""

    hints_given: int = 0
    hint_when_left: float = 0.0

    @property
    def printed(self) -> bool:
        return False

    def make_sides(self) -> tuple[Side, ...]:
        if self.setup.teams or self.setup.options.konito.quiz_teams:
            return two_teams(self.setup)
        return (Side(0, self.setup.players),)

    def next_reader(self, side: int) -> str:
        return ""

    def planned_turns(self) -> int:
        return self.setup.turns or self.setup.options.konito.quiz_turns_each * len(self.sides)

    def result(self) -> Effect:
        return super().result() if len(self.sides) > 1 else self.game_over("total", count=self.sides[0].score)

    @property
    def _asked(self) -> Expression | None:
        return self.play.face.expressions[self.play.current] if self.play else None

    def take(self, face: Face) -> None:
        super().take(face)
        self._read_out()

    def _read_out(self) -> None:
        if self.clock and not self.clock.rung:
            self.hints_given = 0
            self._wait_for_silence()
            self.enter("turn")

    def _wait_for_silence(self) -> None:
        assert self.clock
        self.hint_when_left = self.clock.left(self.now) - self.setup.options.konito.hint_seconds

    def _hint_alarm(self) -> float | None:
        if self.clock and self.clock.running and self._hints_left() and self.hint_when_left > 0:
            return self.clock.ends - self.hint_when_left
        return None

    def _hints_left(self) -> list[tuple[str, str | int]]:
        return _hints(self._asked, self.setup.language)[self.hints_given :] if self._asked else []

    def next_alarm(self) -> float | None:
        return min((at for at in (super().next_alarm(), self._hint_alarm()) if at is not None), default=None)

    def on_tick(self, action: Action) -> None:
        if action.at == self._hint_alarm():
            self.on_hint(action)
        else:
            super().on_tick(action)

    def on_hint(self, action: Action) -> None:
        kind, hint = self._hints_left()[0]
        self.hints_given += 1
        self._wait_for_silence()
        self.tell("hint", kind=kind, hint=hint)

    def on_found(self, action: Action) -> None:
        play = self.play
        if play and play.aimed_at(action.target) == play.current:
            super().on_found(action)
            if self.play and self.play.id == play.id and self.play is not play:
                self._read_out()

    def on_pass(self, action: Action) -> None:
        if aim := self.aim(action):
            self.tell("passed")
            self._give_ending()
            self.put_down(aim[0], "passed")

    def time_out(self) -> None:
        self._give_ending()
        super().time_out()

    def _give_ending(self) -> None:
        if self.play and (asked := self._asked):
            self.disclose([self.play.saying(self.play.current)])
            self.tell("ending", opening=asked.opening, answer=asked.ending)

    def _ignore(self, action: Action) -> None:
        """Nobody reads, so nobody opens an expression or gives one away."""

    on_opened = on_foul = on_suspect = _ignore

    def prompt(self) -> Effect:
        if self.phase == "turn" and self._asked:
            return self.effect("opening", opening=self._asked.opening)
        return super().prompt()

    def turn_tips(self) -> Iterator[str]:
        yield "quiz"

    def turn_choices(self) -> Iterator[Choice]:
        if self.play:
            yield Choice(Action("found", target=self.play.target(self.play.current)))
            yield Choice(Action("pass", target=self.play.id))
            if self._hints_left() and self.clock and not self.clock.rung:
                yield Choice(Action("hint"))

    def listening(self) -> Listening:
        if self.play is None or (asked := self._asked) is None:
            return Listening()
        target, saying = self.play.target(self.play.current), self.play.saying(self.play.current)
        return Listening((Target(target, asked.ending, asked.also, lines=(saying,)),))

    def rule_parts(self) -> Iterator[str]:
        yield "quiz"
        yield "quiz_teams" if len(self.sides) > 1 else "quiz_alone"


def _hints(expression: Expression, language: Language) -> list[tuple[str, str | int]]:
    """The deck's clue, the number of words, then the first sound of the first word that matters."""
    hints: list[tuple[str, str | int]] = [("clue", expression.clue)] if expression.clue else []
    hints.append(("words", sum(any(map(str.isalnum, word)) for word in expression.ending.split())))
    for word in content_words(expression.ending, language)[:1]:
        onset = _ONSET.match(word)
        # A short word's first syllable would be the word itself.
        hints.append(
            ("sound", onset[0] if onset and len(onset[0]) < len(word) - 1 else fold(word)[0].upper())
        )
    return hints

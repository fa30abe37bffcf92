"""The referee says the openings, so there is no secret and no foul. After a silence, it hints."""

import re
from collections.abc import Iterator

from assistant.games.konito.cards import Expression
from assistant.games.konito.playing_faces import aim, find, put_down
from assistant.games.konito.state import KonitoState, Reader
from assistant.languages.language import Language
from assistant.languages.spelling import content_words, fold
from assistant.rules.actions import Action, Choice, Effect
from assistant.rules.listening import Listening, Target

_ONSET = re.compile(r"[^aeiouyàâéèêëîïôùûœ]*[aeiouyàâéèêëîïôùûœ]+")


class RefereeReads(Reader):
    is_player = False

    def took_face(self, game: KonitoState) -> None:
        _read_out(game)

    def time_out(self, game: KonitoState) -> None:
        _give_ending(game)

    def hint_alarm(self, game: KonitoState) -> float | None:
        if game.clock and game.clock.running and _hints_left(game) and game.hint_when_left > 0:
            return game.clock.ends - game.hint_when_left
        return None

    def rule(self, game: KonitoState, action: Action) -> None:
        if handler := _HANDLERS.get(action.name):
            handler(game, action)

    def prompt(self, game: KonitoState) -> Effect:
        asked = _asked(game)
        return game.effect("opening", opening=asked.opening) if asked else super().prompt(game)

    def tips(self, game: KonitoState) -> Iterator[str]:
        yield "quiz"

    def choices(self, game: KonitoState) -> Iterator[Choice]:
        if game.play:
            yield Choice(Action("found", target=game.play.target(game.play.current)), advances=True)
            yield Choice(Action("pass", target=game.play.id))
            if _hints_left(game) and game.clock and not game.clock.rung:
                yield Choice(Action("hint"))

    def listening(self, game: KonitoState) -> Listening:
        if game.play is None or (asked := _asked(game)) is None:
            return Listening()
        target, saying = game.play.target(game.play.current), game.play.saying(game.play.current)
        return Listening(
            (Target(target, asked.marked or asked.ending, asked.also, asked.opening, lines=(saying,)),)
        )

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield "quiz"


def _on_hint(game: KonitoState, action: Action) -> None:
    kind, hint = _hints_left(game)[0]
    game.hints_given += 1
    _wait_for_silence(game)
    game.tell("hint", kind=kind, hint=hint)


def _on_found(game: KonitoState, action: Action) -> None:
    play = game.play
    if play and play.aimed_at(action.target) == play.current:
        find(game, action)
        if game.play and game.play.id == play.id and game.play is not play:
            _read_out(game)


def _on_pass(game: KonitoState, action: Action) -> None:
    if aimed := aim(game, action):
        game.tell("passed")
        _give_ending(game)
        put_down(game, aimed[0], "passed")


_HANDLERS = {"hint": _on_hint, "found": _on_found, "pass": _on_pass}


def _asked(game: KonitoState) -> Expression | None:
    return game.play.face.expressions[game.play.current] if game.play else None


def _read_out(game: KonitoState) -> None:
    if game.clock and not game.clock.rung:
        game.hints_given = 0
        _wait_for_silence(game)
        game.enter("turn")


def _wait_for_silence(game: KonitoState) -> None:
    assert game.clock
    game.hint_when_left = game.clock.left(game.now) - game.options.hint_seconds


def _hints_left(game: KonitoState) -> list[tuple[str, str | int]]:
    asked = _asked(game)
    return _hints(asked, game.setup.language)[game.hints_given :] if asked else []


def _give_ending(game: KonitoState) -> None:
    if game.play and (asked := _asked(game)):
        game.disclose([game.play.saying(game.play.current)])
        game.tell("ending", opening=asked.opening, answer=asked.ending)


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

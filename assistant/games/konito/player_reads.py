"""A player reads: they hold a secret face, may pass it, and must not give it away."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.games.konito.cards import Face
from assistant.games.konito.playing_faces import aim, find, put_down, take
from assistant.games.konito.records import Play
from assistant.games.konito.state import KonitoState, Reader
from assistant.languages.spelling import words
from assistant.rules.actions import Action, Choice
from assistant.rules.listening import Listening, Target
from assistant.rules.rules import Suspicion, breach


class PlayerReads(Reader):
    is_player = True

    def rule(self, game: KonitoState, action: Action) -> None:
        if handler := _HANDLERS.get(action.name):
            handler(game, action)

    def choices(self, game: KonitoState) -> Iterator[Choice]:
        reader = (game.turn.reader,)
        if play := game.play:
            yield Choice(Action("found", target=play.id), seats=reader, advances=True)
            if game.turn.rule("no_pass") is None:
                yield Choice(Action("pass", target=play.id), seats=reader)
            yield Choice(Action("foul", target=play.id))
            if game.turn.rule("guesses"):
                yield Choice(Action("guess", target=play.id))
        if game.printed and not (play and any(play.hows)):
            yield Choice(Action("card"), takes="number", seats=reader)

    def listening(self, game: KonitoState) -> Listening:
        if game.phase != "turn" or _is_deaf(game):
            return Listening()
        if game.play is None:
            faces = game.playable() if game.printed else ()
            return Listening(tuple(_target(game.play_of(face), 0) for face in faces), game.turn.reader)
        return Listening(
            targets=tuple(_target(game.play, index) for index in range(len(game.play.hows))),
            holder=game.turn.reader,
            banned=_banned(game, game.play.face),
            count_guesses=game.turn.rule("guesses") is not None,
        )

    def tips(self, game: KonitoState) -> Iterator[str]:
        if game.printed:
            yield "printed_face"
        yield "reading"

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield "reading"
        yield "spoken_clues" if game.setup.options.spoken_clues_only else "clues"
        yield "printed" if game.printed else "face"


def _on_card(game: KonitoState, action: Action) -> None:
    face = next((face for face in game.deal.faces if str(face.number) == action.value), None)
    if face is None:
        game.tell("refused", reason="no_such_card")
    elif game.play and face == game.play.face:
        game.tell("card_taken", number=face.number)
    elif face not in game.pile:
        game.tell("refused", reason="card_played")
    elif face not in game.playable():
        game.tell("refused", reason="wrong_colour", level=game.turn.level)
    else:
        if game.play:
            # The referee had mistaken the face.
            game.pile += (game.play.face,)
        _recognise(game, face)


def _recognise(game: KonitoState, face: Face) -> None:
    take(game, face)
    game.tell("card_taken", number=face.number)


def _on_opened(game: KonitoState, action: Action) -> None:
    if game.phase == "turn" and game.play is None and game.printed and game.in_time(action):
        for face in game.playable():
            if action.target == game.play_of(face).target(0):
                _recognise(game, face)
                break
    if aimed := aim(game, action):
        play, index = aimed
        game.play = replace(play, last_opened=index, tried=play.tried or index == 0)


def _on_guess(game: KonitoState, action: Action) -> None:
    allowed = game.turn.rule("guesses")
    if not allowed or not (aimed := aim(game, action)):
        return
    play, index = aimed
    if play.hows[index]:
        return
    game.play = play = replace(play, wrong_guesses=(*play.wrong_guesses, index))
    if play.wrong_guesses.count(index) >= int(allowed):
        game.tell("missed")
        put_down(game, play, "missed")
    else:
        game.tell("wrong_guess")


def _on_foul(game: KonitoState, action: Action) -> None:
    if aimed := aim(game, action):
        play, _ = aimed
        game.clear_suspicions(play.id)
        game.tell("foul", player=game.turn.reader, reason=breach(action), how=action.how)
        put_down(game, play, "foul")


def _on_suspect(game: KonitoState, action: Action) -> None:
    if aimed := aim(game, action):
        play, index = aimed
        ending, reason = play.face.expressions[index].ending, breach(action)
        game.suspect(Suspicion(play.id, game.turn.reader, ending, reason, action.since, action.at))


def _on_pass(game: KonitoState, action: Action) -> None:
    if game.turn.rule("no_pass") is not None or not (aimed := aim(game, action)):
        return
    play, _ = aimed
    waited = action.at - play.shown_at >= game.options.pass_after_seconds
    if play.tried or waited or _is_deaf(game):
        game.tell("passed")
        put_down(game, play, "passed")
    else:
        # The opening may just have been missed, so asking again is enough.
        game.play = replace(play, tried=True)
        game.tell("try_first")


_HANDLERS = {
    "card": _on_card,
    "opened": _on_opened,
    "found": find,
    "guess": _on_guess,
    "foul": _on_foul,
    "suspect": _on_suspect,
    "pass": _on_pass,
}


def _is_deaf(game: KonitoState) -> bool:
    return game.turn.rule("unheard") is not None


def _banned(game: KonitoState, face: Face) -> tuple[str, ...]:
    """The words that the challenge denies the reader, but for those printed on the face."""
    if not (banned := game.turn.rule("ban")):
        return ()
    language = game.setup.language
    printed = {word for row in face.expressions for word in words(f"{row.opening} {row.ending}", language)}
    return tuple(word for word in banned.split("|") if not printed.issuperset(words(word, language)))


def _target(play: Play, index: int) -> Target:
    row, found, lines = play.face.expressions[index], bool(play.hows[index]), (play.saying(index),)
    return Target(
        play.target(index), row.marked or row.ending, row.also, row.opening, row.forbidden, found, lines=lines
    )

"""A player reads from the box. A card is unknown until one that was typed is recognised, or named."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.decks.cards import identity
from assistant.games.konito.box_card import BoxCard, line_named, line_target
from assistant.games.konito.cards import FACE_SIZES, Expression, Face
from assistant.games.konito.player_reads import PlayerReads
from assistant.games.konito.playing_faces import aim, draw, find, put_down
from assistant.games.konito.records import Play
from assistant.games.konito.state import KonitoState
from assistant.rules.actions import Action, Choice
from assistant.rules.listening import Listening
from assistant.rules.rules import Suspicion, breach
from assistant.rules.views import CardLine


class BoxReads(PlayerReads):
    def rule(self, game: KonitoState, action: Action) -> None:
        play = game.play
        if play is None:
            return
        line = ("", "") if action.name == "answer" else line_named(action.target, play.id)
        if line:
            if game.in_time(action) and action.name in _ON_A_LINE:
                _ON_A_LINE[action.name](game, play, CardLine(*line, action.how), action)
        elif action.name == "card":
            _on_card(game, play, action)
        elif action.name == "found" and action.target in ("", play.id):
            if aim(game, action):
                put_down(game, play, "won")
        elif action.name == "pass":
            # Its first expression may well have been tried, and not recognised.
            if aim(game, action):
                game.tell("passed")
                put_down(game, play, "passed")
        elif play.hows or action.name == "foul":
            super().rule(game, action)

    def choices(self, game: KonitoState) -> Iterator[Choice]:
        reader = (game.turn.reader,)
        if play := game.play:
            yield Choice(Action("found", target=play.id), seats=reader, wording="card_won", advances=True)
            yield Choice(
                Action("answer", target=line_target(play.id)), seats=reader, wording="found", advances=True
            )
            yield Choice(Action("pass", target=play.id), seats=reader)
            yield Choice(Action("foul", target=play.id))
            if game.deal.faces and not any(play.hows):
                yield Choice(Action("card"), takes="number", seats=reader)

    def listening(self, game: KonitoState) -> Listening:
        play, own = game.play, game.deal.packed
        if game.phase != "turn":
            return Listening(unseen=BoxCard(own, count=len(game.played[-1].won) if game.played else None))
        if play is None:
            return Listening()
        found = [line for one in (*game.turn.plays, play) for line in one.lines() if line.how]
        played = tuple(Expression("easy", line.opening, line.answer) for line in found)
        count = len(play.heard) + sum(map(bool, play.hows))
        card = BoxCard(own, play.id, count, play.face.expressions, played, play.face.level)
        return replace(super().listening(game), unseen=card)

    def tips(self, game: KonitoState) -> Iterator[str]:
        yield "box_card"

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield from ("box" if part == "face" else part for part in super().rule_parts(game))


def _found(game: KonitoState, play: Play, line: CardLine, action: Action) -> None:
    if play.hows and not line.answer:
        find(game, replace(action, target=play.id))
        return
    if play.hows:
        # This saying is on another card, so the reader has put that one down.
        game.turn = replace(game.turn, plays=(*game.turn.plays, replace(play, outcome="passed")))
        draw(game)
        assert game.play
        play = game.play
    said = identity(Expression("easy", line.opening, line.answer)).replace(" |", "")
    for face in game.playable() if line.answer else ():
        for index, row in enumerate(face.expressions):
            if identity(row).replace(" |", "") == said:
                find(game, replace(action, target=_taken_up(game, play, face, index).target(index)))
                return
    game.play = play = replace(play, heard=(*play.heard, line))
    game.noted += action.value == "noted"
    last = len(play.heard) == FACE_SIZES[play.face.level]
    game.tell("found", answer=line.answer, how=action.how, last=last)
    if last:
        put_down(game, play, "won")


def _suspected(game: KonitoState, play: Play, line: CardLine, action: Action) -> None:
    game.suspect(Suspicion(play.id, game.turn.reader, line.answer, breach(action), action.since, action.at))


_ON_A_LINE = {"found": _found, "answer": _found, "suspect": _suspected}


def _taken_up(game: KonitoState, unknown: Play, face: Face, reached: int) -> Play:
    """It is still the same card in hand. What was found on it unnamed was its first lines."""
    hows = [line.how for line in unknown.heard if not line.answer][:reached]
    game.pile = tuple(other for other in game.pile if other is not face)
    game.play = replace(
        unknown, face=face, hows=(*hows, *[""] * (len(face.expressions) - len(hows))), heard=()
    )
    return game.play


def _on_card(game: KonitoState, play: Play, action: Action) -> None:
    face = next((face for face in game.deal.faces if str(face.number) == action.value), None)
    if face and face != play.face and face not in game.playable():
        reason = "wrong_colour" if face in game.pile else "card_played"
        game.tell("refused", reason=reason, level=game.turn.level)
        return
    if play.hows and face != play.face:
        # The table had mistaken the number.
        game.pile += (play.face,)
        draw(game)
        assert game.play
        play = game.play
    if face and not play.hows:
        _taken_up(game, play, face, len(face.expressions) - 1)
    game.tell("card_taken" if face else "card_untyped", number=action.value)

"""Inside a Konito turn, whoever reads: faces are drawn, found and put down."""

from dataclasses import replace

from assistant.games.konito.cards import Face
from assistant.games.konito.records import Play
from assistant.games.konito.state import KonitoState
from assistant.games.konito.turn_end import end_turn
from assistant.rules.actions import Action


def draw(game: KonitoState) -> None:
    if game.setup.box:
        take(game, Face(0, game.turn.level or "easy", ()))
    elif (face := next(game.playable(), None)) is None:
        game.suspend_clock()
        game.enter("empty")
    elif not game.printed:
        take(game, face)


def take(game: KonitoState, face: Face) -> None:
    game.play = game.play_of(face)
    game.drawn += 1
    game.pile = tuple(other for other in game.pile if other.number != face.number)
    game.parts.reader.took_face(game)


def put_down(game: KonitoState, play: Play, outcome: str) -> None:
    game.turn = replace(game.turn, plays=(*game.turn.plays, replace(game.timed(play), outcome=outcome)))
    game.play = None
    if outcome == "won":
        game.rescore("face", "point")
        if game.parts.goal.reached(game):
            end_turn(game)
    if game.phase == "turn" and game.clock and not game.clock.rung:
        draw(game)


def reshuffle(game: KonitoState, action: Action) -> None:
    unplayed = {face.number for face in game.pile}
    played = [
        face
        for face in game.deal.faces
        if face.number not in unplayed and (game.setup.in_order or face.level == game.turn.level)
    ]
    game.lot(f"reshuffle {game.drawn}").shuffle(played)
    fresh_in_mind = {play.face.number for play in game.turn.plays}
    game.pile += tuple(sorted(played, key=lambda face: face.number in fresh_in_mind))
    game.phase = "turn"
    game.tell("reshuffled")
    game.continue_clock()
    draw(game)


def aim(game: KonitoState, action: Action) -> tuple[Play, int] | None:
    """The face and expression that a ruling is about, unless it is too late for it."""
    play = game.play
    if play is None or not game.in_time(action) or (not action.target and action.at < play.shown_at):
        return None
    index = play.aimed_at(action.target)
    return None if index is None else (play, index)


def find(game: KonitoState, action: Action) -> None:
    if not (aimed := aim(game, action)):
        return
    play, index = aimed
    if play.hows[index]:
        return
    hows = (*play.hows[:index], action.how, *play.hows[index + 1 :])
    game.play = play = replace(play, hows=hows, tried=play.tried or index == 0)
    game.tell("found", answer=play.face.expressions[index].ending, how=action.how, last=all(hows))
    if action.how != "heard":
        # The caption shows an ending that perhaps nobody has said.
        game.disclose([play.saying(index)])
    if all(hows):
        put_down(game, play, "won")

"""The end of a Konito turn."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from assistant.games.konito.records import Turn, won_cards
from assistant.games.konito.state import KonitoState
from assistant.rules.actions import Value


def close_turn(game: KonitoState) -> Turn:
    game.parts.goal.closing_turn(game)
    turn = replace(game.turn, plays=(*game.turn.plays, game.timed(game.play))) if game.play else game.turn
    game.played += (replace(turn, held_before=won_cards(game.played, turn.side)),)
    # The recap shows each face whole.
    game.disclose(play.saying(index) for play in turn.plays for index in range(len(play.hows)))
    game.turn, game.play = Turn(turn.side), None
    return turn


def end_turn(game: KonitoState) -> None:
    turn = close_turn(game)
    plays = game.last_plays()
    assumed: tuple[Value, ...] = tuple(
        {"card": number, "answer": line.answer}
        for number, play in plays
        for line in play.lines()
        if play.outcome == "won" and line.how == "assumed"
    )
    final = game.is_over
    fields: Mapping[str, Value] = {
        "game": "konito",
        "side": game.side(turn.side).public,
        "reader": turn.reader,
        "won": len(turn.won),
        "cards": tuple({"number": number, "outcome": play.outcome} for number, play in plays),
        "assumed": assumed,
        # In the quiz, they have been given already.
        "lines": tuple(line.public for _, play in plays for line in game.missed(play) if turn.reader),
        "highlight": game.highlight(len(game.played) - 1),
        "scores": game.scores,
        "final": final,
        "mid_round": len(game.played) > 1 and len(game.played) % len(game.sides) > 0,
        "tips": tuple(_tips(game, bool(plays), final)),
    }
    game.tell("turn_over", **{**fields, **game.parts.goal.standing(game, turn)})
    game.review()


def _tips(game: KonitoState, played: bool, final: bool) -> Iterator[str]:
    if game.noted:
        yield "keep_heard_last" if final else "keep_heard"
    if game.setup.box:
        yield "recount"
    elif played and not final:
        yield "recap"

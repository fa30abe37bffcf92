"""The recap of a Konito turn, and its corrections."""

import math
from collections.abc import Iterator
from dataclasses import replace

from assistant.games.konito.next_turn import may_challenge, pawn_after
from assistant.games.konito.records import Play
from assistant.games.konito.state import KonitoState
from assistant.rules.actions import Action, Choice
from assistant.rules.rules import Suspicion
from assistant.rules.views import RecapItem


def between_turns(game: KonitoState) -> bool:
    return game.phase not in ("turn", "empty")


def recap(game: KonitoState) -> tuple[RecapItem, ...]:
    return tuple(
        RecapItem(
            number,
            play.outcome,
            game.played[-1].reader,
            play.lines(),
            corrections=_remedy(game, number, play),
            missed=game.missed(play),
            sets_next=_sets_next(game, play),
        )
        for number, play in game.last_plays()
        if between_turns(game)
    )


def _sets_next(game: KonitoState, play: Play) -> tuple[str, bool] | None:
    turn = game.played[-1]
    if game.phase == "over" or not game.parts.pawns or turn.won[-1:] != (play,):
        return None
    level, symbol = pawn_after(game, turn)
    return (level, bool(symbol) and may_challenge(game)) if level else None


def correction_choices(game: KonitoState) -> Iterator[Choice]:
    for number, play in game.last_plays():
        yield from _remedy(game, number, play)


def _remedy(game: KonitoState, number: int, play: Play) -> tuple[Choice, ...]:
    if not between_turns(game) or game.phase == "review":
        return ()
    name = "withdraw" if play.outcome == "won" else "award"
    return (Choice(Action(name, target=play.id, value=str(number)), "correct"),)


def uphold(game: KonitoState, suspicion: Suspicion) -> None:
    _rule_again(game, suspicion.card, "foul")


def correct(game: KonitoState, action: Action) -> None:
    card = action.target or next(
        choice.action.target
        for choice in correction_choices(game)
        if (choice.action.name, choice.action.value) == (action.name, action.value)
    )
    _rule_again(game, card, "won" if action.name == "award" else "missed")
    after_correction(game)


def after_correction(game: KonitoState) -> None:
    # With several teams, the coming turn does not depend on the one corrected.
    if game.phase == "over" or len(game.sides) == 1 or game.parts.goal.ended(game):
        game.carry_on()


def _rule_again(game: KonitoState, card: str, outcome: str) -> None:
    *earlier, last = game.played
    # A card that the table allows sets no record.
    ruled = (
        replace(play, outcome=outcome, took=math.inf, left=math.inf) if play.id == card else play
        for play in last.plays
    )
    game.played = (*earlier, replace(last, plays=tuple(ruled)))
    game.rescore("correction", "adjusted")


def discard_seen(game: KonitoState, undone: KonitoState) -> Action | None:
    shown = {play.face.number for _, play in undone.last_plays() if between_turns(undone)}
    shown -= {face.number for face in undone.pile}
    numbers = [str(face.number) for face in game.pile if face.number in shown]
    return Action("discard", game.now, value=" ".join(numbers)) if numbers else None


def on_discard(game: KonitoState, action: Action) -> None:
    numbers = set(map(int, action.value.split()))
    game.pile = tuple(face for face in game.pile if face.number not in numbers)

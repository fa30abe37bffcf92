"""Between the turns of a game from the box: the count, a challenge's length, and the sayings to keep."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.games.konito.cards import Face
from assistant.games.konito.recap import after_correction, between_turns
from assistant.games.konito.records import Play
from assistant.games.konito.state import KonitoState
from assistant.rules.actions import Action, Choice

_MOST_CARDS = 30
_LENGTHS = range(5, 301)
_SHARES = {"half": 0.5, "double": 2.0}


def choices(game: KonitoState) -> Iterator[Choice]:
    if game.phase == "ready" and game.turn.challenge:
        yield Choice(Action("length"), takes="number")
        yield from (Choice(Action("stretch", value=name), wording=f"{name}_time") for name in _SHARES)
    if game.played and between_turns(game) and game.phase != "review":
        yield Choice(Action("recount"), "correct", takes="number")
        if game.noted:
            yield Choice(Action("keep_heard"), "manage")


def on_length(game: KonitoState, action: Action) -> None:
    if action.value.isdecimal() and int(action.value) in _LENGTHS:
        _set_length(game, int(action.value))
    else:
        game.tell("refused", reason="length", least=_LENGTHS[0], most=_LENGTHS[-1])


def on_stretch(game: KonitoState, action: Action) -> None:
    _set_length(game, max(round(game.options.turn_seconds * _SHARES[action.value]), 1))


def _set_length(game: KonitoState, seconds: int) -> None:
    assert game.turn.challenge
    game.turn = replace(game.turn, challenge=replace(game.turn.challenge, effect="clock", value=str(seconds)))
    game.tell("length", seconds=seconds)


def on_recount(game: KonitoState, action: Action) -> None:
    """The cards in dispute are taken to be the last ones, so the table is asked for the pawn of any added."""
    if not action.value.isdecimal() or (count := int(action.value)) > _MOST_CARDS:
        game.tell("refused", reason="recount", most=_MOST_CARDS)
        return
    *earlier, last = game.played
    plays = [replace(play, outcome="missed") if play in last.won[count:] else play for play in last.plays]
    while sum(play.outcome == "won" for play in plays) < count:
        face = Face(0, last.level or "easy", ())
        plays.append(Play(f"{len(game.played)}+{len(plays)}", face, game.now, (), outcome="won"))
    game.tell("recounted", count=count)
    if count != len(last.won):
        game.played = (*earlier, replace(last, plays=tuple(plays)))
        game.rescore("correction", "adjusted")
        after_correction(game)


def on_keep_heard(game: KonitoState, action: Action) -> None:
    game.noted = 0
    game.tell("keep_heard")

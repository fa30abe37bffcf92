"""Between the turns of a game from the box: the count, a challenge's length, and the sayings to keep."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.games.konito.cards import Face
from assistant.games.konito.recap import after_correction, between_turns
from assistant.games.konito.records import Play
from assistant.games.konito.state import KonitoState
from assistant.rules.actions import Action, Choice, Group

_MOST_CARDS = 30
_LENGTHS = range(5, 301)
# By their wording: a turn's length, from the usual one and the number that was said.
_SPOKEN_LENGTHS: dict[str, Callable[[float, int], float]] = {
    "length": lambda usual, said: said,
    "minutes": lambda usual, said: 60 * said,
    "less_time": lambda usual, said: usual - said,
    "more_time": lambda usual, said: usual + said,
}
_SHARES = {"half_time": 0.5, "double_time": 2.0}


def choices(game: KonitoState) -> Iterator[Choice]:
    if game.phase == "ready" and game.turn.challenge:
        for way in _SPOKEN_LENGTHS:
            group: Group = "play" if way == "length" else "manage"
            yield Choice(Action("length", target=way), group, takes="number", wording=way)
        yield from (Choice(Action("length", target=way), "manage", wording=way) for way in _SHARES)
    if game.played and between_turns(game) and game.phase != "review":
        yield Choice(Action("recount"), "correct", takes="number")
        if game.noted:
            yield Choice(Action("keep_heard"), "manage")


def on_length(game: KonitoState, action: Action) -> None:
    assert game.turn.challenge
    usual, way = game.options.turn_seconds, action.target
    said = int(action.value) if action.value.isdecimal() else 0
    seconds = round(usual * _SHARES[way] if way in _SHARES else _SPOKEN_LENGTHS[way](usual, said))
    if seconds not in _LENGTHS:
        game.tell("refused", reason="length", least=_LENGTHS[0], most=_LENGTHS[-1])
        return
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

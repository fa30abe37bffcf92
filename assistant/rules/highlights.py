"""What is worth a remark after a turn, and an award after a game. All of it follows from the cards played."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from assistant.rules.actions import Value
from assistant.rules.sides import Side

_LAST_SECONDS = 3
# A comeback is from this many points behind, and after trailing for this many turns.
_COMEBACK_POINTS, _COMEBACK_TURNS = 4, 3
# A streak is told at each multiple of these.
_FINDS_IN_A_ROW, _CARDS_IN_A_ROW = 3, 5
# Early in a game, nearly everything would be a record.
_TURNS_BEFORE_A_RECORD = 3
_MOST_AWARDS = 3


@dataclass(frozen=True)
class PlayedCard:
    """A card or a sign, which `holder` read or drew for `side`. `outcome` is as in a recap.

    If it was won against the clock, it `took` so many seconds, with so many `left`.
    """

    turn: int
    side: int
    holder: str
    outcome: str
    finders: tuple[str, ...] = ()
    took: float = math.inf
    left: float = math.inf


def highlight(cards: Sequence[PlayedCard], sides: Sequence[Side], turn: int) -> Mapping[str, Value]:
    """The one most striking thing about that turn, by its `name`. Often there is none."""
    return next(_highlights(cards, sides, turn), {})


def _highlights(cards: Sequence[PlayedCard], sides: Sequence[Side], turn: int) -> Iterator[dict[str, Value]]:
    won = [card for card in cards if card.outcome == "won"]
    latest, earlier = [card for card in won if card.turn == turn], [card for card in won if card.turn < turn]
    if not latest:
        return
    if side := _came_back(sides):
        yield {"name": "comeback", "side": side.public}
    if latest[-1].left <= _LAST_SECONDS:
        yield {"name": "last_second"}
    if earlier and turn >= _TURNS_BEFORE_A_RECORD:
        if len(latest) > max(Counter(card.turn for card in earlier).values()):
            yield {"name": "most_cards"}
        seconds = min(card.took for card in latest)
        if seconds + 1 <= min(card.took for card in earlier) < math.inf:
            yield {"name": "quickest", "seconds": max(seconds, 1)}
    yield from _streak(cards, latest[-1])


def _came_back(sides: Sequence[Side]) -> Side | None:
    """The side that has just taken the lead, if it was long and far behind."""
    first, *others = sorted(sides, key=lambda side: -side.score)
    if not others or others[0].score == first.score:
        return None
    scores_going_back = zip(*(reversed(side.history) for side in (first, *others)), strict=False)
    behind = list(takewhile(lambda gap: gap > 0, (max(rest) - own for own, *rest in scores_going_back)))
    return first if len(behind) >= _COMEBACK_TURNS and max(behind) >= _COMEBACK_POINTS else None


def _streak(cards: Sequence[PlayedCard], last: PlayedCard) -> Iterator[dict[str, Value]]:
    """A finder's, where finders are named, and else a side's. Neither their own sign nor the bell ends it."""
    if last.finders:
        player, name, step = last.finders[0], "finds_in_a_row", _FINDS_IN_A_ROW
        chances = [(card, player in card.finders) for card in cards if card.holder != player]
    else:
        player, name, step = "", "cards_in_a_row", _CARDS_IN_A_ROW
        own = (card for card in cards if card.side == last.side and card.outcome != "unfinished")
        chances = [(card, card.outcome == "won") for card in own]
    run = [card for card, _ in takewhile(lambda chance: chance[1], reversed(chances))]
    if len(run) // step > sum(card.turn < last.turn for card in run) // step:
        yield {"name": name, "count": len(run), "player": player}


def awards(cards: Sequence[PlayedCard]) -> tuple[Value, ...]:
    """Nobody gets two, so that they go round. One for a sign goes to its finder, or else to its drawer."""
    given: dict[str, dict[str, Value]] = {}
    for name, player, count in _candidates([card for card in cards if card.outcome == "won"]):
        if name not in given and all(award["player"] != player for award in given.values()):
            given[name] = {"name": name, "player": player, "count": count}
    return tuple(given.values())[:_MOST_AWARDS]


def _candidates(won: Sequence[PlayedCard]) -> Iterator[tuple[str, str, int]]:
    finds = Counter(player for card in won for player in card.finders)
    clues = Counter(card.holder for card in won if card.holder)
    for name, counts in (("finds", finds), ("clues", clues)):
        (player, best), (_, second), *_ = *counts.most_common(2), ("", 1), ("", 1)
        if best > second:
            yield name, player, best
    if timed := [card for card in won if card.took < math.inf]:
        quickest, closest = min(timed, key=lambda card: card.took), min(timed, key=lambda card: card.left)
        for player in (*quickest.finders, quickest.holder):
            yield "quickest", player, max(math.ceil(quickest.took), 1)
        for player in (*closest.finders, closest.holder) if closest.left <= _LAST_SECONDS else ():
            yield "last_second", player, max(math.ceil(closest.left), 1)

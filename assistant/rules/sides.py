"""Who plays with whom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.rules.actions import Value
from assistant.rules.setup import Setup, those_named


@dataclass(frozen=True)
class Side:
    """Those who share a score. `history` holds their score at the start of each turn.

    `bonus` is the part of it that the table gave of its own accord.
    """

    id: int
    players: tuple[str, ...]
    team: int = 0
    score: int = 0
    history: tuple[int, ...] = ()
    bonus: int = 0

    @property
    def public(self) -> Mapping[str, Value]:
        """The side as effects name it."""
        return {"id": self.id, "team": self.team, "players": self.players, "score": self.score}


def teams(setup: Setup, spread: Sequence[str] = ()) -> tuple[Side, ...]:
    """Those given, or else the players dealt out in turn."""
    groups = setup.teams or _evenly(_dealt(setup.players, setup.team_count), setup.players, spread)
    return tuple(Side(index, group, index + 1) for index, group in enumerate(groups))


def duos(setup: Setup, score: int, spread: Sequence[str] = ()) -> tuple[Side, ...]:
    """Those given, or else neighbours."""
    players = setup.players
    pairs = [players[index : index + 2] for index in range(0, len(players) - 1, 2)]
    pairs[-1] += players[2 * len(pairs) :]
    groups = setup.teams or _evenly(pairs, players, spread)
    return tuple(Side(index, group, score=score) for index, group in enumerate(groups))


def _dealt(players: Sequence[str], count: int) -> list[tuple[str, ...]]:
    return [tuple(players[index::count]) for index in range(count)]


def _evenly(
    groups: list[tuple[str, ...]], players: Sequence[str], spread: Sequence[str]
) -> list[tuple[str, ...]]:
    """The groups, dealt again if those named in `spread` fill one of them or are bunched."""
    counts = [len(those_named(group, spread)) for group in groups]
    if max(counts) - min(counts) < 2 and all(those_named(group, spread) != group for group in groups):
        return groups
    return _dealt(sorted(players, key=those_named(players, spread).__contains__), len(groups))

"""Who plays with whom."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.rules.actions import Value
from assistant.rules.setup import Setup


@dataclass(frozen=True)
class Side:
    """Those who share a score. `history` holds their score at the start of each turn."""

    id: int
    players: tuple[str, ...]
    team: int = 0
    score: int = 0
    history: tuple[int, ...] = ()

    @property
    def public(self) -> Mapping[str, Value]:
        """The side as effects name it."""
        return {"id": self.id, "team": self.team, "players": self.players, "score": self.score}


def two_teams(setup: Setup, score: int = 0) -> tuple[Side, ...]:
    """Those given, or else every other player."""
    groups = setup.teams or (setup.players[::2], setup.players[1::2])
    return tuple(Side(index, group, index + 1, score) for index, group in enumerate(groups))


def duos(setup: Setup, score: int) -> tuple[Side, ...]:
    players = setup.players
    pairs = [players[index : index + 2] for index in range(0, len(players) - 1, 2)]
    pairs[-1] += players[2 * len(pairs) :]
    return tuple(Side(index, group, score=score) for index, group in enumerate(setup.teams or pairs))

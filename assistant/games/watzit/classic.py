"""Watzit with one sign a turn, where it matters who finds it."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.games.watzit.prompts import Watzit
from assistant.games.watzit.signs import Awards, Goal, Sign
from assistant.rules.sides import Side


@dataclass
class Classic(Watzit):
    """Each for themselves."""

    def make_sides(self) -> tuple[Side, ...]:
        points = self.options.starting_points
        return tuple(Side(index, (name,), score=points) for index, name in enumerate(self.setup.players))

    def rivals(self, sign: Sign) -> list[Side]:
        if sign.tie_break:
            return [side for side in self.sides if side.id in self.finalists]
        return [side for side in self.sides if side.id != sign.side]

    def guessers(self, sign: Sign) -> tuple[str, ...]:
        return tuple(player for side in self.rivals(sign) for player in side.players)

    def peers(self, player: str) -> tuple[str, ...]:
        return self.players

    def awards(self, goal: Goal, finders: tuple[str, ...]) -> Awards:
        sides = dict.fromkeys(self.side_of(finder).id for finder in finders)
        each = self.worth(goal, self.options.shared_points if len(sides) > 1 else self.options.finder_points)
        drawer = self.worth(goal, self.options.drawer_points)
        return (goal.sign.side, drawer), *((side, each) for side in sides)

    def tie_break_drawers(self) -> tuple[str, ...]:
        others = self.willing(side.players[0] for side in self.sides if side.id not in self.finalists)
        return (others[self.serial % len(others)],) if others else ()

    def tie_break_leaders(self, found: list[Sign]) -> tuple[int, ...]:
        return tuple({self.side_of(finder).id: None for finder in found[0].finders}) or self.finalists

    def seat(self, player: str) -> None:
        self.serial += 1
        side = Side(len(self.setup.players) + self.serial, (player,), history=(0,) * self.turns_played)
        self.sides += (side,)
        self.tell("joined", player=player, team=0, players=())
        self.add_points(side.id, self.options.starting_points, "joined", "adjusted")

    def mode_rules(self) -> Iterator[str]:
        yield from ("classic", "most_points")

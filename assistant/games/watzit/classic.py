"""The modes of Watzit with one sign a turn, where it matters who finds it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.games.watzit.prompts import Watzit
from assistant.games.watzit.signs import Awards, Goal, Sign
from assistant.rules.actions import Action, Choice, Effect
from assistant.rules.sides import Side, duos

_TRIO = 3


@dataclass
class Classic(Watzit):
    """Each for themselves."""

    def make_sides(self) -> tuple[Side, ...]:
        points = self.options.starting_points
        return tuple(Side(index, (name,), score=points) for index, name in enumerate(self.setup.players))

    def _rivals(self, sign: Sign) -> list[Side]:
        if sign.tie_break:
            return [side for side in self.sides if side.id in self.finalists]
        return [side for side in self.sides if side.id != sign.side]

    def guessers(self, sign: Sign) -> tuple[str, ...]:
        # In a duo the first player draws, and the other speaks.
        return tuple(player for side in self._rivals(sign) for player in side.players[1:] or side.players)

    def awards(self, goal: Goal, finders: tuple[str, ...]) -> Awards:
        sides = dict.fromkeys(self.side_of(finder).id for finder in finders)
        each = self.worth(goal, self.options.shared_points if len(sides) > 1 else self.options.finder_points)
        drawer = self.worth(goal, self.options.drawer_points)
        return (goal.sign.side, drawer), *((side, each) for side in sides)

    def tie_break_drawers(self) -> tuple[str, ...]:
        others = [side for side in self.sides if side.id not in self.finalists]
        return others[self.serial % len(others)].players[:1] if others else ()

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


@dataclass
class Duos(Classic):
    """Each pair shares a slate and a score. The first of its players draws."""

    def make_sides(self) -> tuple[Side, ...]:
        return duos(self.setup, self.options.starting_points)

    def drawers(self) -> tuple[str, ...]:
        return tuple(side.players[0] for side in self.sides)

    def holders(self, drawer: str) -> tuple[str, ...]:
        return self.side_of(drawer).players

    def admit(self, player: str) -> None:
        if all(len(side.players) >= _TRIO for side in self.sides):
            super().admit(player)
        else:
            # A newcomer who shares a slate needs no cards.
            Watzit.seat(self, player)

    def dismiss(self, player: str) -> None:
        drawer, *partners = self.side_of(player).players
        if player == drawer and partners:
            self._hand_over(drawer, partners[0])
        super().dismiss(player)

    def _hand_over(self, drawer: str, heir: str) -> None:
        self.hands = tuple(
            replace(hand, drawer=heir) if hand.drawer == drawer else hand for hand in self.hands
        )
        self.queue = tuple(
            replace(sign, drawer=heir) if sign.drawer == drawer else sign for sign in self.queue
        )

    def prompt(self) -> Effect:
        prompt = super().prompt()
        first = self.sides[0].players
        if self.phase == "prepare" and self.round and not self.finalists and len(first) > 1:
            return replace(prompt, fields={**prompt.fields, "player": first[1], "tips": ("swap",)})
        return prompt

    def choices(self) -> Iterator[Choice]:
        yield from super().choices()
        if self.phase == "prepare":
            for hand in self.hands:
                duo = self.holders(hand.drawer)
                for speaker in duo[1:]:
                    yield Choice(Action("swap", players=(speaker,)), "manage", seats=duo)

    def on_swap(self, action: Action) -> None:
        heir = action.players[0]
        side = self.side_of(heir)
        self._hand_over(side.players[0], heir)
        self.update_side(replace(side, players=tuple(sorted(side.players, key=lambda name: name != heir))))
        self.tell("swapped", player=heir)

    def mode_rules(self) -> Iterator[str]:
        yield from ("classic", "duos", "most_points")

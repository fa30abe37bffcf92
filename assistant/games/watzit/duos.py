"""Watzit for pairs, who share a slate and a score. The first of a pair draws, and the other speaks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.games.watzit.classic import Classic
from assistant.games.watzit.prompts import Watzit
from assistant.games.watzit.signs import Sign
from assistant.rules.actions import Action, Choice, Effect
from assistant.rules.sides import Side, duos

_TRIO = 3
_TWO_DUOS = 4


@dataclass
class Duos(Classic):
    """`insiders` are the (player, side) where a player has moved from that side, and so knows its cards."""

    insiders: frozenset[tuple[str, int]] = frozenset()

    def make_sides(self) -> tuple[Side, ...]:
        return duos(self.setup, self.options.starting_points, spread=self.options.non_drawers)

    def headcounts(self) -> range:
        allowed = super().headcounts()
        return range(_TWO_DUOS, allowed.stop) if self.setup.revision > 1 else allowed

    def drawers(self) -> tuple[str, ...]:
        return tuple(side.players[0] for side in self.sides)

    def holders(self, drawer: str) -> tuple[str, ...]:
        return self.side_of(drawer).players

    def peers(self, player: str) -> tuple[str, ...]:
        return self.side_of(player).players

    def guessers(self, sign: Sign) -> tuple[str, ...]:
        def speakers(side: Side) -> list[str]:
            fair = [one for one in side.players if sign.tie_break or (one, sign.side) not in self.insiders]
            return [one for one in fair if one != side.players[0]] or fair

        return tuple(player for side in self.rivals(sign) for player in speakers(side))

    def admit(self, player: str) -> None:
        if all(len(side.players) >= _TRIO for side in self.sides):
            super().admit(player)
        else:
            # A newcomer who shares a slate needs no cards.
            Watzit.seat(self, player)
            if self.willing(self.drawers()) != self.drawers():
                self.reseated()

    def dismiss(self, player: str) -> None:
        drawer, *partners = self.side_of(player).players
        if player == drawer and partners:
            self._give_slate(partners[0])
        super().dismiss(player)

    def reseated(self) -> None:
        while self.setup.revision > 1 and (alone := [side for side in self.sides if not side.players[1:]]):
            self._regroup(alone[0])
        for side in self.sides:
            self._give_slate(self.willing(side.players)[0])
        super().reseated()

    def _regroup(self, alone: Side) -> None:
        """A trio lends its third player. With no trio, the duo with the nearest score becomes one."""
        others = [side for side in self.sides if side is not alone]
        if trio := next((side for side in others if len(side.players) >= _TRIO), None):
            self.move(trio.players[-1], alone.id)
            self.insiders |= {(trio.players[-1], trio.id)}
            self.tell("insider", player=trio.players[-1], players=trio.players[:-1])
        else:
            self.move(alone.players[0], min(others, key=lambda side: abs(side.score - alone.score)).id)
            self.sides = tuple(side for side in self.sides if side.players)

    def _give_slate(self, heir: str) -> None:
        side = self.side_of(heir)
        drawer = side.players[0]
        self.hands = tuple(
            replace(hand, drawer=heir) if hand.drawer == drawer else hand for hand in self.hands
        )
        self.queue = tuple(
            replace(sign, drawer=heir) if sign.drawer == drawer else sign for sign in self.queue
        )
        self.update_side(replace(side, players=tuple(sorted(side.players, key=lambda name: name != heir))))

    def _heirs(self) -> list[tuple[str, ...]]:
        """For each slate in play that could change hands, those who could take it."""
        return [heirs for hand in self.hands if (heirs := self.willing(self.holders(hand.drawer)[1:]))]

    def prompt(self) -> Effect:
        prompt = super().prompt()
        if self.phase == "prepare" and self.round and not self.finalists and (heirs := self._heirs()):
            return replace(prompt, fields={**prompt.fields, "player": heirs[0][0], "tips": ("swap",)})
        return prompt

    def line_up(self) -> Effect:
        line_up = super().line_up()
        return replace(line_up, fields={**line_up.fields, "holders": self.drawers()})

    def choices(self) -> Iterator[Choice]:
        yield from super().choices()
        if self.phase == "prepare" and (heirs := self._heirs()):
            yield Choice(Action("swap_all"), "manage")
            for heir in (heir for each in heirs for heir in each):
                yield Choice(Action("swap", players=(heir,)), "manage", seats=self.holders(heir))

    def on_swap(self, action: Action) -> None:
        self._give_slate(action.players[0])
        self.tell("swapped", player=action.players[0])

    def on_swap_all(self, action: Action) -> None:
        # The last has waited longest, so each player of a trio gets a turn.
        heirs = tuple(each[-1] for each in self._heirs())
        for heir in heirs:
            self._give_slate(heir)
        self.tell("holders", players=heirs)

    def mode_rules(self) -> Iterator[str]:
        yield from ("classic", "duos", "most_points")

"""Between turns: people join, leave, change teams, and opt out of holding the secrets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from assistant.languages.messages import say
from assistant.rules.actions import Action, Choice, Effect
from assistant.rules.checks import SetupError, check_headcount, check_name
from assistant.rules.setup import those_named
from assistant.rules.sides import Side
from assistant.rules.state import State


@dataclass
class Seating(State):
    """`opted_out` names those who only guess. As in the settings, they need not be playing."""

    opted_out: tuple[str, ...] = ()

    def headcounts(self) -> range:
        """How many may be playing once the game has begun."""
        mode = self.setup.mode_rules
        return range(mode.fewest(teams=2 if self.sides[0].team else 0), mode.players.stop)

    def peers(self, player: str) -> tuple[str, ...]:
        """Those among whom somebody must hold a secret, this player included."""
        return self.side_of(player).players

    def reseated(self) -> None:
        """Bring what comes next into line with the sides, and with who has opted out."""

    def admit(self, player: str) -> None:
        self.seat(player)

    def dismiss(self, player: str) -> None:
        self.unseat(player)
        self.reseated()

    def take_seats(self, sides: tuple[Side, ...], opted_out: tuple[str, ...] = ()) -> None:
        self.sides, self.opted_out = sides, opted_out
        if stuck := self.willing(those_named(self.players, opted_out)):
            raise SetupError(
                *say.fault("setup.no_clues", players=", ".join(self.peers(stuck[0]))), "last_one"
            )

    def willing(self, players: Iterable[str]) -> tuple[str, ...]:
        """Those who hold secrets. Where all who remain of a side have opted out, they must after all."""
        out = set(those_named(self.players, self.opted_out)) if self.opted_out else set()
        return tuple(one for one in players if one not in out or out.issuperset(self.peers(one)))

    @property
    def only_guessing(self) -> tuple[str, ...]:
        willing = self.willing(self.players)
        return tuple(player for player in self.players if player not in willing)

    def tell_who_only_guesses(self) -> None:
        if players := self.only_guessing:
            self.tell("only_guessing", players=players, count=len(players))

    def line_up(self) -> Effect:
        return self.effect("line_up", sides=self.scores, only_guessing=self.only_guessing)

    def seating_choices(self) -> Iterator[Choice]:
        yield Choice(Action("join"), "manage", takes="name")
        for player in self.players:
            yield Choice(Action("leave", players=(player,)), "manage", seats=(player,))
        for side in self.sides:
            others = [other for other in self.sides if other.team and other is not side]
            for other in others:
                wording = "" if other is min(others, key=lambda one: len(one.players)) else "join_team"
                for player in side.players:
                    action = Action("change_team", players=(player,), value=str(other.team))
                    yield Choice(action, "manage", seats=(player,), wording=wording)
        yield Choice(Action("finish"), "manage")

    def opting_choices(self, role: str) -> Iterator[Choice]:
        """`role` is the game's word for holding a secret, and names their wording."""
        out = self.only_guessing
        for player in self.players:
            name = "opt_in" if player in out else "opt_out"
            yield Choice(Action(name, players=(player,)), "manage", seats=(player,), wording=f"{name}_{role}")

    def on_join(self, action: Action) -> None:
        player = " ".join(action.players[0].split())
        try:
            check_headcount(self.setup, len(self.players) + 1, self.headcounts())
            check_name(player, self.players, self.setup.language)
        except SetupError as error:
            self.tell("refused", **error.refusal.fields)
        else:
            self.admit(player)

    def on_leave(self, action: Action) -> None:
        try:
            check_headcount(self.setup, len(self.players) - 1, self.headcounts())
        except SetupError as error:
            self.tell("refused", **error.refusal.fields)
        else:
            self.dismiss(action.players[0])

    def on_change_team(self, action: Action) -> None:
        """Teams may be uneven by choice. Somebody crosses the other way only if the first is too small."""
        player, former = action.players[0], self.side_of(action.players[0]).id
        wanted = next(side for side in self.sides if str(side.team) == action.value)
        self.move(player, wanted.id)
        if len(self.side(former).players) < self.setup.mode_rules.smallest_team:
            self.move(wanted.players[-1], former)
        self.reseated()

    def on_opt_out(self, action: Action) -> None:
        player = action.players[0]
        if len(self.willing(self.peers(player))) < 2:
            self.tell("refused", reason="last_one")
            return
        # Partners who were made to stand in stay in.
        standing_in = self.willing(self.peers(player))
        self._opt_in(*standing_in)
        self.opted_out += (player,)
        self.tell("only_guessing", players=(player,), count=1)
        self.reseated()

    def on_opt_in(self, action: Action) -> None:
        self._opt_in(*action.players)
        self.tell("opted_in", player=action.players[0])
        self.reseated()

    def _opt_in(self, *players: str) -> None:
        self.opted_out = tuple(name for name in self.opted_out if not those_named(players, [name]))

    def seat(self, player: str) -> None:
        """Put a newcomer with the fewest players."""
        self._add(player, min(self.sides, key=lambda side: len(side.players)))

    def move(self, player: str, side_id: int) -> None:
        self._take_out(player)
        self._add(player, self.side(side_id))

    def unseat(self, player: str) -> None:
        """Take a player out. Teams are then evened out, or made one fewer, and a side left empty goes."""
        in_teams = self.side_of(player).team
        self._take_out(player)
        self.tell("left", player=player)
        smallest, *_, largest = sorted(self.sides * 2, key=lambda side: len(side.players))
        if in_teams and len(self.players) < self.setup.mode_rules.smallest_team * len(self.sides):
            self.sides = tuple(side for side in self.sides if side is not smallest)
            self.tell("disbanded", side=smallest.public)
            for other in smallest.players:
                self.seat(other)
        elif in_teams and len(largest.players) - len(smallest.players) > 1:
            self.move(largest.players[-1], smallest.id)
        self.sides = tuple(side for side in self.sides if side.players)

    def _take_out(self, player: str) -> None:
        side = self.side_of(player)
        self.update_side(replace(side, players=tuple(name for name in side.players if name != player)))

    def _add(self, player: str, side: Side) -> None:
        self.update_side(replace(side, players=(*side.players, player)))
        partners = side.players if len(self.sides) > 1 else ()
        self.tell("joined", player=player, team=side.team, players=partners)

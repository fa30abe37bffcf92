"""The modes of Konito in which a player reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from assistant.decks.cards import Level
from assistant.games.konito.records import Turn, won_cards
from assistant.games.konito.turns import Konito
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.sides import Side


@dataclass
class Teams(Konito):
    """Two teams race to a number of faces, or play until one has enough red ones.

    `reds_reached` is the stopping turn, once it is too old to be corrected.
    """

    has_challenges: ClassVar[bool] = True
    reds_reached: int | None = None

    def reached_goal(self) -> bool:
        options = self.setup.options.konito
        if options.ending == "faces":
            return any(side.score >= options.faces_to_win for side in self.sides)
        return self._stopping_turn() is None and self._enough_reds(self.cards_held(self.turn.side))

    def ended(self) -> bool:
        if self.setup.options.konito.ending == "faces":
            return self.reached_goal()
        return self._is_reckoning() and len({len(won_cards(self.played, side)) for side in (0, 1)}) > 1

    def _enough_reds(self, cards: tuple[Level, ...]) -> bool:
        return cards.count("hard") >= self.setup.options.konito.red_faces_to_stop

    def _stopping_turn(self) -> int | None:
        """The number of the turn played in which a team first had enough red faces."""
        if self.reds_reached or not self.played:
            return self.reds_reached
        return len(self.played) if self._enough_reds(won_cards(self.played, self.played[-1].side)) else None

    def close_turn(self) -> Turn:
        self.reds_reached = self._stopping_turn()
        return super().close_turn()

    def _is_reckoning(self) -> bool:
        """Faces are counted once the reds are reached and, while tied, after one more turn each."""
        stop = self._stopping_turn()
        return stop is not None and (len(self.played) - stop) % len(self.sides) == 0

    def prepare(self, side: int) -> None:
        if self.setup.options.konito.ending == "red" and self._is_reckoning():
            self.tell("extra_turns")
        super().prepare(side)

    def standing(self, turn: Turn) -> Mapping[str, Value]:
        options = self.setup.options.konito
        if options.ending != "red" or all(play.face.level != "hard" for play in turn.won):
            return {}
        reds = won_cards(self.played, turn.side).count("hard")
        return {"reds": reds, "goal": options.red_faces_to_stop} if reds <= options.red_faces_to_stop else {}

    def rule_parts(self) -> Iterator[str]:
        yield from super().rule_parts()
        yield "pawn"
        if self.setup.options.konito.challenges:
            yield "challenge"
        yield f"{self.setup.options.konito.ending}_ending"


@dataclass
class Coop(Konito):
    """One team has a few turns to win enough faces."""

    def make_sides(self) -> tuple[Side, ...]:
        return (Side(0, self.setup.players),)

    def planned_turns(self) -> int:
        return self.setup.turns or self.setup.options.konito.coop_turns

    def winning_sides(self) -> tuple[int, ...]:
        return (0,) if self.sides[0].score >= self.setup.options.konito.coop_faces_to_win else ()

    def result(self) -> Effect:
        goal = self.setup.options.konito.coop_faces_to_win
        return self.game_over("success" if self.winners else "failure", count=self.sides[0].score, goal=goal)

    def standing(self, turn: Turn) -> Mapping[str, Value]:
        return {"goal": self.setup.options.konito.coop_faces_to_win}

    def rule_parts(self) -> Iterator[str]:
        yield from (*super().rule_parts(), "pawn", "coop")


@dataclass
class Board(Konito):
    """The score is the squares moved. The table tells each turn's colour, and who reached the finish."""

    has_challenges: ClassVar[bool] = True
    arrived: int | None = None

    def pawn_after(self, previous: Turn | None) -> tuple[Level | None, bool | None]:
        return None, None

    def winning_sides(self) -> tuple[int, ...]:
        return self.leaders() if self.arrived is None else (self.arrived,)

    def standing(self, turn: Turn) -> Mapping[str, Value]:
        return {"squares": len(turn.won), "tips": ("recap", "arrive") if turn.won else ()}

    def choices(self) -> Iterator[Choice]:
        yield from super().choices()
        if self.phase not in ("over", "review", "empty") and any(side.score for side in self.sides):
            for side in self.sides:
                yield Choice(Action("arrive", value=str(side.team)), "manage", wording=f"arrive_{side.team}")

    def on_arrive(self, action: Action) -> None:
        self.arrived = int(action.value) - 1
        self.on_finish(action)

    def rule_parts(self) -> Iterator[str]:
        yield from (*super().rule_parts(), "board")

"""The recap of a Konito turn, and its corrections."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from assistant.decks.cards import Level
from assistant.games.konito.playing_faces import PlayingFaces
from assistant.games.konito.records import Play, Turn, won_cards
from assistant.rules.actions import Action, Choice
from assistant.rules.rules import Suspicion
from assistant.rules.views import RecapItem


@dataclass
class Correcting(PlayingFaces):
    """`played` are the turns that are over."""

    played: tuple[Turn, ...] = ()

    @abstractmethod
    def corrected(self) -> None:
        """A score has changed, and maybe the next colour or the winner."""

    def rescore(self, reason: str, type_: str) -> None:
        for side in self.sides:
            self.add_points(side.id, len(self.cards_held(side.id)) - side.score, reason, type_)

    def cards_held(self, side: int) -> tuple[Level, ...]:
        """Those of the present turn included."""
        held = won_cards(self.played, side)
        return self.turn.added_to(held) if side == self.turn.side else held

    def last_plays(self) -> list[tuple[int, Play]]:
        """The last turn's cards, numbered as they came or, on paper, as they are printed."""
        plays = self.played[-1].plays if self.played else ()
        return [(play.face.number if self.printed else order, play) for order, play in enumerate(plays, 1)]

    @property
    def _between_turns(self) -> bool:
        return self.phase not in ("turn", "empty")

    def recap(self) -> tuple[RecapItem, ...]:
        return tuple(
            RecapItem(
                number, play.outcome, self.played[-1].reader, play.lines(), (), self._remedy(number, play)
            )
            for number, play in self.last_plays()
            if self._between_turns
        )

    def correction_choices(self) -> Iterator[Choice]:
        for number, play in self.last_plays():
            yield from self._remedy(number, play)

    def _remedy(self, number: int, play: Play) -> tuple[Choice, ...]:
        if not self._between_turns or self.phase == "review":
            return ()
        name = "withdraw" if play.outcome == "won" else "award"
        return (Choice(Action(name, target=play.id, value=str(number)), "correct"),)

    def uphold(self, suspicion: Suspicion) -> None:
        self._rule_again(suspicion.card, "foul")

    def on_award(self, action: Action) -> None:
        card = action.target or next(
            choice.action.target
            for choice in self.correction_choices()
            if (choice.action.name, choice.action.value) == (action.name, action.value)
        )
        self._rule_again(card, "won" if action.name == "award" else "missed")
        self.corrected()

    on_withdraw = on_award

    def _rule_again(self, card: str, outcome: str) -> None:
        *earlier, last = self.played
        plays = tuple(replace(play, outcome=outcome) if play.id == card else play for play in last.plays)
        self.played = (*earlier, replace(last, plays=plays))
        self.rescore("correction", "adjusted")

    def discard_seen(self, undone: Self) -> Action | None:
        shown = {play.face.number for _, play in undone.last_plays() if undone._between_turns}
        shown -= {face.number for face in undone.pile}
        numbers = [str(face.number) for face in self.pile if face.number in shown]
        return Action("discard", self.now, value=" ".join(numbers)) if numbers else None

    def on_discard(self, action: Action) -> None:
        numbers = set(map(int, action.value.split()))
        self.pile = tuple(face for face in self.pile if face.number not in numbers)

"""The recap of a Watzit turn, and its corrections."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.games.watzit.guessing import Guessing
from assistant.games.watzit.signs import Find, Goal, Sign, text_of
from assistant.rules.actions import Action, Choice
from assistant.rules.rules import Suspicion
from assistant.rules.views import CardLine, RecapItem


@dataclass
class Correcting(Guessing):
    @abstractmethod
    def corrected(self) -> None:
        """The scores have changed, and maybe the winner."""

    @property
    def _last_turn(self) -> tuple[Sign, ...]:
        return self.done[-1] if self.done else ()

    def recap(self) -> tuple[RecapItem, ...]:
        settled = [sign for sign in self.shown or self._last_turn if sign.outcome]
        return tuple(
            RecapItem(
                number,
                sign.outcome,
                sign.drawer,
                _lines(sign),
                sign.finders,
                self._corrections(sign),
                missed=_lines(sign) if sign.unfound else (),
            )
            for number, sign in enumerate(settled, 1)
        )

    def correction_choices(self) -> Iterator[Choice]:
        for sign in self._last_turn:
            yield from self._corrections(sign)

    def _corrections(self, sign: Sign) -> tuple[Choice, ...]:
        # A tie-break gives no points to correct: it is undone instead.
        if self.phase not in ("hands", "prepare", "ready", "empty", "over") or sign.tie_break:
            return ()
        return tuple(self.other_rulings(sign))

    def other_rulings(self, sign: Sign) -> Iterator[Choice]:
        if sign.finds:
            yield correction("withdraw", sign)
        for player in self.guessers(sign):
            yield Choice(Action("credit", target=sign.id, players=(player,)), "correct", combinable=True)
        if not self.guessers(sign) and sign.outcome != "won":
            yield correction("award", sign)

    def _corrected_sign(self, action: Action) -> Sign:
        return next(sign for sign in self._last_turn if action.value in ("", sign.drawer))

    def _replace(self, changed: Sign) -> None:
        signs = tuple(changed if sign.id == changed.id else sign for sign in self._last_turn)
        self.done = (*self.done[:-1], signs)

    def uphold(self, suspicion: Suspicion) -> None:
        sign = next(sign for sign in self._last_turn if sign.id == suspicion.card)
        # The opponents keep what they stole.
        if sign.outcome != "stolen":
            self._replace(self.rejudged(sign, (), "foul"))

    def on_withdraw(self, action: Action) -> None:
        self._replace(self.rejudged(self._corrected_sign(action), (), "missed"))
        self.corrected()

    def on_award(self, action: Action) -> None:
        sign, stealing = self._corrected_sign(action), action.name == "steal"
        awards = self.awards(Goal(sign, sign.parts, stealing), action.players)
        find = Find(sign.parts, action.players, "told", awards)
        self._replace(self.rejudged(sign, (find,), "stolen" if stealing else "won"))
        self.corrected()

    on_credit = on_steal = on_award


def correction(name: str, sign: Sign) -> Choice:
    return Choice(Action(name, target=sign.id, value=sign.drawer), "correct", wording=f"{name}_sign")


def _lines(sign: Sign) -> tuple[CardLine, ...]:
    how = "" if sign.unfound else sign.finds[-1].how
    return (CardLine("", text_of(sign.lines), how),) if sign.lines else ()

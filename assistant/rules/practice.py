"""A practice card, for no points. Each player in turn gives an answer, which shows that they are heard."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.clock import Clock
from assistant.rules.listening import Listening, Target
from assistant.rules.rules import Rules, Spotlight
from assistant.rules.views import CardLine, SecretCard

_SECONDS_TO_ANSWER = 5


@dataclass
class Practice(Rules):
    """It stands in for `game` until it is over. `hows` tells how each player's answer came, if it did."""

    game: Rules = field(kw_only=True, compare=False, repr=False)
    lines: tuple[CardLine, ...] = ()
    hows: tuple[str, ...] = ()

    def begin(self) -> None:
        self.sides = self.game.sides
        self.tell("practice", game=self.setup.game)
        self._call()

    @property
    def _line(self) -> CardLine:
        return self.lines[len(self.hows) % len(self.lines)]

    @property
    def _target(self) -> str:
        return f"practice {self.clock.started if self.clock else ''} {len(self.hows)}"

    def _call(self) -> None:
        if len(self.hows) == len(self.players):
            self.on_start(Action("start"))
            return
        self.clock = Clock(
            self.now, _SECONDS_TO_ANSWER, self.now + _SECONDS_TO_ANSWER, patient=True, silent=True
        )
        self.enter("practice")

    def on_found(self, action: Action) -> None:
        if self.clock and action.target in ("", self._target):
            self.tell("practice_found", answer=self._line.answer)
            self.hows += (action.how,)
            self._call()

    def time_out(self) -> None:
        self.tell("practice_missed")
        self.hows += ("",)
        self._call()

    def on_tick(self, action: Action) -> None:
        self.time_out()

    def on_start(self, action: Action) -> None:
        unheard = tuple(player for player, how in zip(self.players, self.hows, strict=False) if not how)
        result = (
            "unheard" if unheard else "heard" if self.hows.count("heard") == len(self.players) else "ended"
        )
        self.tell("practice_over", result=result, players=unheard)
        self.phase, self.clock = "over", None

    def prompt(self) -> Effect:
        player, opening = self.players[len(self.hows)], self._line.opening
        return self.effect("practice_call", game=self.setup.game, player=player, opening=opening)

    def choices(self) -> Iterator[Choice]:
        yield Choice(Action("found", target=self._target))
        yield Choice(Action("start"), wording="end_practice")

    def default(self) -> None:
        return None

    def listening(self) -> Listening:
        return Listening((Target(self._target, self._line.answer, opening=self._line.opening, lines=("",)),))

    def secrets(self, player: str) -> tuple[SecretCard, ...]:
        return ()

    def spotlight(self) -> Spotlight:
        player = self.players[len(self.hows)]
        return replace(self.game.spotlight(), playing=(self.side_of(player).id,), player=player, level="")

    def rulebook(self) -> Mapping[str, Value]:
        return self.game.rulebook()

"""What a screen may show, the same for every game and mode. Each view is built from named fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from assistant.rules.actions import Choice, Effect, Value

# Who has a secret: nobody, as the referee reads; one reader at a time; or each player at once.
Secrets: TypeAlias = Literal["none", "reader", "each"]


@dataclass(frozen=True)
class SideView:
    """Those who share a score. `team` is the number of a named team, else 0: the players' names stand for it.

    `history` holds the score at the start, then after each turn.
    """

    team: int
    players: tuple[str, ...]
    score: int
    history: tuple[int, ...] = ()
    playing: bool = False
    winner: bool = False


@dataclass(frozen=True)
class ClockView:
    left: float
    total: float
    running: bool
    paused: bool


@dataclass(frozen=True)
class CardLine:
    """An answer, perhaps with `**bold**` words, and the opening that leads to it, if it has one.

    `how` is "heard", "assumed" or "told" once it is found, and empty until then.
    """

    opening: str
    answer: str
    how: str = ""
    current: bool = False

    @property
    def public(self) -> Mapping[str, Value]:
        """The line as effects give it, once it is no secret."""
        return {"opening": self.opening, "answer": self.answer}


@dataclass(frozen=True)
class RecapItem:
    """A card or a sign of the last turn, with the choices that correct its ruling.

    `outcome` is "won", "stolen", "passed", "foul", "missed" or "unfinished". `player` read or drew it.
    `missed` are the lines on which people were stuck. `sets_next` is the level that it gives its side's
    next turn, and whether with a challenge.
    """

    number: int
    outcome: str
    player: str
    lines: tuple[CardLine, ...] = ()
    finders: tuple[str, ...] = ()
    corrections: tuple[Choice, ...] = ()
    missed: tuple[CardLine, ...] = ()
    sets_next: tuple[str, bool] | None = None


@dataclass(frozen=True)
class TableView:
    """What everybody may see.

    `prompt` says what is going on or being asked: `announce` words it. `player` is the reader or the
    drawer. `stage` is the turn or the round, as the game counts, out of `stages` (0 if open-ended).
    `holders` have a secret to look at now. `turn` numbers the turn being played, and is 0 between turns.
    """

    game: str
    mode: str
    phase: str
    prompt: Effect
    sides: tuple[SideView, ...]
    clock: ClockView | None = None
    player: str = ""
    stage: int = 0
    stages: int = 0
    level: str = ""
    challenge: str = ""
    recap: tuple[RecapItem, ...] = ()
    holders: tuple[str, ...] = ()
    turn: int = 0
    secrets: Secrets = "each"
    tie_break: bool = False

    @property
    def moment(self) -> tuple[object, ...]:
        """A secret on a shared screen is hidden when this changes. A reader keeps theirs until the bell."""
        return self.stage, self.player, self.phase if self.secrets == "each" else ""


@dataclass(frozen=True)
class SecretCard:
    """`kind` is the game's own word for it, and names its title in the catalogue."""

    kind: str
    lines: tuple[CardLine, ...]
    level: str = ""


@dataclass(frozen=True)
class SecretView:
    """What one player alone may see, and the buttons that are theirs to press."""

    player: str
    cards: tuple[SecretCard, ...] = ()
    choices: tuple[Choice, ...] = ()

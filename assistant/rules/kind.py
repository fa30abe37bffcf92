"""What a game must provide. `docs/architecture.md` walks through it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from assistant.decks.formats import DeckFormat
from assistant.rules.actions import Effect
from assistant.rules.views import Secrets
from assistant.settings.rules import MOST_TEAMS, Options, Section

if TYPE_CHECKING:
    from assistant.rules.rules import Rules
    from assistant.rules.setup import Setup

# It takes the announcer's `Writer`, which lies above the rules, and an effect's fields.
Sentences: TypeAlias = Callable[[Any, Mapping[str, Any]], Iterable[str]]


@dataclass(frozen=True)
class Mode:
    """`opening` gives the first state. `groups` tells how the players may be grouped, if at all.

    With a `groups_option`, they play in groups only when that option is on, or when groups are given.
    There are two teams, unless a `count_option` says how many.
    """

    players: range
    opening: "Callable[[Setup], Rules]"
    secrets: Secrets
    groups: Literal["", "teams", "duos"] = ""
    groups_option: str = ""
    count_option: str = ""

    @property
    def smallest_team(self) -> int:
        """Whoever holds a secret needs somebody to guess it."""
        return 1 if self.secrets == "none" else 2

    @property
    def most_teams(self) -> int:
        return MOST_TEAMS if self.count_option else 2

    def team_count(self, options: Options, given: int = 0) -> int:
        """0 if there are no teams."""
        if self.groups != "teams" or not (
            given or not self.groups_option or options.value(self.groups_option)
        ):
            return 0
        return given or (options.value(self.count_option) if self.count_option else 2)

    def fewest(self, teams: int) -> int:
        return max(self.players[0], self.smallest_team * teams)


@dataclass(frozen=True)
class Telling:
    """How a game's effects are told, where the catalogue's `say.<type>` is not enough.

    `sentences` take its place, and `afterwords` follow it and its tips. An effect for which `toneless`
    holds goes without its tone. `captions_only` are not spoken, and `urgent` are rendered ahead.
    """

    sentences: Mapping[str, Sentences] = field(default_factory=dict)
    afterwords: Mapping[str, Sentences] = field(default_factory=dict)
    tones: Mapping[str, str] = field(default_factory=dict)
    toneless: Callable[[Effect], bool] = lambda _: False
    captions_only: tuple[str, ...] = ()
    urgent: tuple[str, ...] = ()


@dataclass(frozen=True)
class Controls:
    """`keys` are the terminal's, by a choice's wording or action. Other choices get a number.

    The `private` actions are about a player's own cards. No phone may take those that are `host_only`.
    While an `awaited` one is on offer, no page has a button that starts.
    """

    keys: Mapping[str, str] = field(default_factory=dict)
    private: tuple[str, ...] = ()
    host_only: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()


@dataclass(frozen=True)
class SpokenOption:
    """An option that the spoken set-up can give one of these values, in these modes."""

    name: str
    values: tuple[str | int | bool, ...]
    modes: tuple[str, ...]


@dataclass(frozen=True)
class Form:
    """The options that the set-up page may change. The marks and those in `spoken` can be set by voice.

    Each of the `marks` is a tick beside a player, and names the option that lists those who have it.
    The options in `cleared` name a player, and start empty whatever the settings say.
    Those in `kept` answer somebody's need, and are written to the settings when the page changes them.
    """

    options: tuple[str, ...] = ()
    marks: Mapping[str, str] = field(default_factory=dict)
    cleared: tuple[str, ...] = ()
    spoken: tuple[SpokenOption, ...] = ()
    kept: tuple[str, ...] = ()


@dataclass(frozen=True)
class GameKind:
    """The first of the `modes` is the default. `check_deal` raises SetupError if the cards are too few.

    The folder of its `package` holds `wording/<language>/`, `page.js` and, if it has a `demo`, `demo/`.
    `demo` turns a plain set-up into the one that was recorded.
    `rulings` is the game's own part of the referee, which alone knows its type.
    """

    name: str
    package: str
    modes: Mapping[str, Mode]
    options: type[Section]
    deck: DeckFormat[Any, Any]
    check_deal: "Callable[[Setup], None]"
    telling: Telling = Telling()
    controls: Controls = Controls()
    form: Form = Form()
    demo: "Callable[[Setup], Setup] | None" = None
    rulings: object = None

    @property
    def default_mode(self) -> str:
        return next(iter(self.modes))

    def modes_for(self, count: int) -> list[str]:
        """Those that take this many players."""
        return [name for name, mode in self.modes.items() if count in mode.players]

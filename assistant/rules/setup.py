"""All that is fixed before a game starts. With the log, it is the whole game."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from assistant.decks.cards import Deal, DealT
from assistant.decks.formats import GameName, deal_fields, deal_from
from assistant.languages.language import Language
from assistant.languages.names import name_key
from assistant.rules.kind import GameKind, Mode
from assistant.rules.registry import GAMES
from assistant.settings.rules import Options


@dataclass(frozen=True)
class Setup:
    """`teams` groups the players; if it is empty, teams take every other name and duos pair neighbours.

    `turns` ends the game after that many turns, all sides together. With `box`, people use their own
    cards and `deal` is not needed. With `in_order`, cards come as dealt whatever their colour, and no
    deck is too small. An `unattended` game asks nothing: turns start at once and questions take their
    default. `revision` is that of the rules: a saved game goes on under those that it began with.
    """

    game: GameName
    mode: str
    players: tuple[str, ...]
    seed: int = 0
    language: Language = "fr"
    turns: int | None = None
    box: bool = False
    options: Options = field(default_factory=Options)
    deal: Deal = field(default_factory=Deal)
    teams: tuple[tuple[str, ...], ...] = ()
    in_order: bool = False
    unattended: bool = False
    revision: int = 2

    @property
    def kind(self) -> GameKind:
        return GAMES[self.game]

    @property
    def mode_rules(self) -> Mode:
        return self.kind.modes[self.mode]

    @property
    def team_count(self) -> int:
        """0 if there are no teams."""
        return self.mode_rules.team_count(self.options, len(self.teams))

    def dealt(self, kind: type[DealT]) -> DealT:
        """The deal as its game's own type. A game from the box may have none."""
        return self.deal if isinstance(self.deal, kind) else kind()

    def to_json(self) -> str:
        fields = _JSON.dump_python(self, mode="json", exclude={"deal"})
        return json.dumps(fields | {"deal": deal_fields(self.game, self.deal)})

    @staticmethod
    def from_json(text: str) -> "Setup":
        """Raises ValueError if `text` is not a setup."""
        fields = json.loads(text)
        setup = _JSON.validate_python({"revision": 1} | fields)
        return replace(setup, deal=deal_from(setup.game, fields.get("deal", {})))


def those_named(players: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """The players whom an option means. It may also name people who are not here today."""
    wanted = set(map(name_key, names))
    return tuple(player for player in players if name_key(player) in wanted)


_JSON = TypeAdapter(Setup)

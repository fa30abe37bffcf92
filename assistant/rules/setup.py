"""All that is fixed before a game starts. With the log, it is the whole game."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from assistant.decks.cards import Deal, GameName
from assistant.languages.language import Language
from assistant.languages.spelling import fold
from assistant.rules.options import Options

# The numbers of players that each mode takes. A game's first mode is its default.
MODES: dict[GameName, dict[str, range]] = {
    "konito": {"teams": range(4, 17), "coop": range(2, 4), "board": range(4, 17), "quiz": range(1, 17)},
    "watzit": {"classic": range(3, 9), "teams": range(4, 9), "duos": range(8, 17), "coop": range(2, 3)},
}


@dataclass(frozen=True)
class Setup:
    """`teams` groups the players; if it is empty, teams take every other name and duos pair neighbours.

    `turns` ends the game after that many turns, all sides together. With `box`, people use their own
    cards and `deal` is not needed. With `in_order`, cards come as dealt whatever their colour, and no
    deck is too small. An `unattended` game asks nothing: turns start at once and questions take their
    default.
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

    def to_json(self) -> str:
        return TypeAdapter(Setup).dump_json(self).decode()

    @staticmethod
    def from_json(text: str) -> "Setup":
        """Raises ValueError if `text` is not a setup."""
        return TypeAdapter(Setup).validate_json(text)


def those_named(players: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """The players whom an option means. It may also name people who are not here today."""
    wanted = set(map(fold, names))
    return tuple(player for player in players if fold(player) in wanted)

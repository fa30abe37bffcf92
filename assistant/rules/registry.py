"""The games that can be played. The layers below `games/` know no others than those handed to them here."""

from assistant.decks.formats import FORMATS
from assistant.rules.kind import GameKind
from assistant.settings.rules import GAME_SECTIONS

# The first is the default.
GAMES: dict[str, GameKind] = {}


def register(game: GameKind) -> None:
    """Decks and settings lie below the rules, so each is handed its own part."""
    GAMES[game.name], FORMATS[game.name], GAME_SECTIONS[game.name] = game, game.deck, game.options

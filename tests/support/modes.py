"""The numbers of players that each mode of each built-in game takes."""

from assistant.games import NAMES
from assistant.rules.registry import GAMES

MODES = {game: {name: mode.players for name, mode in GAMES[game].modes.items()} for game in NAMES}

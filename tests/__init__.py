"""As the command does, the tests hand the games to the rest before anything else."""

from assistant.games import register_games

register_games()

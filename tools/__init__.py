from assistant.games import register_games

register_games()

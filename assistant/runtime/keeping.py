"""Keep what was heard of a box's unknown cards, as text, once the table has asked for it."""

from assistant.decks.own import add_rows, heard_deck
from assistant.errors import ArbitreError
from assistant.runtime.loop import GameLoop


def keep_heard(game_loop: GameLoop) -> None:
    setup, rows = game_loop.setup, game_loop.noted
    path = heard_deck(setup.game, setup.language)
    try:
        count = add_rows(path, setup.game, setup.language, rows)
    except ArbitreError as error:
        game_loop.tell(game_loop.catalogue.text("runtime.heard_not_kept"))
        game_loop.tell(str(error), notice=True, aloud=False)
        return
    rows.clear()
    game_loop.tell(game_loop.catalogue.text("runtime.heard_kept", count=count))
    if count:
        game_loop.tell(game_loop.catalogue.text("runtime.heard_file", path=path), notice=True, aloud=False)

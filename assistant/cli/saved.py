"""`arbitre saved`: list and discard the unfinished games."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli import options
from assistant.languages.language import Language
from assistant.languages.messages import say

if TYPE_CHECKING:
    from assistant.announcer.catalogue import Catalogue

app = typer.Typer(help="List the unfinished games, or discard some. `arbitre resume N` carries on with one.")


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context, lang: options.Lang = None) -> None:
    if context.invoked_subcommand is None:
        list_games(lang)
    elif lang:
        context.fail(say("cli.options_after", command=context.invoked_subcommand))


@app.command("list")
def list_games(lang: options.Lang = None) -> None:
    """Show each one's number, game, players, score and date. The first is the one that `resume` takes."""
    from assistant.runtime.unfinished import unfinished_games

    catalogue, games = _catalogue(lang), unfinished_games()
    for game in games:
        options.show(f"{game.number:>3}. {game.title(catalogue)}\n     {game.details(catalogue)}")
        if game.fault:
            options.show(f"     {game.fault}")
    options.show(catalogue.text("saved.how_to" if games else "saved.none"))


@app.command()
def discard(
    numbers: Annotated[list[int], typer.Argument(metavar="N...", help="Their numbers in the list.")],
    lang: options.Lang = None,
) -> None:
    """Delete saved games for good. If one of the numbers is wrong, none is deleted."""
    from assistant.runtime import unfinished

    catalogue = _catalogue(lang)
    for game in [unfinished.find(number) for number in dict.fromkeys(numbers)]:
        unfinished.discard(game)
        options.show(catalogue.text("saved.discarded", number=game.number, game=game.title(catalogue)))


def _catalogue(lang: Language | None) -> "Catalogue":
    from assistant.announcer.catalogue import Catalogue
    from assistant.settings import load_settings

    return Catalogue(load_settings().overridden({"language": lang}).spoken_language)

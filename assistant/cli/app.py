"""The commands. Each imports what is heavy only when it runs, so that all of them start quickly."""

from typing import Annotated

import typer

from assistant.cli import deck, models, options, saved, service
from assistant.cli.demo import demo
from assistant.cli.doctor import doctor
from assistant.cli.handsfree import handsfree
from assistant.cli.judge import judge
from assistant.cli.play import play, resume, set_up_and_play
from assistant.cli.settings import settings
from assistant.games import register_games
from assistant.languages.messages import say

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play, resume, handsfree, demo, doctor, judge, settings):
    app.command()(command)
app.add_typer(saved.app, name="saved")
app.add_typer(deck.app, name="deck")
app.add_typer(models.app, name="models")
app.add_typer(service.app, name="service")


@app.callback(invoke_without_command=True)
def arbitre(
    context: typer.Context,
    lang: options.Lang = None,
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
    plain: options.Plain = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """An offline voice referee for party games. With no command, it sets up a game and referees it."""
    if version:
        from importlib import metadata

        print(f"arbitre {metadata.version('arbitre')}")
        raise typer.Exit
    register_games()
    if context.invoked_subcommand is None:
        set_up_and_play(lang, options.Hosting(port=port, no_browser=no_browser, plain=plain))
    elif lang or port is not None or no_browser or plain:
        context.fail(say("cli.options_after", command=context.invoked_subcommand))

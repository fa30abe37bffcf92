"""`arbitre settings`: check the settings, and say where they are."""

from typing import Annotated

import typer

from assistant.cli.options import show
from assistant.languages.messages import say


def settings(
    create: Annotated[bool, typer.Option("--create", help="Start your own file, ready to edit.")] = False,
) -> None:
    """Check your settings, and say where their file is."""
    from assistant.settings import load_settings, start_user_file, user_file

    path = user_file()
    if create and not path.exists():
        start_user_file()
    load_settings()
    if path.exists():
        show(say("settings.valid", path=path))
    else:
        show(say("settings.default", path=path))

"""`arbitre settings`: check the settings, and say where they are."""

from typing import Annotated

import typer

from assistant.cli.options import show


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
        show(f"Your settings are in {path}, and they are valid.")
    else:
        show(f"You have the default settings. `arbitre settings --create` starts your own, in {path}.")

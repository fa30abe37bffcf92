"""`arbitre service`: start hands-free play at boot."""

from typing import Annotated

import typer

from assistant import system_packages
from assistant.cli.options import Force, show
from assistant.languages.messages import say
from assistant.ui.handsfree import service

app = typer.Typer(help="Start hands-free play at boot, as on a Raspberry Pi.")


@app.callback(invoke_without_command=True)
def _status_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        status()


@app.command()
def install(force: Force = False) -> None:
    """Start it now and at each boot, and restart it if it stops."""
    from assistant.settings import load_settings

    # What the service could not ask for, or would fail on unseen, is dealt with while somebody is here.
    load_settings()
    system_packages.ensure(system_packages.TO_PLAY)
    service.install(force)
    show(say("service.installed", unit=service.unit_file()))
    show(say("service.first_start"))


@app.command()
def status() -> None:
    """Say whether it is running, and whether it will start at boot."""
    found = service.status()
    if not found.installed:
        show(say("service.how_to_install"))
        return
    show(say("service.state", unit=service.unit_file(), state=found.state, restarts=found.restarts))
    show(
        say(
            "service.not_at_boot"
            if not found.enabled
            else "service.at_boot"
            if found.lingering
            else "service.at_login"
        )
    )
    if found.state not in ("active", "activating"):
        raise say.error("service.not_running")
    if not (found.enabled and found.lingering):
        raise say.error("service.disabled")


@app.command()
def uninstall(
    force: Annotated[bool, typer.Option("--force", help="Remove a unit that Arbitre did not write.")] = False,
) -> None:
    """Stop it, and start it no more. Games, settings and models are kept."""
    show(say("service.removed") if service.uninstall(force) else say("service.not_installed"))

"""`arbitre service`: start hands-free play at boot."""

from typing import Annotated

import typer

from assistant import system_packages
from assistant.cli.options import Force, show
from assistant.errors import ArbitreError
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
    show(f"Installed {service.unit_file()}. Arbitre is starting, and will at each boot.")
    show("Its first start fetches its models, so keep this machine on the Internet until it greets you.")


@app.command()
def status() -> None:
    """Say whether it is running, and whether it will start at boot."""
    found = service.status()
    if not found.installed:
        show("The service is not installed. `arbitre service install` starts Arbitre at each boot.")
        return
    at_boot = "yes" if found.lingering else "only once you log in"
    show(f"Unit: {service.unit_file()}")
    show(f"State: {found.state}")
    show(f"Restarts: {found.restarts}")
    show(f"Starts at boot: {at_boot if found.enabled else 'no'}")
    if found.state not in ("active", "activating"):
        raise ArbitreError(
            "The service is not running.",
            "`journalctl --user-unit arbitre` says why, and `arbitre service install` starts it again.",
        )
    if not (found.enabled and found.lingering):
        raise ArbitreError("The service will not start at boot.", "Run `arbitre service install` again.")


@app.command()
def uninstall(
    force: Annotated[bool, typer.Option("--force", help="Remove a unit that Arbitre did not write.")] = False,
) -> None:
    """Stop it, and start it no more. Games, settings and models are kept."""
    show(
        "The service is stopped and removed." if service.uninstall(force) else "The service is not installed."
    )

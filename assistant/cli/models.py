"""`arbitre models`: list, fetch, verify and remove the models, or stock a folder with them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from assistant import paths
from assistant.cli.options import notify, show
from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.store import receipt
from assistant.store.manifest import Model, known_models, model_named
from assistant.store.models import installed, is_present

app = typer.Typer(help="List, fetch, verify or remove the models, or stock a folder with them.")

_Names = Annotated[
    list[str] | None,
    typer.Argument(
        help="Names from `arbitre models list`; by default, all that need no large download.",
        show_default=False,
    ),
]


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """Show each model, whether it is here, the size of its download and its licences."""
    show(say("models.kept_in", folder=paths.models()))
    for model in known_models():
        state = say("models.present" if is_present(model.name) else "models.absent")
        show(f"{model.name:14} {state:8} {model.megabytes:4} MB  {model.purpose}")
        show(f"{'':14} {model.title} ({model.publisher}). {model.licence}.")
        show(f"{'':14} {say('models.trained_on', data=model.training_data)}")


@app.command()
def fetch(
    names: _Names = None,
    source: Annotated[
        Path | None, typer.Option("--from", help="Copy from a stocked folder, with no network.")
    ] = None,
) -> None:
    """Get the models that are missing or damaged."""
    from assistant.store import installing

    def get(model: Model) -> str:
        if source is None:
            installing.fetch(model, paths.models() / model.name, notify)
        else:
            installing.copy(source / model.name, paths.models() / model.name, notify)
        return say("models.ready")

    _for_each(_wanted(names) if source is None else _stocked(source, names), get)


@app.command()
def verify(names: _Names = None) -> None:
    """Read the models that are here, and check that they are as installed."""

    def check(model: Model) -> str:
        if installed(model.name):
            return say("models.intact")
        if names:
            raise say.error("models.not_here", title=model.title, name=model.name)
        return say("models.absent")

    _for_each(_chosen(names), check)


@app.command()
def remove(names: Annotated[list[str], typer.Argument(help="Names from `arbitre models list`.")]) -> None:
    """Delete models, and unfinished downloads of them."""
    from assistant.store import background, installing

    def delete(model: Model) -> str:
        present = is_present(model.name)
        installing.remove(paths.models() / model.name, notify)
        background.remember_answer(model.name, False)  # Or the next game might fetch it in the background.
        return say("models.removed" if present else "models.absent")

    _for_each(_chosen(names), delete)


@app.command()
def stock(
    folder: Annotated[Path, typer.Argument(help="A folder to carry, such as one on a memory stick.")],
    names: _Names = None,
) -> None:
    """Fill a folder for a machine with no network, where `arbitre models fetch --from` reads it."""
    from assistant.store import installing

    def put(model: Model) -> str:
        own = paths.models() / model.name
        if receipt.damage(own) is None:
            installing.copy(own, folder / model.name, notify)
        else:
            installing.fetch(model, folder / model.name, notify)
        return say("models.stocked", folder=folder)

    _for_each(_wanted(names), put)


def _chosen(names: Sequence[str] | None) -> Sequence[Model]:
    return [model_named(name) for name in names] if names else known_models()


def _wanted(names: Sequence[str] | None) -> Sequence[Model]:
    """A large download starts only for a model that is named."""
    wanted = []
    for model in _chosen(names):
        if model.on_request and not names and receipt.damage(paths.models() / model.name):
            notify(say("models.left_out", name=model.name, megabytes=model.megabytes))
        else:
            wanted.append(model)
    return wanted


def _stocked(source: Path, names: Sequence[str] | None) -> Sequence[Model]:
    models = [model for model in _chosen(names) if receipt.exists(source / model.name)]
    missing = [name for name in names or () if model_named(name) not in models]
    if missing or not models:
        raise say.error("models.not_stocked", source=source, missing=", ".join(missing) or say("models.any"))
    return models


def _for_each(models: Sequence[Model], act: Callable[[Model], str]) -> None:
    """One model's failure does not stop the others."""
    failed = False
    for model in models:
        try:
            show(f"{model.name}: {act(model)}")
        except ArbitreError as error:
            notify(f"{model.name}: {error}")
            failed = True
    if failed:
        raise typer.Exit(1)

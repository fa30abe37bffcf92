"""What to tell the user of a model's folder that the speech libraries cannot load."""

import os
from pathlib import Path

from assistant import paths
from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.store.manifest import known_models


def check_name(folder: Path) -> None:
    """The libraries take a path as UTF-8, whatever the system's own encoding."""
    stored = os.fsencode(folder)
    if stored != str(folder).encode(errors="replace"):
        raise say.error("store.not_utf8", path=stored.decode(errors="replace"))


def unloadable(folder: Path, error: Exception) -> ArbitreError:
    """Only a model that Arbitre can fetch again is ever to be removed."""
    ours = any(folder == paths.models() / model.name for model in known_models())
    return say.error(
        "store.unloadable" if ours else "store.own_unloadable", folder=folder, name=folder.name, reason=error
    )

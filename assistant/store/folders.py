"""What to tell the user of a model's folder that the speech libraries cannot load."""

import os
from pathlib import Path

from assistant import paths
from assistant.errors import ArbitreError
from assistant.store.manifest import known_models


def check_name(folder: Path) -> None:
    """The libraries take a path as UTF-8, whatever the system's own encoding."""
    stored = os.fsencode(folder)
    if stored != str(folder).encode(errors="replace"):
        raise ArbitreError(
            f"The path {stored.decode(errors='replace')} is not in UTF-8, "
            "so the speech libraries cannot open a model there.",
            "Rename it with plain letters, or name another in ARBITRE_MODELS or hearing.model_folder.",
        )


def unloadable(folder: Path, error: Exception) -> ArbitreError:
    """Only a model that Arbitre can fetch again is ever to be removed."""
    if any(folder == paths.models() / model.name for model in known_models()):
        remedy = f"Run `arbitre models remove {folder.name}`, then `arbitre models fetch {folder.name}`."
    else:
        remedy = "Get it again from its publisher, or clear hearing.model_folder to use Arbitre's own models."
    return ArbitreError(f"The model in {folder} is damaged or cannot be loaded ({error}).", remedy)

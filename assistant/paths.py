"""Where bundled files, saved games, settings and models live."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def bundled(relative: str) -> Path:
    """A file such as "models/manifest.toml": inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / "_bundled"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / relative


def package_folder(package: str) -> Path:
    return Path(str(files(package)))


def home() -> Path:
    """The folder of saved games and settings."""
    return _named_by("ARBITRE_HOME") or platformdirs.user_data_path("arbitre", appauthor=False)


def models() -> Path:
    return _named_by("ARBITRE_MODELS") or platformdirs.user_data_path("arbitre", appauthor=False) / "models"


def _named_by(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder).expanduser() if folder else None

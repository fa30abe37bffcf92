"""Where the rest of Arbitre gets its models. Once a model is there, nothing here touches the network."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from assistant import paths
from assistant.languages.messages import say
from assistant.store import receipt
from assistant.store.folders import check_name
from assistant.store.manifest import model_named

_PUBLISHED_WHISPER = ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")


@dataclass(frozen=True)
class OwnModel:
    """A model that the user brought, ready for its engine."""

    engine: Literal["whisper", "vosk"]
    folder: Path


def ensure(name: str, notify: Callable[[str], None]) -> Path:
    """The folder of a model in the manifest, checked, and fetched first if it is missing."""
    folder = installed(name)
    if folder is None:
        from assistant.store.installing import fetch

        folder = paths.models() / name
        fetch(model_named(name), folder, notify)
    return folder


def installed(name: str) -> Path | None:
    """The model's folder, checked, or None if it has not been fetched."""
    model = model_named(name)
    folder = paths.models() / name
    if not is_present(name):
        return None
    check_name(folder)
    if damage := receipt.damage(folder):
        raise say.error("store.damaged", title=model.title, folder=folder, damage=damage, name=name)
    return folder


def is_present(name: str) -> bool:
    """Whether the model has been fetched, without reading it."""
    try:
        return (paths.models() / name).exists()
    except OSError:
        return False


def from_folder(path: Path, notify: Callable[[str], None] = lambda notice: None) -> OwnModel:
    """Recognise a Vosk model, or Whisper for CTranslate2 or as published. The folder is only read."""
    folder = path.expanduser()
    check_name(folder)
    try:
        if not folder.is_dir():
            raise say.error("store.no_folder", folder=folder, files=", ".join(_PUBLISHED_WHISPER))
        if receipt.exists(folder) and (damage := receipt.damage(folder)):
            raise say.error("store.own_damaged", folder=folder, damage=damage)
        if _holds(folder, "am/final.mdl") or _holds(folder, "final.mdl"):
            return OwnModel("vosk", folder)
        if _holds(folder, "model.bin", "tokenizer.json"):
            return OwnModel("whisper", folder)
        if _holds(folder, *_PUBLISHED_WHISPER):
            return OwnModel("whisper", _converted(folder, notify))
    except OSError as error:
        raise say.error("store.unreadable", folder=folder, reason=error) from error
    raise say.error("store.no_model", folder=folder, files=", ".join(_PUBLISHED_WHISPER))


def _holds(folder: Path, *names: str) -> bool:
    return all((folder / name).is_file() for name in names)


def _converted(published: Path, notify: Callable[[str], None]) -> Path:
    """A converted copy among the other models, made again whenever the original changes."""
    weights = (published / "model.safetensors").stat()
    identity = repr((published.resolve(), weights.st_size, weights.st_mtime_ns))
    folder = paths.models() / f"own-whisper-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    check_name(folder)
    if receipt.damage(folder) is None:
        return folder

    from safetensors import SafetensorError

    from assistant.store.installing import install
    from assistant.store.whisper_conversion import convert

    notify(say("store.converting", published=published))
    try:
        install(folder, lambda _, built: convert(published, built), notify)
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise say.error("store.unconvertible", published=published, reason=error) from error
    return folder

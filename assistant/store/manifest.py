"""The list of models that can be fetched, read from models/manifest.toml."""

import tomllib
from dataclasses import dataclass, field
from typing import Literal

from assistant import paths
from assistant.languages.messages import say


@dataclass(frozen=True)
class File:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Array:
    """Where 32-bit floats lie in a file, which its checksum keeps from changing."""

    offset: int
    shape: list[int]


@dataclass(frozen=True)
class Model:
    """The manifest's first lines say what the fields mean."""

    name: str
    title: str
    purpose: str
    publisher: str
    licence: str
    training_data: str
    kind: Literal["parakeet", "whisper", "vosk", "arrays", "piper", "files"]
    addresses: tuple[str, ...]
    files: tuple[File, ...]
    wheel: str | None = None
    npm: str | None = None
    arrays: dict[str, Array] = field(default_factory=dict)
    installed_megabytes: int | None = None
    on_request: bool = False

    @property
    def size(self) -> int:
        """Of the download, in bytes."""
        return sum(file.size for file in self.files)

    @property
    def megabytes(self) -> int:
        return round(self.size / 1e6)


def known_models() -> tuple[Model, ...]:
    tables = tomllib.loads(paths.bundled("models/manifest.toml").read_text(encoding="utf-8"))
    for table in tables.values():
        table["addresses"] = tuple(table["addresses"])
        table["files"] = tuple(File(**file) for file in table["files"])
        table["arrays"] = {name: Array(**array) for name, array in table.get("arrays", {}).items()}
    return tuple(Model(name=name, **table) for name, table in tables.items())


def model_named(name: str) -> Model:
    models = {model.name: model for model in known_models()}
    if name not in models:
        raise say.error("models.unknown", name=name, models=", ".join(models))
    return models[name]

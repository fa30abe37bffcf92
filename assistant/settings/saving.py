"""Change values in the user's settings file, and leave the rest of it as they wrote it."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from assistant import paths
from assistant.languages.messages import say
from assistant.settings.loading import load_settings, settings_text, user_file
from assistant.writing import explained, write_whole


def save_settings(changes: Mapping[str, object]) -> Path:
    """The keys are dotted, such as "hearing.engine". A file that is wrong already is reported, and kept."""
    load_settings().overridden(changes)
    document = _document()
    for key, value in changes.items():
        *tables, name = key.split(".")
        table: Any = document
        for part in tables:
            part = _as_written(part, table)
            if part not in table:
                table[part] = {}
            table = table[part]
        name = _as_written(name, table)
        if isinstance(value, Mapping) and name in table:
            _update(table[name], value)
        else:
            table[name] = value
    _write(user_file(), tomlkit.dumps(document))
    return user_file()


def start_user_file() -> None:
    """The defaults are commented out, so that they follow those of later versions."""
    defaults = paths.bundled("config.toml").read_text(encoding="utf-8")
    body = re.sub(r"(?m)^(?=\w)", "# ", defaults.partition("\n\n")[2])
    _write(user_file(), f"# {say('settings.heading')}\n\n{body}")


def _update(table: Any, wanted: Mapping[str, object]) -> None:
    """In place, which keeps its comments."""
    for name in table.keys() - wanted.keys():
        del table[name]
    for name, value in wanted.items():
        if table.get(name) != value:
            table[name] = value


def _document() -> tomlkit.TOMLDocument:
    path = user_file()
    return tomlkit.parse(settings_text(path) if path.is_file() else "")


def _as_written(name: str, table: Iterable[str]) -> str:
    return next((key for key in table if key.lower() == name), name)


def _write(path: Path, text: str) -> None:
    with explained(path, "files.cannot_write_home"):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())

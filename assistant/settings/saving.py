"""Change values in the user's settings file, and leave the rest of it as they wrote it."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from assistant import paths
from assistant.settings.loading import load_settings, settings_text, user_file
from assistant.writing import explained, write_whole

_MARK = re.compile(r" ?\(doctor chose \w+\)")


def save_settings(changes: Mapping[str, object], measured: bool = False) -> Path:
    """The keys are dotted, such as "hearing.engine". A file that is wrong already is reported, and kept.

    A value that was `measured`, and not asked for, is marked as such in a comment.
    """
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
        table[name] = value
        if measured and not isinstance(table, InlineTable):  # Which has no room for a comment.
            item = table[name]
            item.comment(f"{_MARK.sub('', item.trivia.comment)} {_mark(value)}".lstrip("# "))
    _write(user_file(), tomlkit.dumps(document))
    return user_file()


def own_choices(keys: Iterable[str]) -> dict[str, str]:
    """Those of these settings, all choices among words, that the user made, and did not leave to "auto"."""
    load_settings()
    document, own = _document(), {}
    for key in keys:
        item: Any = document
        for part in key.split("."):
            item = item.get(_as_written(part, item), {})
        if item and item.lower() != "auto" and not item.trivia.comment.endswith(_mark(item.lower())):
            own[key] = item.lower()
    return own


def start_user_file() -> None:
    """The defaults are commented out, so that they follow those of later versions."""
    defaults = paths.bundled("config.toml").read_text(encoding="utf-8")
    body = re.sub(r"(?m)^(?=\w)", "# ", defaults.partition("\n\n")[2])
    _write(user_file(), f"# To change a setting, remove the # before it.\n\n{body}")


def _mark(value: object) -> str:
    """It names the value, so that it no longer holds once the user has changed that."""
    return f"(doctor chose {value})"


def _document() -> tomlkit.TOMLDocument:
    path = user_file()
    return tomlkit.parse(settings_text(path) if path.is_file() else "")


def _as_written(name: str, table: Iterable[str]) -> str:
    return next((key for key in table if key.lower() == name), name)


def _write(path: Path, text: str) -> None:
    with explained(path, "Make it writable, or set ARBITRE_HOME to a folder you can write in."):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())

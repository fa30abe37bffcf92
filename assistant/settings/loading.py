"""Read settings files, and say where and how one is wrong."""

import re
import reprlib
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from assistant import paths
from assistant.errors import ArbitreError
from assistant.languages.language import LANGUAGES, Language
from assistant.languages.messages import say, translated
from assistant.settings.model import Settings, fields_of, in_lower_case
from assistant.text_files import read_text

_Key = tuple[str, ...]
_HEADER = re.compile(r"\s*+\[++([^\]=]++)\]")
_ASSIGNMENT = re.compile(r"([^#=]++)=")
_LANGUAGE = re.compile(r"(?im)^[ \t]*+language[ \t]*+=\W*+(\w+)")
_MAX_KILOBYTES, _MAX_DOTS, _FAULTS_SHOWN = 100, 200, 20
_STRINGS = (
    r'"""(?s:\\.?|[^\\])*?(?:"""|\Z)',
    r"'{3}(?s:.*?)(?:'{3}|\Z)",
    r'"(?:\\.|[^"\\\n])*"?',
    "'[^'\n]*'?",
)
_TEXT_OR_ODD_SPACE = re.compile(rf"({'|'.join(_STRINGS)}|#.*)|[^\S\n\t ]")


def user_file() -> Path:
    return paths.home() / "config.toml"


def load_settings() -> Settings:
    values = _merged(_read(paths.bundled("config.toml")), _read(user_file()))
    return Settings.model_validate(values)


def language_set() -> Language | None:
    """The user's `language`, read so that a fault elsewhere in their file is told in it."""
    try:
        found = _LANGUAGE.search(settings_text(user_file()))
    except (OSError, ArbitreError):
        return None
    return next((language for language in LANGUAGES if found and found[1].lower() == language), None)


def settings_text(path: Path) -> str:
    """Outside quotes and comments, the no-break spaces that French keyboards slip in become plain ones."""
    text = read_text(path, _MAX_KILOBYTES, "settings.too_large")
    # tomllib's cost is quadratic in the parts of a dotted key.
    if any(line.count(".") > _MAX_DOTS for line in text.split("\n")):
        raise _too_deep(path)
    return _TEXT_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)


def _too_deep(path: Path) -> ArbitreError:
    return say.error("settings.too_deep", path=path)


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    tables = {key for key in over if isinstance(over[key], dict) and isinstance(base.get(key), dict)}
    return base | over | {key: _merged(base[key], over[key]) for key in tables}


def _read(path: Path) -> dict[str, Any]:
    try:
        text = settings_text(path)
        values: dict[str, Any] = in_lower_case(tomllib.loads(text), Settings)
        Settings.model_validate(values)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise say.error("settings.unreadable", path=path, reason=error) from None
    except RecursionError:
        raise _too_deep(path) from None
    except ValidationError as error:
        faults = "".join(f"\n  {_explained(fault, text)}" for fault in error.errors()[:_FAULTS_SHOWN])
        raise say.error("settings.wrong", path=path, faults=faults) from None
    except ValueError as error:
        raise say.error("settings.not_toml", path=path, reason=error) from None
    return values


def _explained(fault: ErrorDetails, text: str) -> str:
    key = tuple(part for part in fault["loc"] if isinstance(part, str))
    where = {"line": _line_of(key, text), "name": ".".join(key)}
    if fault["type"] == "extra_forbidden":
        return say("settings.unknown", **where, nearest=_nearest(key))
    where["value"] = reprlib.repr(fault["input"])
    if fault["type"] == "model_type":
        return say("settings.not_a_table", **where)
    return say("settings.wrong_value", **where, wanted=translated(fault["msg"]).removeprefix("Input "))


def _nearest(typo: _Key) -> str:
    """The valid key most like this one. It may be right, but under the wrong table."""
    valid = list(_keys(Settings))
    name = get_close_matches(typo[-1].lower(), [key[-1] for key in valid], n=1, cutoff=0)[0]
    table = min((key[:-1] for key in valid if key[-1] == name), key=lambda table: table != typo[:-1])
    if table == typo[:-1]:
        return f"`{name}`"
    return (
        say("settings.under", name=name, table=".".join(table)) if table else say("settings.above", name=name)
    )


def _keys(kind: Any, table: _Key = ()) -> Iterator[_Key]:
    for name, inner in fields_of(kind).items():
        yield (*table, name)
        yield from _keys(inner, (*table, name))


def _line_of(key: _Key, text: str) -> int:
    """The first line that names as much of this key as any does. tomllib keeps no positions."""
    table: _Key = ()
    depths = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _HEADER.match(line):
            named = table = _split(header[1])
        elif assignment := _ASSIGNMENT.match(line):
            named = table + _split(assignment[1])
        else:
            continue
        shared = min(len(named), len(key))
        depths[number] = shared if named[:shared] == key[:shared] else 0
    return max(depths, key=depths.__getitem__, default=1)


def _split(dotted: str) -> _Key:
    return tuple(part.strip(" \t\"'").lower() for part in dotted.split("."))

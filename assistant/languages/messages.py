"""Errors and notices, in the host's language.

They arise deep in code that knows no language, so the process has one, and `worded_in` changes it for a
while. The launcher words its errors here too, before anything is installed: standard library only.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from importlib.resources import files
from operator import getitem
from pathlib import Path
from typing import Any

from assistant.errors import ArbitreError
from assistant.languages.language import LEXICONS, Language, folder_of

_of_process: Language = "en"
_for_now: ContextVar[Language | None] = ContextVar("host_language", default=None)


def host_language() -> Language:
    return _for_now.get() or _of_process


def set_host_language(language: Language) -> None:
    """For every thread, and for the children that are started from now on."""
    global _of_process
    _of_process = language


@contextmanager
def worded_in(language: Language) -> Iterator[None]:
    token = _for_now.set(language)
    try:
        yield
    finally:
        _for_now.reset(token)


def translated(text: str) -> str:
    """What the system or a library says in English. Phrases that the language does not list stay so."""
    phrases = _read(f"{folder_of(host_language())}/library_phrases.toml")
    pattern = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.sub(pattern, lambda found: phrases[found[0]], text) if phrases else text


class Messages:
    """The table `[name]` of `name.toml`, in the shared wording or in that of a game's `package`.

    A key is a dotted path. `{limit}` is a large number, whose thousands are set apart, and a library's
    exception given as a value is `translated`.
    """

    def __init__(self, name: str, package: str = "") -> None:
        self._name, self._package = name, package

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self._entry(key)
        if isinstance(entry, dict):
            entry = entry["one" if values["count"] in LEXICONS[host_language()].singular_counts else "other"]
        return _filled(entry, values)

    def fault(self, key: str, /, **values: object) -> tuple[str, str]:
        """The entry is a cause and a remedy."""
        cause, remedy = self._entry(key)
        return _filled(cause, values), _filled(remedy, values)

    def error(self, key: str, /, **values: object) -> ArbitreError:
        return ArbitreError(*self.fault(key, **values))

    def _entry(self, key: str) -> Any:
        return reduce(getitem, key.split("."), _table(self._name, self._package, host_language()))


say = Messages("messages")


def _filled(template: str, values: dict[str, object]) -> str:
    return template.format(**{name: _shown(name, value) for name, value in values.items()})


def _shown(name: str, value: object) -> object:
    if isinstance(value, Exception) and not isinstance(value, ArbitreError):
        return translated(getattr(value, "strerror", None) or str(value))
    if name == "limit":
        return f"{value:,}".replace(",", LEXICONS[host_language()].thousands_separator)
    return value


@cache
def _table(name: str, package: str, language: Language) -> Any:
    folder = files(package) / "wording" / language if package else folder_of(language) / "wording"
    return _read(f"{folder}/{name}.toml")[name]


@cache
def _read(path: str) -> dict[str, Any]:
    return tomllib.loads(Path(path).read_text(encoding="utf-8"))

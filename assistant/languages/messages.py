"""Messages about the host's files, in the host's language.

They arise deep in readers that know no language, so it is set round the reading, with `worded_in`.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Any

from assistant.errors import ArbitreError
from assistant.languages.language import LEXICONS, Language, folder_of

HOST_LANGUAGE: ContextVar[Language] = ContextVar("host_language", default="en")


@contextmanager
def worded_in(language: Language) -> Iterator[None]:
    token = HOST_LANGUAGE.set(language)
    try:
        yield
    finally:
        HOST_LANGUAGE.reset(token)


class Messages:
    """The table `[name]` of `name.toml`, in the shared wording or in that of a game's `package`."""

    def __init__(self, name: str, package: str = "") -> None:
        self._name, self._package = name, package

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self._entry(key)
        if isinstance(entry, dict):
            entry = entry[
                "one" if values["count"] in LEXICONS[HOST_LANGUAGE.get()].singular_counts else "other"
            ]
        return self._filled(entry, values)

    def error(self, key: str, /, **values: object) -> ArbitreError:
        """The entry is a cause and a remedy."""
        cause, remedy = (self._filled(text, values) for text in self._entry(key))
        return ArbitreError(cause, remedy)

    def _entry(self, key: str) -> Any:
        return _table(self._name, self._package, HOST_LANGUAGE.get())[key]

    def _filled(self, template: str, values: dict[str, object]) -> str:
        """`{limit}` is a large number, whose thousands are set apart."""
        if isinstance(limit := values.get("limit"), int):
            values["limit"] = f"{limit:,}".replace(",", LEXICONS[HOST_LANGUAGE.get()].thousands_separator)
        return template.format(**values)


@cache
def _table(name: str, package: str, language: Language) -> Any:
    folder = files(package) / "wording" / language if package else folder_of(language) / "wording"
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))[name]

"""All the wording of one language: what is shared, merged with each game's own."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, TypeAlias

from assistant.languages.language import LEXICONS, Language, folder_of
from assistant.rules.registry import GAMES

Entry: TypeAlias = str | list[str] | dict[str, str | list[str]]


class Catalogue:
    """Keys are dotted paths into the TOML files.

    An entry is a text, a list of texts, or a table of plural forms (`one`, `other` and maybe `zero`)
    chosen by the value `count`. In a text, `{points:point}` counts in the unit `unit.point`, and a
    language may add formats of its own: in French, `{player:de}` gives "de Léa" or "d'Anne". Values are
    inserted as they are, never read as templates.

    Where a list stands for a text, it holds several wordings. The first is the fullest: screens show it.
    Given `used`, which counts how often each entry was said, it is said once, and the others then take turns.
    """

    def __init__(self, language: Language, used: Counter[str] | None = None) -> None:
        self.language = language
        self._used = used
        self._lexicon = LEXICONS[language]
        self.entries = _load(language, tuple(game.package for game in GAMES.values()))

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def text(self, key: str, /, **values: object) -> str:
        entry = self.entries[key]
        if isinstance(entry, dict):
            form = self._plural_form(entry, values["count"])
            if form == "other":
                values["count"] = self._lexicon.agreed_count(values["count"], next(templates(entry["one"])))
            key, entry = f"{key}.{form}", entry[form]
        first, *others = templates(entry)
        if others and self._used is not None:
            if times := self._used[key]:
                first = others[(times - 1) % len(others)]
            self._used[key] += 1
        return self.fill(first, values)

    def optional(self, key: str) -> str:
        """For words that a game may do without."""
        return self.text(key) if key in self else ""

    def texts(self, key: str, /, **values: object) -> tuple[str, ...]:
        """Each text of a list."""
        entry = self.entries[key]
        if isinstance(entry, list):
            return tuple(self.fill(template, values) for template in entry)
        return (self.text(key, **values),)

    def join(self, items: Iterable[str]) -> str:
        """As in "Léa, Max et Zoé"."""
        *first, last = list(items) or [""]
        return self.text("list.and", first=", ".join(first), last=last) if first else last

    def _plural_form(self, forms: Mapping[str, object], count: object) -> str:
        if count == 0 and "zero" in forms:
            return "zero"
        return "one" if count in self._lexicon.singular_counts else "other"

    def fill(self, template: str, values: Mapping[str, object]) -> str:
        return "".join(
            literal + ("" if name is None else self._shown(values[name], form or ""))
            for literal, name, form, _ in Formatter().parse(template)
        )

    def _shown(self, value: object, form: str) -> str:
        if form in self._lexicon.formats:
            return self._lexicon.formats[form](str(value))
        if f"unit.{form}" in self.entries:
            return self.text(f"unit.{form}", count=value)
        return format(value, form)


def templates(entry: object) -> Iterator[str]:
    """Every wording and every plural form."""
    if isinstance(entry, str):
        yield entry
    elif isinstance(entry, list | dict):
        for inner in entry.values() if isinstance(entry, dict) else entry:
            yield from templates(inner)


@cache
def _load(language: Language, games: tuple[str, ...]) -> Mapping[str, Entry]:
    entries: dict[str, Entry] = {}
    folders = folder_of(language) / "wording", *(files(game) / "wording" / language for game in games)
    for file in (file for folder in folders if folder.is_dir() for file in folder.iterdir()):
        if file.name.endswith(".toml"):
            for key, entry in _flattened(tomllib.loads(file.read_text(encoding="utf-8"))):
                if key in entries:
                    raise ValueError(f"{key} is worded twice in {language}, once in {file.name}")
                entries[key] = entry
    return entries


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, entry in table.items():
        if isinstance(entry, dict) and not entry.keys() >= {"one", "other"}:
            yield from _flattened(entry, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", entry

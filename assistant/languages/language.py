"""The registry of languages. Each is a folder beside this file, named by its code."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal, TypeAlias, get_args

from assistant.languages.lexicon import Lexicon

Language: TypeAlias = Literal["fr", "en"]

LANGUAGES: tuple[Language, ...] = get_args(Language)


class _Lexicons(dict[Language, Lexicon]):
    """Each is imported when first used, since the launcher runs before their libraries are installed."""

    def __missing__(self, language: Language) -> Lexicon:
        return self.setdefault(language, import_module(f"{__package__}.{language}").LEXICON)


LEXICONS = _Lexicons()


@cache
def folder_of(language: Language) -> Traversable:
    return files(__package__) / language

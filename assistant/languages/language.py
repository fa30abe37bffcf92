"""The registry of languages. Each is a folder beside this file, named by its code."""

from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal, TypeAlias, get_args

from assistant.languages.lexicon import Lexicon

Language: TypeAlias = Literal["fr", "en"]

LANGUAGES: tuple[Language, ...] = get_args(Language)
LEXICONS: dict[Language, Lexicon] = {
    code: import_module(f"assistant.languages.{code}").LEXICON for code in LANGUAGES
}


def folder_of(language: Language) -> Traversable:
    return files(f"assistant.languages.{language}")

"""The everyday names of a word, from a language's `synonyms.txt`."""

from functools import cache

from assistant.languages.dictionary import lemmas
from assistant.languages.language import Language, folder_of
from assistant.languages.spelling import words


def everyday_names(text: str, language: Language) -> tuple[str, ...]:
    return _table(language).get(_key(text, language), ())


def _key(text: str, language: Language) -> tuple[str, ...]:
    return tuple(lemmas(word, language)[0] for word in words(text, language))


@cache
def _table(language: Language) -> dict[tuple[str, ...], tuple[str, ...]]:
    lines = (folder_of(language) / "synonyms.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split(": ") for line in lines if line and not line.startswith("#"))
    return {_key(word, language): tuple(names.split(", ")) for word, names in pairs}

"""Read a number out of a sentence."""

import re
from collections.abc import Iterator
from functools import cache

from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import words

_LARGEST = 999
_LONGEST_NAME = 6


def number_in(text: str, language: Language) -> int | None:
    """The first number from 0 to 999, in digits or in words."""
    return next(_numbers(_bare(text, language), language), None)


def numbers_in(text: str, language: Language) -> list[int]:
    """All of them. Digits and commas keep "20, 3" from being 23."""
    parts = re.split(r"(\d+)|[,;.]", text)
    return [number for part in parts if part for number in _numbers(_bare(part, language), language)]


def _numbers(heard: tuple[str, ...], language: Language) -> Iterator[int]:
    names = _names(language)
    while heard:
        length = next((length for length in range(_LONGEST_NAME, 0, -1) if heard[:length] in names), 0)
        if length:
            yield names[heard[:length]]
        heard = heard[length or 1 :]


@cache
def _names(language: Language) -> dict[tuple[str, ...], int]:
    return {_bare(str(number), language): number for number in range(_LARGEST + 1)}


def _bare(text: str, language: Language) -> tuple[str, ...]:
    """People differ on "and" and on the plural of "cent" and "vingt"."""
    heard = words(text, language)
    return tuple(word.removesuffix("s") for word in heard if word != LEXICONS[language].and_word)

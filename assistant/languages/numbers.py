"""Read a number out of a sentence."""

from functools import cache

from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import words

_LARGEST = 999
_LONGEST_NAME = 6


def number_in(text: str, language: Language) -> int | None:
    """The first number from 0 to 999, in digits or in words."""
    heard = _bare(text, language)
    for first in range(len(heard)):
        for length in range(_LONGEST_NAME, 0, -1):
            if (number := _names(language).get(heard[first : first + length])) is not None:
                return number
    return None


@cache
def _names(language: Language) -> dict[tuple[str, ...], int]:
    return {_bare(str(number), language): number for number in range(_LARGEST + 1)}


def _bare(text: str, language: Language) -> tuple[str, ...]:
    """People differ on "and" and on the plural of "cent" and "vingt"."""
    heard = words(text, language)
    return tuple(word.removesuffix("s") for word in heard if word != LEXICONS[language].and_word)

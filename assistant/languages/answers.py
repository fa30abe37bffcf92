"""The ways to say an answer that is written with a choice or an abbreviation in it."""

import re
from functools import lru_cache

from assistant.languages.language import LEXICONS, Language

_BRACKETS = re.compile(r"\(([^()]*)\)")
_OR = re.compile(r"\s*(?:ou bien|ou|or)\s+", re.IGNORECASE)
# "24/7" and "km/h" are no choice.
_SLASH = re.compile(r"(?<=\s)/|/(?=\s)|(?<=[^\W\d]{2})/(?=[^\W\d]{2})")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * tens + units: 10 * tens + value for tens in range(4) for value, units in enumerate(_UNITS)}
# Only capitals take an ordinal's ending, since "vie" is a word. Alone, "I" and "X" are mostly letters.
_NUMERAL = re.compile(r"\b(?:([IVX]{2,}|[ivx]{2,}|V)|([IVX]{2,})(e|ème|th))\b")


def alternatives(answer: str, language: Language) -> tuple[str, ...]:
    """As written, then each side of a slash, each "(ou …)", and with the other brackets left out."""
    others = [inside[lead.end() :] for inside in _BRACKETS.findall(answer) if (lead := _OR.match(inside))]
    choices = (part for text in (_BRACKETS.sub("", answer), *others) for part in _SLASH.split(text))
    said = (spelt_out(" ".join(text.split()), language) for text in choices if any(map(str.isalnum, text)))
    return tuple(dict.fromkeys([answer, *said]))


@lru_cache(maxsize=1024)
def spelt_out(text: str, language: Language) -> str:
    """With abbreviations in full, and Roman numerals in digits."""
    for short, full in LEXICONS[language].abbreviations.items():
        text = re.sub(rf"\b{short}(?!\w)", full, text, flags=re.IGNORECASE)
    return _NUMERAL.sub(_in_digits, text)


def _in_digits(numeral: re.Match[str]) -> str:
    value = _ROMAN.get((numeral[1] or numeral[2]).upper())
    return f"{value}{numeral[3] or ''}" if value else numeral[0]

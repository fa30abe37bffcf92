"""The ways to say an answer that is written with a choice, an abbreviation or a numeral in it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from num2words import num2words

from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import joined, words

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# "24/7" and "km/h" are no choice.
_SEPARATOR = re.compile(r"(?<=\s)/|/(?=\s)|(?<=[^\W\d]{2})/(?=[^\W\d]{2})|\|")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * tens + units: 10 * tens + value for tens in range(4) for value, units in enumerate(_UNITS)}
# Only capitals take an ordinal's ending, since "vie" is a word. Alone, "I" and "X" are letters,
# unless they end the text after a name.
_NUMERAL = r"\b(?:([IVX]{{2,}}|[ivx]{{2,}}|V)|([IVX]{{2,}}|[VX](?=[èe]me))({ordinal}))(?![\w'’])"
_AFTER_A_NAME = re.compile(r"(?<![^\W\d])([^\W\d_]{3,}+) ([IVXivx]+|\d\d?)(?![\w'’])")
_LAST_LETTER = re.compile(r"\b([A-ZÉ][^\W\d_]{2,20} )([IX])(?=[ .!?]{0,5}$)")
_YEAR = re.compile(r"\b(?:1[1-9]|20)\d\d\b")


@lru_cache(maxsize=1024)
def alternatives(answer: str, language: Language) -> tuple[str, ...]:
    """As written, then each side of a slash, each "(ou …)", and with the other brackets left out."""
    starts_a_choice = re.compile(rf"\s*(?:{LEXICONS[language].or_words})\s+", re.IGNORECASE)
    others = [
        text[lead.end() :] for text in _BRACKETS.findall(answer) if (lead := starts_a_choice.match(text))
    ]
    parts = (part for text in (_BRACKETS.sub("", answer), *others) for part in _SEPARATOR.split(text))
    choices = (" ".join(text.split()) for text in parts if any(map(str.isalnum, text)))
    return tuple(dict.fromkeys([answer, *(said for text in choices for said in _readings(text, language))]))


def one_by_one(also: Iterable[str], answer: str, language: Language) -> tuple[str, ...]:
    """Two answers are meant by "un âne ou une mule", unless the answer has its own "ou"."""
    between = re.compile(rf",? (?:{LEXICONS[language].or_words}) ", re.IGNORECASE)
    return tuple(
        part for text in also for part in ([text] if between.search(answer) else between.split(text))
    )


@lru_cache(maxsize=1024)
def spelt_out(text: str, language: Language) -> str:
    """With abbreviations in full, and Roman numerals in digits."""
    lexicon = LEXICONS[language]
    for short, full in lexicon.abbreviations.items():
        text = re.sub(rf"\b{short}(?!\w)", full, text, flags=re.IGNORECASE)
    text = _LAST_LETTER.sub(lambda found: f"{found[1]}{_ROMAN[found[2]]}", text)
    return re.sub(_NUMERAL.format(ordinal=lexicon.ordinal_endings), _in_digits, text)


def _readings(text: str, language: Language) -> Iterator[str]:
    """With each way to say its numbers, such as "Henry the eighth", and the language's variants."""
    regnal = _regnal_numbers(language)

    def as_a_ruler(found: re.Match[str]) -> str:
        name, numeral = found.groups()
        number = int(numeral) if numeral.isdigit() else _ROMAN.get(numeral.upper())
        # In "Here I come", "I" is no number.
        ends = numeral.upper() != "I" or not any(map(str.isalnum, text[found.end() :]))
        return f"{name} {regnal[number]}" if number in regnal and name.istitle() and ends else found[0]

    yield spelt_out(text, language)
    yield (said := spelt_out(_AFTER_A_NAME.sub(as_a_ruler, text), language))
    for number, title in regnal.items():
        if said.lower().endswith(f" {title}") and (name := said[: -len(title) - 1]).istitle():
            yield f"{name} {number}"
    plainly = joined(words(said, language), language)
    for pattern, others in LEXICONS[language].variants.items():
        whole_words = re.compile(rf"\b{pattern}\b")
        yield from (whole_words.sub(other, plainly) for other in others if whole_words.search(plainly))
    if _YEAR.search(said):
        yield _YEAR.sub(lambda year: num2words(int(year[0]), lang=language, to="year"), said)


@cache
def _regnal_numbers(language: Language) -> dict[int, str]:
    return {number: LEXICONS[language].regnal(number) for number in _ROMAN.values() if number}


def _in_digits(numeral: re.Match[str]) -> str:
    value = _ROMAN.get((numeral[1] or numeral[2]).upper())
    return f"{value}{numeral[3] or ''}" if value else numeral[0]

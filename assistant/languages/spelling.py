"""Cut text into comparable words, however it was typed or transcribed."""

import re
import unicodedata
from functools import lru_cache

from num2words import num2words

from assistant.languages.language import LEXICONS, Language

_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "`": "'", "œ": "oe", "æ": "ae"})
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*'?")
_THOUSANDS = re.compile(r"(?<=\d)[ ,.\u00a0\u202f](?=000\b)")


def words(text: str, language: Language) -> list[str]:
    """Lower-case words, with numbers spelt out and "l'eau" cut into "l'" and "eau"."""
    return list(_words(text, language))


def content_words(text: str, language: Language) -> list[str]:
    return [word for word in _words(text, language) if word not in LEXICONS[language].function_words]


def joined(parts: list[str], language: Language) -> str:
    """The words as running text again."""
    elisions = LEXICONS[language].elisions
    return "".join(word if word in elisions else f"{word} " for word in parts).rstrip()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The text without case, accents or ligatures."""
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_TYPOGRAPHY))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def _words(text: str, language: Language) -> tuple[str, ...]:
    lexicon = LEXICONS[language]
    text = unicodedata.normalize("NFC", text).lower().translate(_TYPOGRAPHY)
    for symbol, name in lexicon.symbols.items():
        text = text.replace(symbol, f" {name} ")
    for pattern, said in lexicon.numerals.items():
        text = re.sub(pattern, said, text)
    number = re.compile(rf"(\d{{1,12}})(?:({lexicon.ordinal_endings})\b)?")
    text = number.sub(lambda found: f" {_spelt(found, language)} ", _THOUSANDS.sub("", text))
    found: list[str] = []
    for word in _WORD.findall(text):
        start = 0
        while (lead := word[start : word.find("'", start) + 1]) in lexicon.elisions:
            found.append(lead)
            start += len(lead)
        if word := word[start:].rstrip("'"):
            found.append(word)
    return tuple(found)


def _spelt(number: re.Match[str], language: Language) -> str:
    digits, ordinal = number.groups()
    return str(num2words(int(digits), lang=language, to="ordinal" if ordinal else "cardinal"))

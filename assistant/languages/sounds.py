"""Text as it sounds: one character for each phoneme, with look-alike phonemes merged."""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from assistant.languages import espeak
from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import words

_STRESS_AND_LENGTH = re.compile("[ˈˌː\u0329 -]")
_ALIKE = 0.75
_SHORTEST_PLURAL = 4


def sounds(text: str, language: Language) -> str:
    return "".join(word_sounds(word, language) for word in words(text, language))


@lru_cache(maxsize=16384)
def word_sounds(word: str, language: Language) -> str:
    """The sounds of one item of `words`."""
    lexicon = LEXICONS[language]
    singular = word.removesuffix("s") if len(word) >= _SHORTEST_PLURAL else word
    if known := lexicon.elisions.get(word) or lexicon.misread.get(word) or lexicon.misread.get(singular):
        return known
    for pattern, respelt in lexicon.respellings.items():
        word = re.sub(pattern, respelt, word)
    heard = _STRESS_AND_LENGTH.sub("", espeak.phonemes(word, lexicon.espeak_voice))
    for phoneme, merged in lexicon.same_sounds.items():
        heard = heard.replace(phoneme, merged)
    return re.sub(r"(.)\1", r"\1", heard)


def sound_alike(one: str, other: str, language: Language) -> bool:
    """Whether the two could be taken for each other in a noisy room."""
    return Levenshtein.normalized_similarity(sounds(one, language), sounds(other, language)) >= _ALIKE

"""Read a typed guess as its author meant it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import OSA

from assistant.languages.dictionary import lemmas, look_up
from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import fold, words

_LETTERS = re.compile(r"[^\W\d_]+")
_VOWELS = "aeiouhàâéèêîôœ"
_SHORTEST_MENDED = 5


def as_meant(text: str, answers: Iterable[Sequence[str]], language: Language) -> str:
    """With the answers' words in place of their misspellings. Each answer comes as its accepted forms.

    A real word is never a misspelling: a "moose" is no mouse. But where an answer is accepted in several
    forms of a word, it is in all of them, so "boirait" becomes "boire".
    """
    wanted: dict[str, str] = {}
    inflected: set[str] = set()
    for forms in answers:
        own = dict.fromkeys(word for form in forms for word in words(form, language))
        wanted |= {fold(word): word for word in own}
        counts = Counter(lemmas(word, language)[0] for word in own)
        inflected.update(lemma for lemma, count in counts.items() if count > 1 and lemma in own)
    inflected -= LEXICONS[language].function_words
    elisions = [lead.rstrip("'") for lead in LEXICONS[language].elisions]

    def mended(found: re.Match[str]) -> str:
        word, bare = "".join(words(found[0], language)), fold(found[0])
        if bare in wanted or word in LEXICONS[language].function_words:
            return found[0]
        if entry := look_up(word, language):
            return next((lemma for lemma in entry.lemmas if lemma in inflected), found[0])
        for lead in elisions:
            if bare.startswith(lead) and (rest := bare.removeprefix(lead)) in wanted and rest[0] in _VOWELS:
                return f"{lead}'{wanted[rest]}"
        return next((meant for key, meant in wanted.items() if _is_slip(bare, key)), found[0])

    text = unicodedata.normalize("NFC", text)
    # Apostrophes are often left out: "d odeur", "dodeur".
    for lead in elisions:
        text = re.sub(rf"(?i)(?<![\w'’])({lead}) (?=[{_VOWELS}]\w)", r"\1'", text)
    return _LETTERS.sub(mended, text)


def _is_slip(typed: str, meant: str) -> bool:
    """One letter is wrong, missing, added or swapped. People seldom miss the first."""
    return len(meant) >= _SHORTEST_MENDED and typed[:1] == meant[0] and OSA.distance(typed, meant) == 1

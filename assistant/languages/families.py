"""Which words share a root. Irregular families, such as eau and aquatique, come from a deck's lists."""

from functools import lru_cache

import snowballstemmer

from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import fold

# Shorter roots join strangers: mare, mari and marée.
_SHORTEST_ROOT = 4


def same_root(one: str, other: str, language: Language) -> bool:
    return not _roots(one.lower(), language).isdisjoint(_roots(other.lower(), language))


@lru_cache(maxsize=4096)
def _roots(word: str, language: Language) -> frozenset[str]:
    singular = word[:-1] if len(word) > 3 and word[-1] in "sx" else word
    stems = {snowballstemmer.stemmer(LEXICONS[language].stemmer).stemWord(word)}
    for base in (word, singular):
        stems.update(base.removesuffix(suffix) for suffix in LEXICONS[language].suffixes)
    undoubled = {stem[:-1] if stem[-2:-1] == stem[-1:] else stem for stem in stems}
    return frozenset(fold(root) for root in stems | undoubled if len(root) >= _SHORTEST_ROOT) | {
        fold(word),
        fold(singular),
    }

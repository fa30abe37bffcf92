"""Which words share a root. Irregular families, such as eau and aquatique, come from a deck's lists."""

from functools import lru_cache

import snowballstemmer

from assistant.languages.dictionary import lemmas, look_up, starting_with
from assistant.languages.language import LEXICONS, Language
from assistant.languages.sounds import word_sounds
from assistant.languages.spelling import fold

# Shorter roots join strangers: mare, mari and marée.
_SHORTEST_ROOT = 4
# Rarer words are more often misheard than said.
_COMMON = 28
_LARGEST_FAMILY = 6


def same_root(one: str, other: str, language: Language) -> bool:
    ours, theirs = ({*map(fold, _roots(word.lower(), language))} for word in (one, other))
    return not ours.isdisjoint(theirs)


@lru_cache(maxsize=1024)
def family(word: str, language: Language) -> tuple[str, ...]:
    """The commonest words of its root, each of which sounds unlike it and the others."""
    word = word.lower()
    lemma = look_up(lemmas(word, language)[0], language)
    entries = {look_up(form, language) for form in ((lemma.word, *lemma.forms) if lemma else ())}
    for root in _roots(word, language):
        if len(root) >= _SHORTEST_ROOT:
            entries.update(entry for entry in starting_with(root, language) if entry.lemmas[0] == entry.word)
    common = sorted(
        (-entry.commonness, entry.word)
        for entry in entries
        if entry and entry.in_lexicon and entry.commonness >= _COMMON
    )
    by_sound = {word_sounds(word, language): word}
    for _, other in common:
        if same_root(word, other, language) and other not in LEXICONS[language].function_words:
            by_sound.setdefault(word_sounds(other, language), other)
    return tuple(by_sound.values())[1 : _LARGEST_FAMILY + 1]


@lru_cache(maxsize=4096)
def _roots(word: str, language: Language) -> frozenset[str]:
    lexicon = LEXICONS[language]
    bases = {word, lemmas(word, language)[0]}
    if len(word) > _SHORTEST_ROOT and not look_up(word, language):
        bases.add(word.removesuffix("s"))
    stems = set(snowballstemmer.stemmer(lexicon.stemmer).stemWords(bases))
    stems.update(base.removesuffix(suffix) for base in bases for suffix in lexicon.suffixes)
    undoubled = {stem[:-1] if stem[-2:-1] == stem[-1:] else stem for stem in stems}
    return frozenset(root for root in stems | undoubled if len(root) >= _SHORTEST_ROOT) | bases

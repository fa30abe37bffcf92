"""Know a wording when its words come in another order or form, with small words in between."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from assistant.languages.dictionary import lemmas
from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import words
from assistant.referee.everyday import everyday, left_over

# The number of a wording's telling words, and of all its words that were said in the very same form.
Fit: TypeAlias = tuple[int, int]


class _Parsed(NamedTuple):
    """A paraphrase must keep the `telling` words."""

    words: frozenset[str]
    lemmas: frozenset[str]
    telling: tuple[str, ...]
    denies: bool


def paraphrased(
    wordings: Iterable[str], said: Sequence[str], language: Language, report: bool
) -> Iterator[tuple[Fit, str]]:
    """A request may change its forms. A `report` may not: "she got it" is not "she will get it"."""
    known, heard = everyday(language), _parsed(" ".join(said), language)
    # A set phrase is no form of a verb: "la partie" does not mean that somebody leaves.
    free = _parsed(" ".join(left_over(said, known.requests)), language)
    markers = _parsed(" ".join(known.markers.texts), language).words & free.words

    def among(word: str, text: _Parsed) -> bool:
        return not text.lemmas.isdisjoint(lemmas(word, language))

    for text in wordings:
        wording = _parsed(text, language)
        if report:
            kept = wording.words <= heard.words
        else:
            kept = bool(wording.telling) and all(
                one in heard.words or among(one, free) for one in wording.telling
            )
        if kept and wording.denies == heard.denies and all(among(marker, wording) for marker in markers):
            yield (len(wording.telling), len(wording.words & heard.words)), text


def accounts_for(wordings: Iterable[str], said: Sequence[str], language: Language) -> bool:
    """Whether each word is small talk, or some form of a word of theirs."""
    known = everyday(language)
    expected = _small_talk(language).union(*(_parsed(text, language).lemmas for text in wordings))
    left = left_over(said, known.leads, known.hedges, known.negatives)
    return not any(expected.isdisjoint(lemmas(word, language)) for word in left)


@lru_cache(maxsize=4096)
def _parsed(text: str, language: Language) -> _Parsed:
    """Function words alone ("on y va") mean nothing in another shape, and a noun ("my turn") is no verb."""
    own, known, lexicon = words(text, language), everyday(language), LEXICONS[language]
    light = lexicon.light_words.union(map(str.lower, (*known.auxiliaries.texts, *known.negatives.texts)))
    telling = tuple(word for word in own if word not in light)
    is_noun = len(own) == 2 and any(own[0] in articles for articles in lexicon.swaps)
    return _Parsed(
        frozenset(own),
        frozenset(lemma for word in own for lemma in lemmas(word, language)),
        () if is_noun or lexicon.function_words.issuperset(telling) else telling,
        any(known.negatives.spans(own)),
    )


@cache
def _small_talk(language: Language) -> frozenset[str]:
    known, lexicon = everyday(language), LEXICONS[language]
    small = {*lexicon.function_words, *lexicon.light_words}
    small.update(words(" ".join((*known.requests.texts, *known.auxiliaries.texts)), language))
    return frozenset(lemmas(word, language)[0] for word in small)

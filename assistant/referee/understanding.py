"""What the words round a hit make of it: a guess, a denial, an item in a list, or other talk."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise

from rapidfuzz import fuzz

from assistant.languages.everyday import Wordings, everyday, left_over
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import fold, words
from assistant.referee.numbers import TALK
from assistant.referee.remarks import Manner
from assistant.referee.talk import Place, Written, texts

_SMALL_WORDS_DENIED = 3
_SHORTEST_HEDGE = 3
# Adjectives pile up with nothing between them, so such a word is less of a rival.
_UNSEPARATED = 0.75


def vocabulary(phrases: Iterable[str], language: Language) -> frozenset[str]:
    return frozenset(fold(word) for phrase in phrases for word in words(phrase, language))


def other_words(
    written: tuple[Written, ...], language: Language, expected: Collection[str] = ()
) -> list[str]:
    """The words that are neither hedges, nor small, nor in the `expected` vocabulary."""
    known = everyday(language)
    left = left_over(texts(written), known.leads, known.hedges, known.articles, known.giving_up, known.yes)
    return [word for word in left if fold(word) not in expected]


def manner_of(place: Place, forms: Sequence[str], expected: Collection[str], language: Language) -> Manner:
    """`place` is that of a hit on one of the `forms`, within its utterance."""
    known, clause = everyday(language), place.clause
    completes = bool(clause.before) and fold(clause.before[-1].text) in expected
    if not completes and (_is_inside(place, known.giving_up, expected) or _only_gives_up(place, language)):
        return "giving_up"
    if _is_misheard(place, forms, language):
        return "guess"
    if not completes:
        if _is_inside(place, known.asides, expected) or _is_inside(place, known.hedges, expected):
            return "in_talk"
        if is_denied(place, expected, language):
            return "denied"

    def others(written: tuple[Written, ...]) -> list[str]:
        left = other_words(written, language, expected)
        return [] if _sounds_like_a_hedge(left, language) else left

    if not (others(place.before) or others(place.after)):
        return "guess"
    before = texts(clause.before)
    while before and (fold(before[-1]) in expected or known.articles.ends(before)):
        before.pop()
    announced = known.leads.ends(before) or _asks_if_not(clause, language)
    return "in_talk" if others(clause.after) or (others(clause.before) and not announced) else "apart"


def is_denied(place: Place, expected: Collection[str], language: Language) -> bool:
    """As in "not a dog, a wolf". "C'est pas un chien ?" asks, and "must not walk a dog" forbids."""
    known, clause = everyday(language), place.clause
    if _asks_if_not(clause, language):
        return False
    before = texts(clause.before)
    for _ in range(_SMALL_WORDS_DENIED + 1):
        if known.prohibitions.ends(before):
            return False
        if known.denials.ends(before):
            return True
        if length := known.negations.ends(before):
            starts_clause = not other_words(clause.before[: len(before) - length], language)
            rival = known.articles.starts(texts(clause.after)) and other_words(
                clause.after[:2], language, expected
            )
            return starts_clause or bool(rival and len(before) < len(clause.before))
        if not before or before.pop() not in LEXICONS[language].function_words:
            break
    return False


def is_taken_back(place: Place, language: Language) -> bool:
    """As in "a dog, no, a wolf"."""
    after, known = texts(place.after), everyday(language)
    length = known.retractions.starts(after)
    return bool(length and known.articles.starts(after[length:]) and other_words(place.after, language))


def is_listed(place: Place, expected: Collection[str], language: Language) -> bool:
    """As in "a cat, a dog, a wolf or a fox"."""
    known, rivals = everyday(language), 0.0
    # "The door of the house" is one thing.
    linking = {
        word
        for before, word in pairwise(place.words)
        if known.links.starts([word.text]) and not (before.stop or known.conjunctions.starts([before.text]))
    }
    for side, backwards in ((place.before[::-1], True), (place.after, False)):
        separated = not backwards and any(word.stop for word in place.inside[-1:])
        for word in side:
            if word in linking:
                break
            separated |= backwards and bool(word.stop)
            if known.articles.starts([word.text]) or known.conjunctions.starts([word.text]):
                separated = True
                continue
            if word.text in LEXICONS[language].function_words or fold(word.text) in expected:
                break
            if not (known.hedges.starts([word.text]) or word.text in _number_words(language)):
                rivals += 1 if separated else _UNSEPARATED
            separated = not backwards and bool(word.stop)
    return rivals >= TALK["list_items"]


@cache
def _number_words(language: Language) -> frozenset[str]:
    """A number takes several words, and is one thing."""
    return frozenset(word for number in (*range(101), 200, 1000) for word in words(str(number), language))


def _sounds_like_a_hedge(said: list[str], language: Language) -> bool:
    heard = sounds(" ".join(said), language)
    hedges = (sounds(text, language) for text in everyday(language).hedges.texts)
    return any(
        len(hedge) >= _SHORTEST_HEDGE and fuzz.ratio(heard, hedge) >= 100 * TALK["hedge_like"]
        for hedge in (hedges if said else ())
    )


def _only_gives_up(place: Place, language: Language) -> bool:
    """Whether the hit lies on no word, in an utterance that gives up and says nothing else."""
    known, said = everyday(language), texts(place.words)
    gives_up = any(known.giving_up.spans(said)) and not left_over(said, known.giving_up, known.hedges)
    return gives_up and not place.inside


def _asks_if_not(clause: Place, language: Language) -> bool:
    known, before = everyday(language), texts(clause.before)
    negative = any(known.denials.spans(before)) or any(known.negations.spans(before))
    return negative and any("?" in word.stop for word in clause.words[-1:])


def _is_inside(place: Place, phrases: Wordings, expected: Collection[str]) -> bool:
    """Whether it is in a set phrase that is more than the answer."""
    first, end, said = len(place.before), len(place.before) + len(place.inside), texts(place.words)
    return bool(place.inside) and any(
        span.start <= first and end <= span.stop and any(fold(said[rank]) not in expected for rank in span)
        for span in phrases.spans(said)
    )


def _is_misheard(place: Place, forms: Sequence[str], language: Language) -> bool:
    """A lone word is often written as two or three others, which spill over its edges."""
    around = sum(word.end - word.start for word in (*place.before, *place.after))
    if around > TALK["misheard_seconds"]:
        return False
    said = " ".join(texts(place.words))
    return not any(find(form, said, language).certain for form in forms)

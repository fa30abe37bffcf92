"""Which words of an answer must be said, and the shorter ways of saying it that follow.

Articles, possessives, pronouns and "ne" may be dropped or changed, and so may a word that only ties the
answer to what comes before it: "que jamais", "en mangeant". Any other word carries the sense. A deck may
decide otherwise, by putting the key words in bold.
"""

from collections.abc import Iterable
from functools import lru_cache

from assistant.languages.answers import alternatives, one_by_one
from assistant.languages.bold import bold_words, plain
from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import joined, words


def accepted_forms(answer: str, also: Iterable[str], language: Language) -> tuple[str, ...]:
    """Every way in which the answer or one of its alternatives counts, as written first."""
    others = one_by_one(also, answer, language)
    written = [form for text in (answer, *others) for form in alternatives(text, language)]
    short = (form for text in written for form in short_forms(text, language))
    return tuple(dict.fromkeys([*map(plain, written), *short]))


def key_words(answer: str, language: Language) -> tuple[str, ...]:
    return tuple(word for word, is_key in _marked(answer, language) if is_key)


@lru_cache(maxsize=1024)
def short_forms(answer: str, language: Language) -> tuple[str, ...]:
    """From the first key word to the last, then with the words between them dropped, or one changed."""
    marked = _marked(answer, language)
    keys = [n for n, (_, is_key) in enumerate(marked) if is_key]
    if not keys:
        return ()
    span = marked[keys[0] : keys[-1] + 1]
    parts = [word for word, _ in span]
    forms = [parts, [word for word, is_key in span if is_key]]
    for n, (word, is_key) in enumerate(span):
        swaps = (other for group in LEXICONS[language].swaps if word in group for other in group)
        forms += [] if is_key else [[*parts[:n], other, *parts[n + 1 :]] for other in swaps]
    whole = [word for word, _ in marked]
    return tuple(dict.fromkeys(joined(form, language) for form in forms if form != whole))


def bare_forms(answer: str, language: Language) -> tuple[str, ...]:
    """Without its leading preposition. They count only alone: "feu" is "sans feu", but not "avec du feu"."""
    first, *rest = words(answer, language) or [""]
    if first not in LEXICONS[language].prepositions or not rest or bold_words(answer):
        return ()
    return joined(rest, language), *short_forms(joined(rest, language), language)


def _marked(answer: str, language: Language) -> list[tuple[str, bool]]:
    """Each word, and whether it is a key word."""
    stretches = enumerate(answer.split("**"))
    by_bold = [(word, n % 2 == 1) for n, stretch in stretches for word in words(stretch, language)]
    # An answer that is all in bold singles out no word.
    if len({is_key for _, is_key in by_bold}) > 1:
        return by_bold
    lexicon, parts = LEXICONS[language], words(answer, language)
    marked: list[tuple[str, bool]] = []
    begun = False
    for n, word in enumerate(parts, 1):
        if n == len(parts):
            # An article cannot end an answer: "le son" is a sound.
            is_key = not begun or word not in lexicon.pronouns
        else:
            is_key = word not in lexicon.light_words and (begun or word not in lexicon.links)
        begun |= is_key
        marked.append((word, is_key))
    return marked

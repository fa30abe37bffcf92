"""What only the holder of a secret may not say: a word of its family, its letters, or a banned word."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase

from assistant.languages.everyday import everyday
from assistant.languages.families import family, same_root
from assistant.languages.key_words import key_words
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import fold
from assistant.referee.moment import Moment
from assistant.referee.numbers import BREACH
from assistant.referee.remarks import Kind, Remark
from assistant.referee.talk import Written, texts
from assistant.referee.understanding import vocabulary
from assistant.rules.evidence import Phrase
from assistant.rules.listening import Listening, Target

_LETTERS_SCORED = 4
_SHORTEST_FORBIDDEN = 3


def watched(
    target: Target, hidden: tuple[str, ...], listening: Listening, language: Language
) -> list[Phrase]:
    return [phrase for _, phrase, _ in _watched(target, hidden, listening.banned, language)]


def breaches(target: Target, hidden: tuple[str, ...], moment: Moment) -> Iterator[Remark]:
    """What only the transcript shows is arguable: stems mislead, and so do the names of letters."""
    language, utterance = moment.language, moment.utterance
    speaker = moment.speaker(moment.holder_of(target), utterance.voice, "sentence")

    def remark(kind: Kind, start: float, end: float, score: float, arguable: bool) -> Remark:
        said = " ".join(texts(moment.place(start, end).clause.words))
        return Remark(kind, start, end, score, "in_talk", speaker, said, distinctive=True, arguable=arguable)

    for kind, phrase, arguable in _watched(target, hidden, moment.listening.banned, language):
        if hit := moment.hit(phrase):
            yield remark(kind, hit.start, hit.end, hit.score, arguable)
    place = moment.talk.place(utterance.start, utterance.end)
    printed = vocabulary((f"{one.opening} {one.answer}" for one in moment.listening.targets), language)
    for word in place.inside:
        if fold(word.text) not in printed and _is_relative(word.text, hidden, language):
            yield remark("root", word.start, word.end, BREACH["plain"], arguable=True)
    if (letters := _spelt(place.words, hidden, language)) and letters[-1].end > utterance.start:
        yield remark("spelt", letters[0].start, letters[-1].end, BREACH["plain"], arguable=True)


def _is_relative(word: str, hidden: tuple[str, ...], language: Language) -> bool:
    return word not in LEXICONS[language].function_words and any(
        same_root(word, one, language) for one in hidden
    )


@lru_cache(maxsize=256)
def _watched(
    target: Target, hidden: tuple[str, ...], banned: tuple[str, ...], language: Language
) -> tuple[tuple[Kind, Phrase, bool], ...]:
    """Each kind of breach, its phrase, and whether it is arguable."""

    def worth_watching(word: str) -> bool:
        return (
            len(sounds(word, language)) >= _SHORTEST_FORBIDDEN
            and word.lower() not in LEXICONS[language].function_words
            and not find(word, target.opening, language).certain
        )

    # One word of a longer answer is not the answer, but it is of its family.
    listed = (*(hidden if len(key_words(target.answer, language)) > 1 else ()), *target.forbidden)
    related = (one for word in hidden for one in family(word, language))
    letters = (fold(word)[:_LETTERS_SCORED].upper() for word in hidden if len(word) >= BREACH["letters"])
    kinds: list[tuple[Kind, tuple[str, ...], bool]] = [
        ("root", tuple(filter(worth_watching, listed)), False),
        ("root", tuple(filter(worth_watching, related)), True),
        ("spelt", tuple(gap.join(each) for each in letters for gap in ("-", ", ", " ")), False),
        ("banned", banned, False),
    ]
    return tuple((kind, Phrase(forms, "watched"), arguable) for kind, forms, arguable in kinds if forms)


def _spelt(said: tuple[Written, ...], hidden: tuple[str, ...], language: Language) -> tuple[Written, ...]:
    """The run of words that sounds like a hidden word's letters, which may come in as many utterances."""
    names = dict(zip(ascii_lowercase, everyday(language).letters.texts, strict=True))
    # A name of two words would shift the ranks of the match.
    heard = " ".join(names.get(word.text, word.text).replace(" ", "") for word in said)
    for word in hidden:
        letters = [names[letter].replace(" ", "") for letter in fold(word) if letter in names]
        for count in {len(letters), min(len(letters), _LETTERS_SCORED)}:
            match = find(" ".join(letters[:count]), heard, language)
            run = said[match.first : match.last + 1]
            # Talk in short words often sounds a little like letters.
            lettered = sum(len(one.text) == 1 for one in run) >= 2 or match.certain
            if lettered and len(run) >= BREACH["letters"] and match.similarity >= BREACH["like_letters"]:
                return run
    return ()

"""From Vosk's readings of a stretch to hits in log-odds.

Vosk's confidence in a word is often 1 for a wrong one, and is split between homophones. So a phrase
scores by how far the best reading with its sounds leads the best reading without them.
"""

from collections.abc import Sequence

from rapidfuzz import fuzz

from assistant.hearing.vosk.decoder import Reading, Word
from assistant.hearing.vosk.vocabulary import UNKNOWN, Vocabulary
from assistant.languages.language import Language
from assistant.languages.matching import Match, find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import words
from assistant.rules.evidence import UNSURE, Hit, Phrase

# Vosk keeps no reading that lags by much more than this.
_UNRIVALLED = 3.0
_NEARLY = -1.0
# Scraps of noise resemble short words, which must therefore win by more.
_ENOUGH_SOUNDS, _PER_MISSING_SOUND = 4, 0.75
_PLAINLY_SAID = 1.0
_MISREAD_OPENING = 0.75
_NEAR_ANSWER, _LONG_ANSWER = 0.8, 7


def hits(
    phrases: Sequence[Phrase], readings: Sequence[Reading], before: Sequence[Word], vocabulary: Vocabulary
) -> tuple[Hit, ...]:
    """A phrase may begin among the words `before` the stretch, but must end in it."""
    lines = [_Line(reading, before, vocabulary.language) for reading in readings]
    found = (_hit(phrase, lines, vocabulary) for phrase in dict.fromkeys(phrases))
    return tuple(hit for hit in found if hit and hit.score >= UNSURE)


class _Line:
    """A reading cut into words as `find` counts them, each with its times."""

    def __init__(self, reading: Reading, before: Sequence[Word], language: Language) -> None:
        self.lag = reading.lag
        self._language = language
        earlier = self._parts(before)
        self._fresh = len(earlier)
        self._words = earlier + self._parts(reading.words)
        self._sounds = sounds(self._text(0), language)

    def search(self, form: str) -> tuple[Match, float, float] | None:
        """The best match that ends in the stretch, with its start and end."""
        if not fuzz.partial_ratio(sounds(form, self._language), self._sounds, score_cutoff=60):
            return None
        found = [
            (match, self._words[skip + match.first].start, self._words[skip + match.last].end)
            for skip in dict.fromkeys((self._fresh, 0))
            if (match := find(form, self._text(skip), self._language)).similarity
            and skip + match.last >= self._fresh
        ]
        return max(found, key=lambda one: (one[0].certain, one[0].similarity), default=None)

    def _text(self, skip: int) -> str:
        return " ".join(word.text for word in self._words[skip:])

    def _parts(self, tokens: Sequence[Word]) -> list[Word]:
        return [
            Word(part, token.start, token.end)
            for token in tokens
            if token.text != UNKNOWN
            for part in words(token.text, self._language)
        ]


def _hit(phrase: Phrase, lines: Sequence[_Line], vocabulary: Vocabulary) -> Hit | None:
    said = [(line, _said(phrase, line, vocabulary.language)) for line in lines]
    rival_lag = next((line.lag for line, hit in said if hit is None), _UNRIVALLED)
    found = [
        Hit(phrase, hit.score + min(rival_lag, _UNRIVALLED) - line.lag, hit.start, hit.end)
        for line, hit in said
        if hit
    ]
    if lines and said[0][1] is None and phrase.role != "watched":
        found += _nearly_said(phrase, lines[0], vocabulary)
    return max(found, key=lambda hit: hit.score, default=None)


def _said(phrase: Phrase, line: _Line, language: Language) -> Hit | None:
    """Where the line has the phrase, scored with the phrase's handicap alone."""
    for form in phrase.forms:
        if found := line.search(form):
            match, start, end = found
            if match.certain or (phrase.role == "opening" and match.similarity >= _MISREAD_OPENING):
                handicap = _PER_MISSING_SOUND * max(_ENOUGH_SOUNDS - len(sounds(form, language)), 0)
                if phrase.role == "watched" and not _has_opening(line, phrase.follows):
                    handicap += _PLAINLY_SAID
                return Hit(phrase, -handicap, start, end)
    return None


def _has_opening(line: _Line, opening: str) -> bool:
    found = line.search(opening)
    return found is not None and found[0].similarity >= _MISREAD_OPENING


def _nearly_said(phrase: Phrase, line: _Line, vocabulary: Vocabulary) -> list[Hit]:
    """Unsure hits: a long answer with a slip, or the stand-in for a word that the model lacks."""
    near = []
    for form in phrase.forms:
        long_answer = phrase.role == "answer" and len(sounds(form, vocabulary.language)) >= _LONG_ANSWER
        found = line.search(vocabulary.nearest(form))
        if found and (found[0].certain or (long_answer and found[0].similarity >= _NEAR_ANSWER)):
            near.append(Hit(phrase, _NEARLY, *found[1:]))
    return near

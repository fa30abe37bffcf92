"""From Vosk's readings of a stretch to findings in log-odds.

Vosk's confidence in a word is often 1 for a wrong one, and is split between homophones. So a phrase
scores by how far the best reading with its sounds leads the best reading without them.
"""

from collections.abc import Sequence

from rapidfuzz import fuzz

from assistant.hearing.engine import Finding, Query
from assistant.hearing.vosk.decoder import ALTERNATIVES, Alternative
from assistant.hearing.vosk.vocabulary import UNKNOWN, Vocabulary
from assistant.languages.language import Language
from assistant.languages.matching import Match, find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import words
from assistant.rules.evidence import UNSURE, Word

# Vosk keeps no reading that lags by much more than this.
_UNRIVALLED = 3.0
# Speech that Vosk could not write stays among the words, as one that no text holds.
_UNWRITTEN = "xxx"
_NEARLY = -1.0
# Scraps of noise resemble short words, which must therefore win by more.
_ENOUGH_SOUNDS, _PER_MISSING_SOUND = 4, 0.75
_NEAR_ANSWER, _LONG_ANSWER = 0.8, 7


class VoskTranscription:
    """A text may begin among the words `before` the stretch, but must end in it."""

    def __init__(
        self, alternatives: Sequence[Alternative], before: Sequence[Word], vocabulary: Vocabulary
    ) -> None:
        self._vocabulary = vocabulary
        self._lines = [_Line(one, before, vocabulary.language) for one in alternatives]
        self.text = " ".join(word.text for word in alternatives[0].words).replace(UNKNOWN, "…")
        self.words = self._lines[0].fresh

    def score(self, queries: Sequence[Query], since: float = 0.0) -> dict[str, Finding]:
        found = {query.text: self._finding(query, since) for query in queries}
        return {text: finding for text, finding in found.items() if finding and finding.score >= UNSURE}

    def _finding(self, query: Query, since: float) -> Finding | None:
        length = len(sounds(query.text, self._vocabulary.language))
        searched = ((line.lag, line.search(query.text, since)) for line in self._lines)
        said = [(lag, found[1:] if found and found[0].certain else None) for lag, found in searched]
        # If the list of readings is full, a rival may lie just behind its last one.
        unlisted = said[-1][0] if len(said) >= ALTERNATIVES else _UNRIVALLED
        rival_lag = min(next((lag for lag, place in said if place is None), unlisted), _UNRIVALLED)
        handicap = _PER_MISSING_SOUND * max(_ENOUGH_SOUNDS - length, 0)
        findings = [Finding(rival_lag - lag - handicap, *place) for lag, place in said if place]
        if query.expected and said[0][1] is None:
            # A long text with a slip, or the stand-in for a word that the model lacks.
            near = self._lines[0].search(self._vocabulary.nearest(query.text), since)
            if near and (near[0].certain or (length >= _LONG_ANSWER and near[0].similarity >= _NEAR_ANSWER)):
                findings.append(Finding(_NEARLY, *near[1:]))
        return max(findings, key=lambda finding: finding.score, default=None)


class _Line:
    """A reading cut into words as `find` counts them, each with its times."""

    def __init__(self, reading: Alternative, before: Sequence[Word], language: Language) -> None:
        self.lag = reading.lag
        self._language = language
        earlier = self._parts(before)
        self._fresh = len(earlier)
        self._words = earlier + self._parts(reading.words)
        self.fresh = tuple(self._words[self._fresh :])
        self._sounds = sounds(self._text(0), language)

    def search(self, form: str, since: float) -> tuple[Match, float, float] | None:
        """The best match that ends in the stretch, with its start and end."""
        if not fuzz.partial_ratio(sounds(form, self._language), self._sounds, score_cutoff=60):
            return None
        too_early = sum(word.start < since for word in self._words)
        found = [
            (match, self._words[skip + match.first].start, self._words[skip + match.last].end)
            for skip in dict.fromkeys((max(self._fresh, too_early), too_early))
            if (match := find(form, self._text(skip), self._language)).similarity
            and skip + match.last >= self._fresh
            and all(
                word.text != _UNWRITTEN for word in self._words[skip + match.first : skip + match.last + 1]
            )
        ]
        return max(found, key=lambda one: (one[0].certain, one[0].similarity), default=None)

    def _text(self, skip: int) -> str:
        return " ".join(word.text for word in self._words[skip:])

    def _parts(self, tokens: Sequence[Word]) -> list[Word]:
        return [
            Word(part, token.start, token.end)
            for token in tokens
            for part in ([_UNWRITTEN] if token.text == UNKNOWN else words(token.text, self._language))
        ]

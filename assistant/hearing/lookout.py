"""Watch for an answer while its window is still open, so that the ruling need not wait for a lull."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.audio.samples import RATE
from assistant.hearing.spotter import Spotter
from assistant.hearing.whisper.phonemes import MOST_SOUNDS, PhonemeTrack, Spot
from assistant.hearing.windows import Window
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import essential
from assistant.languages.sounds import sounds
from assistant.rules.evidence import Hit, Phrase

# Fitted by training/fit_answers.py, on `terms`.
WEIGHTS = (-4.98, 5.22, -3.44, -3.45, 2.83, -1.57, -0.11, 1.26, -1.15, -4.24, -1.22, -1.25, 1.54, 1.24)

# In seconds. It looks back over the answer, said slowly, and what came just before.
_A_SOUND, _MARGIN, _LONGEST = 0.13, 0.9, 3.0
_BEFORE, _SAME_START, _SAME_END = 0.5, 0.12, 0.12
# A word is only over once this long has passed: "pois" may still become "poisson".
_OVER, _OVER_IN_A_DIN = 0.06, 0.1
# The room's echo draws its last sound out, so a lull also shows that it is over.
_OVER_BY_LULL = 0.12
# Log-odds from which it needs no second opinion, from which it is worth one, and the gain worth another.
_PLAIN, _PROMISING, _LIKELIER = 0.7, -2.6, 1.5
_CLOSED, _MOST_OTHER_SPEECH = 0.3, 0.08


@dataclass(frozen=True)
class Sighting:
    """A `plain` one was said by itself, beyond doubt. Any other is only worth weighing."""

    hit: Hit
    plain: bool


class Lookout:
    def __init__(self, spotter: Spotter, language: Language) -> None:
        self._spotter = spotter
        self._language: Language = language
        self.restart()

    def restart(self) -> None:
        self._told_until = 0.0
        self._last: Hit | None = None

    def told(self, until: float) -> None:
        """A word that ended by then needs no sighting."""
        self._told_until = max(self._told_until, until)

    def sighting(self, glimpse: Window, phrases: Sequence[Phrase]) -> Sighting | None:
        """The likeliest answer that has just been said, if it is news."""
        answers = [(phrase, form) for phrase in phrases if phrase.role == "answer" for form in phrase.forms]
        longest = max(len(sounds(form, self._language)) for _, form in answers)
        samples = glimpse.samples[-int(min(_MARGIN + _A_SOUND * longest, _LONGEST) * RATE) :]
        track, seconds = self._spotter.track(samples), len(samples) / RATE
        spots = [(phrase, form, track.find(form)) for phrase, form in answers]
        phrase, form, spot = max(spots, key=lambda one: self._score(one[2], one[1]))
        hit = Hit(phrase, self._score(spot, form), spot.start, spot.end, syllables=spot.syllables)
        lull = glimpse.end - glimpse.speech_end
        over = seconds - spot.end >= _OVER or lull >= _OVER_BY_LULL
        if hit.score < _PROMISING or not over or self._is_outdone(hit, track, phrases):
            return None
        hit = hit.later(glimpse.end - seconds)
        if hit.end <= self._told_until + _SAME_END:
            return None
        # The spotter may miss the reader's "oui", which makes their saying an ending no foul.
        led = phrase.follows and hit.start - glimpse.speech_start > _SAME_START
        if hit.score >= _PLAIN and not led and _stands_alone(spot, track, seconds):
            return Sighting(hit, plain=True)
        tried = self._last and hit.within(0, self._last.end) and hit.score < self._last.score + _LIKELIER
        # Once the sound has dropped, the window is about to close anyway.
        if tried or seconds - spot.end < _OVER_IN_A_DIN or lull > 0.05:
            return None
        self._last = hit
        return Sighting(hit, plain=False)

    def _score(self, spot: Spot, text: str) -> float:
        return float(np.dot(WEIGHTS, terms(spot, text, self._language))) if spot.terms else -math.inf

    def _is_outdone(self, hit: Hit, track: PhonemeTrack, phrases: Sequence[Phrase]) -> bool:
        """The wake word or a forbidden word may sound much like the answer: "arbitre" and "arbre"."""
        rivals = [form for phrase in phrases if phrase.role == "watched" for form in phrase.forms]
        return any(
            hit.within(spot.start, spot.end) and self._score(spot, rival) > hit.score
            for rival in (LEXICONS[self._language].wake_word, *rivals)
            for spot in [track.find(rival)]
        )


def terms(spot: Spot, text: str, language: Language) -> tuple[float, ...]:
    return 1.0, math.sqrt(min(len(sounds(essential(text, language), language)), MOST_SOUNDS)), *spot.terms


def _stands_alone(spot: Spot, track: PhonemeTrack, seconds: float) -> bool:
    """Otherwise it may end an opening, follow the reader's "oui", or be part of a longer word."""
    others = track.speech(spot.start - _BEFORE, spot.start - 0.04) + track.speech(spot.end + 0.02, seconds)
    return spot.closed >= _CLOSED and others <= _MOST_OTHER_SPEECH

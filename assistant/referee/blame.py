"""Did the reader say the ending? A word says little of a voice, so how it follows the opening counts too."""

import math
from typing import Literal

import numpy as np

from assistant.referee.voices import same_speaker
from assistant.rules.evidence import Hit

# Fitted by training/fit_run_on.py, on the terms of `continuity`, and on those of `junction` after them.
WEIGHTS = (-0.38, 0.31, 1.25, -5.16, -0.5)
WEIGHTS_WITH_JUNCTION = (1.88, 0.31, 1.4, -4.5, -0.31, -4.32, -3.11)

SAME_BREATH_SECONDS = 0.6
_LONGEST_BREAK, _ROUGH_TIMES = 0.2, 0.15
_MOST_DECIBELS, _STEEPEST_STEP = 4, 10
_USUAL_SOUND = 0.08
# Log-odds that it was the reader, for a foul and for a suspicion.
_IN_SAME_BREATH = (0.3, -0.7)
_AFTER_A_PAUSE = (4.5, 1.0)
# An ending that was not plain is only suspected. The surer the voice, the less plain it need be.
_PLAIN, _PLAIN_IN_SAME_BREATH, _FAIRLY_PLAIN = 2.5, 2.0, 0.25
# With no voice print, only an ending that runs on without the least break is suspected.
_NO_BREAK_SECONDS = 0.06


def continuity(opening: Hit, ending: Hit, odds: float | None) -> tuple[float, ...] | None:
    """Voice, break and loudness: a sentence dies away, where a guess starts afresh."""
    if odds is None or not ending.voice or abs(ending.start - opening.end) > SAME_BREATH_SECONDS:
        return None
    louder = ending.voice.peak - opening.voice.peak if opening.voice else 0
    # The opening just before says as much as all the reader's other samples.
    lately = same_speaker(ending.voice, [opening.voice]) if opening.voice else odds
    return 1.0, odds, lately or 0, _break(opening, ending), min(max(louder, -_MOST_DECIBELS), _MOST_DECIBELS)


def junction(opening: Hit, ending: Hit) -> tuple[float, ...]:
    """From the opening's last vowel to the ending's first. A reader who means to stop fades and lingers."""
    if not (opening.syllables and ending.syllables):
        return ()
    last, first = opening.syllables[-1], ending.syllables[0]
    each_sound = max(first.at - last.at, 0.04) / (1 + last.consonants + first.consonants)
    return min(max((first.level - last.level) / _STEEPEST_STEP, -1), 1), math.log(each_sound / _USUAL_SOUND)


def _break(opening: Hit, ending: Hit) -> float:
    """From 0 to 1, for a gap or an overlap. Rough times may hide a short one, or invent a long one."""
    seconds = abs(ending.start - opening.end)
    if opening.syllables and ending.syllables:
        return min(seconds / _LONGEST_BREAK, 1)
    return max(seconds, _ROUGH_TIMES)


def blame_for(ending: Hit, opening: Hit | None, odds: float | None) -> Literal["foul", "suspect", ""]:
    """`opening` is given if no pause followed it. `odds` are those that the voice is the reader's."""
    (foul, suspect), plain = _AFTER_A_PAUSE, _PLAIN
    if opening and (terms := continuity(opening, ending, odds)):
        join = junction(opening, ending)
        odds = float(np.dot(WEIGHTS_WITH_JUNCTION if join else WEIGHTS, terms + join))
        (foul, suspect), plain = _IN_SAME_BREATH, _PLAIN_IN_SAME_BREATH
    elif odds is None:
        return "suspect" if opening and abs(ending.start - opening.end) <= _NO_BREAK_SECONDS else ""
    if odds >= foul and ending.score >= max(plain - (odds - foul) / 2, _FAIRLY_PLAIN):
        return "foul"
    return "suspect" if odds >= suspect else ""

"""Did the reader run on into the ending? A word says little of a voice, so the waveform counts too."""

import numpy as np

from assistant.referee.numbers import SPEAKER, fitted
from assistant.referee.talk import Talk
from assistant.referee.voices import same_speaker, weighted
from assistant.rules.evidence import LEVEL_STEP, Hit, Utterance

_WEIGHTS = fitted("run_on")
# In seconds: how far a hit's times may be out, and the length of a syllable or two.
_ROUGH, _SYLLABLES = 0.12, 0.35
_HUSH_DB = 6


def terms(opening: Hit, ending: Hit, utterance: Utterance, talk: Talk) -> dict[str, float] | None:
    """None if there was time to breathe between the two. A sentence dies away; a guess starts afresh."""
    gap = ending.start - opening.end
    if abs(gap) > SPEAKER["breath_seconds"] or opening.end - _ROUGH < utterance.start or not utterance.levels:
        return None
    levels = np.convolve(np.pad(utterance.levels, 1, "edge"), np.ones(3) / 3, "valid")

    def between(start: float, end: float) -> np.ndarray:
        first, last = (round((at - utterance.levels_start) / LEVEL_STEP) for at in (start, end))
        first = min(max(first, 0), len(levels) - 1)
        return levels[first : max(last, first + 1)]

    # An engine may stretch a word back over the pause before it.
    said = between(ending.start, ending.end)
    is_hushed = said < said.max() - 2 * _HUSH_DB
    if np.sum(is_hushed[: np.flatnonzero(~is_hushed)[-1]]) * LEVEL_STEP > _SYLLABLES:
        return None
    last = between(opening.end - _SYLLABLES, opening.end - _ROUGH / 2).max()
    first = between(ending.start, ending.start + _SYLLABLES).max()
    join = between(min(opening.end, ending.start) - _ROUGH, max(opening.end, ending.start) + _ROUGH)
    softer = min(first, last)
    louder = between(ending.start, ending.end).max() - between(opening.start, opening.end).max()
    before = talk.place(ending.start, ending.end).before
    return {
        "constant": 1.0,
        "full_stop": float(bool(before) and before[-1].stop in (".", "?", "!")),
        "voice": same_speaker(ending.voice, [opening.voice] if opening.voice else []) or 0.0,
        "gap": min(abs(gap) / 0.3, 1),
        "dip": float(np.clip((softer - join.min()) / 10, 0, 2)),
        "hush": min(float(np.sum(join < softer - _HUSH_DB)) * LEVEL_STEP / 0.2, 2),
        "step": float(np.clip((first - last) / 10, -1, 1)),
        "louder": float(np.clip(louder / 5, -1, 1)),
    }


def ran_on(opening: Hit, ending: Hit, utterance: Utterance, talk: Talk) -> float | None:
    """The log-odds that one person said both in one breath."""
    found = terms(opening, ending, utterance, talk)
    return weighted(found, _WEIGHTS) if found else None

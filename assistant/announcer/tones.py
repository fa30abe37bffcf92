"""The referee's tones. They differ in contour and timbre, not only in pitch, and are short in play."""

import functools
from typing import NamedTuple

import numpy as np

from assistant.audio.samples import RATE, Samples

# Overtones, as (multiple of the pitch, strength).
_CHIME = ((1, 1.0), (2, 0.25), (4, 0.08))
_FLUTE = ((1, 1.0), (2, 0.08))
_REED = ((1, 1.0), (2, 0.5), (3, 0.7), (4, 0.3), (5, 0.4), (7, 0.2))
_BELL = ((1, 1.0), (2, 0.6), (2.76, 0.4), (4.07, 0.2), (5.4, 0.1))

_CHORD = ((72, 0.8, 0.9), (79, 0.8, 0.9), (84, 0.8, 0.9))

_ATTACK = 0.004
_RELEASE = 0.03


class _Tone(NamedTuple):
    timbre: tuple[tuple[float, float], ...]
    loudness: float
    fading: float  # How far each note dies away over its length, in nepers.
    notes: tuple[tuple[int, float, float], ...]  # MIDI pitch, start and length in seconds.


TONES = {
    "found": _Tone(_CHIME, 0.45, 3, ((84, 0, 0.1), (91, 0.06, 0.16))),
    "point": _Tone(_CHIME, 0.55, 3, ((72, 0, 0.15), (76, 0.08, 0.15), (79, 0.16, 0.15), (84, 0.24, 0.3))),
    "foul": _Tone(_REED, 0.5, 0.5, ((55, 0, 0.16), (49, 0.19, 0.3))),
    "pass": _Tone(_FLUTE, 0.4, 2, ((76, 0, 0.1), (69, 0.08, 0.16))),
    "suspect": _Tone(_FLUTE, 0.2, 2.5, ((64, 0, 0.09), (64, 0.14, 0.09))),
    "start": _Tone(_FLUTE, 0.5, 1, ((72, 0, 0.09), (72, 0.16, 0.09), (84, 0.32, 0.25))),
    "tick": _Tone(_CHIME, 0.4, 5, ((79, 0, 0.07), (74, 0.25, 0.07))),
    "bell": _Tone(_BELL, 0.65, 5, ((81, 0, 0.5), (81, 0.16, 0.5), (81, 0.32, 0.8))),
    "win": _Tone(
        _CHIME,
        0.65,
        3,
        ((67, 0, 0.2), (72, 0.13, 0.2), (76, 0.26, 0.2), (79, 0.39, 0.35), (76, 0.65, 0.2), *_CHORD),
    ),
}


@functools.cache
def tone(name: str) -> Samples:
    timbre, loudness, fading, notes = TONES[name]
    mix = np.zeros(round(max(start + length for _, start, length in notes) * RATE) + 1)
    for pitch, start, length in notes:
        time = np.arange(round(length * RATE)) / RATE
        hertz = 440 * 2 ** ((pitch - 69) / 12)
        wave = sum(strength * np.sin(2 * np.pi * hertz * multiple * time) for multiple, strength in timbre)
        edges = np.minimum(1, np.minimum(time / _ATTACK, (length - time) / _RELEASE))
        first = round(start * RATE)
        mix[first : first + len(time)] += wave * edges * np.exp(-fading * time / length)
    samples: Samples = (mix * loudness / np.abs(mix).max()).astype(np.float32)
    return samples

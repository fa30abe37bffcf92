"""Windows like those of live play, mixed from labelled clips: rooms, microphones, a din and rival voices."""

from collections.abc import Sequence

import numpy as np
import soxr

from assistant.audio.samples import RATE, Samples
from training.acoustics import BANDS, convolved, filtered, noise
from training.phoneme_clips import SILENCE, STEP, Clip

# Each scene's share, and how far its background lies under the voice, in decibels.
_SCENES = {"quiet": (0.2, 12, 45), "din": (0.35, 4, 15), "rival": (0.45, 12, 30)}
_CANVAS, _ONSET, _SHORTEST, _LONGEST = 900, 60, 25, 210


def mixture(clips: Sequence[Clip], rng: np.random.Generator) -> tuple[Samples, np.ndarray]:
    """The samples, and the labels of two talkers at each step."""
    sound, like = np.zeros(_CANVAS * STEP), clips[0].labels
    labels = np.full((_CANVAS, 2, *like.shape[1:]), SILENCE[0], like.dtype)

    def someone() -> Clip:
        return _disguised(clips[rng.integers(len(clips))], rng)

    def say(at: int, talker: int) -> int:
        clip = someone()
        sound[at * STEP :][: len(clip.samples)] += clip.samples * 10 ** (rng.normal(0, 1.8) / 20)
        labels[at : at + len(clip.labels), talker] = clip.labels
        return at + len(clip.labels)

    scene = rng.choice(list(_SCENES), p=[share for share, *_ in _SCENES.values()])
    first, last = _ONSET, say(_ONSET, 0)
    while rng.random() < 0.45 and last < _ONSET + 130:
        last = say(last + rng.integers(12), 0)
    if scene == "rival":
        at = _ONSET + rng.integers(-30, 30)
        until = say(at, 1)
        if until < last - 25 and rng.random() < 0.7:
            until = say(until + rng.integers(12), 1)
        first, last = min(first, at), max(last, until)
    first -= rng.integers(6, 14) if rng.random() < 0.7 else rng.integers(-10, 30)
    last = np.clip(last + rng.integers(4, 25), first + _SHORTEST, first + _LONGEST)
    sound = sound[first * STEP : last * STEP]

    background = noise(len(sound), rng, wavering=scene == "din")
    for _ in range(rng.integers(3, 7) if scene == "din" else 0):
        talk = someone().samples
        background += np.resize(np.roll(talk, rng.integers(len(talk))), len(sound))
    sound = sound + background / background.std() * 10 ** (-rng.uniform(*_SCENES[scene][1:]) / 20)
    return sound.astype(np.float32), labels[first:last]


def _disguised(clip: Clip, rng: np.random.Generator) -> Clip:
    """At unit power, from a larger or smaller throat, through some microphone, in some room."""
    stretch = np.exp(rng.uniform(-0.22, 0.17))
    gains = rng.normal(0, 5, len(BANDS))
    if rng.random() < 0.2:
        gains[-2:] = -40
    dry = filtered(soxr.resample(clip.samples, RATE, RATE * stretch), gains)
    if rng.random() < 0.2:
        dry = np.tanh(dry / np.abs(dry).max() * rng.uniform(1, 4))
    dry /= dry[np.abs(dry) > np.abs(dry).max() / 50].std()
    length = int(rng.uniform(0.2, 0.7) * RATE)
    room = rng.standard_normal(length) * np.geomspace(1, 1e-3, length)
    room[: RATE // 200] = 0
    room *= rng.uniform(0.05, 1.8) / np.linalg.norm(room)
    room[0] = 1
    return Clip(
        convolved(dry, room), clip.labels[(np.arange(len(dry) // STEP + 1) / stretch).round().astype(int)]
    )

"""Spot a text by its phonemes, which a small network reads off Whisper's encoder.

Whisper's decoder follows one speaker and leans on its own liking for words. The network does neither: every
20 ms, it says which phonemes anybody is saying, and which come before and after them in their word.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from assistant.hearing.calibration import MOST_SOUNDS
from assistant.hearing.whisper.model import SECONDS_PER_STEP, Encoded
from assistant.languages.language import Language
from assistant.languages.sounds import word_sounds
from assistant.languages.spelling import words

Floats: TypeAlias = NDArray[np.float32]

# Trained by training/train_phonemes.py.
NETWORKS = Path(__file__).with_name("phoneme_networks")
# The first of each stands for the edge of a word.
PHONEMES: dict[Language, str] = {"fr": "#aeiouyøẼÃÕjwpbtdkɡfvszʃʒmnlr"}
# How far each layer looks to either side, in steps.
REACHES = (1, 2, 4)
# From this fit, the phonemes tell when words were said better than the decoder's attention does.
SPOTTED = -3.0

# One swallowed or drowned phoneme costs no more than this.
_FLOOR = -9.0
_LONGEST_STEPS = 12
_FADED = 1.5
# Where even the likeliest phonemes are less likely than this, it is noise rather than blurred speech.
_MOST_BLURRED = -0.9
_SAME_ENCODER = 0.99


@dataclass(frozen=True)
class Spot:
    """Where a text fits best, in seconds, and the mean log probability of its phonemes there.

    `terms` are for the calibration. A text with no phoneme known has none.
    """

    fit: float
    start: float
    end: float
    terms: dict[str, float]


def in_context(text: str, language: Language) -> NDArray[np.int_]:
    """A row for each phoneme: its number, then those of its neighbours in the word."""
    known = PHONEMES[language]
    rows: list[tuple[int, int, int]] = []
    for word in words(text, language):
        numbers = [0, *(known.index(one) for one in word_sounds(word, language) if one in known), 0]
        rows += zip(numbers[1:-1], numbers, numbers[2:], strict=False)
    return np.array(rows, int).reshape(-1, 3)


class PhonemeTrack:
    """A window's log probabilities by step, column of `in_context` and phoneme, and the `usual` ones."""

    def __init__(self, log_probabilities: Floats, usual: Floats, language: Language) -> None:
        self._heard = np.maximum(log_probabilities, _FLOOR)
        self._usual = usual
        self._language: Language = language

    def spot(self, text: str, since: float = 0.0) -> Spot:
        rows = in_context(text, self._language)
        if not len(rows):
            return Spot(_FLOOR, since, since, {})
        fits = self._heard[:, range(3), rows].mean(axis=2).T
        fits[:, : int(since / SECONDS_PER_STEP)] = _FLOOR
        steps = _best_steps(fits)
        first, last = steps[0], steps[-1]
        fit = float(fits[range(len(rows)), steps].mean()) if len(set(steps)) == len(rows) else _FLOOR
        start, end = first + 1 - _lasting(fits[0, first::-1]), last + _lasting(fits[-1, last:])
        return Spot(fit, start * SECONDS_PER_STEP, end * SECONDS_PER_STEP, self._terms(fit, rows, steps))

    def _terms(self, fit: float, rows: NDArray[np.int_], steps: list[int]) -> dict[str, float]:
        """A poor fit says less of rare phonemes, of blurred sound, and of two people at once.

        It says more if the rest of the text is plain, as it is in a sound-alike. A short text is often
        heard within other words, so it matters whether a word starts and ends with it.
        """
        length = min(len(rows), MOST_SOUNDS)
        said = np.exp(self._heard[steps[0] : steps[-1] + 1, 0])
        rarity = self._usual[range(3), rows].mean()
        clarity = abs(self._heard[steps].max(axis=2).mean() - _MOST_BLURRED)
        strangers = (np.delete(said, rows[:, 0], axis=1) ** 2).sum(axis=1).mean()
        crowd = np.maximum(said.sum(axis=1) - 1, 0).mean()
        best_part = np.exp(self._heard[np.array(steps)[:, None], range(3), rows] / 2).mean()
        distinct, skipped = _passed_over(said, rows[:, 0], steps)
        root = math.sqrt(length)
        terms = {
            "fit": fit,
            "log_misfit": math.log1p(-fit * length),
            "long_fit": fit * root,
            "rarity": rarity * root,
            "clarity": clarity * root,
            "strangers": strangers * root,
            "crowd": crowd * root,
            "best_part": best_part * root,
            "distinct": distinct,
            "skipped": skipped,
            "word_starts": self._heard[steps[0], 1, 0] / root,
            "word_ends": self._heard[steps[-1], 2, 0] / root,
        }
        return {f"phoneme_{name}": float(term) for name, term in terms.items()}


def _passed_over(said: Floats, phonemes: NDArray[np.int_], steps: list[int]) -> tuple[float, float]:
    """How distinct the speech is, and how much of it the text skips: "chapeau" lies within "chapiteau"."""
    moments = np.arange(len(said))
    coming = np.searchsorted(steps, moments + steps[0]).clip(0, len(steps) - 1)
    explained = np.maximum(said[moments, phonemes[coming]], said[moments, phonemes[(coming - 1).clip(0)]])
    likeliest = said.max(axis=1)
    distinct = float((likeliest**2).mean())
    return distinct, distinct * math.log1p((likeliest - explained) @ likeliest)


def _best_steps(fits: Floats) -> list[int]:
    """A step for each row, in order and close together. What lies between them is not held against it."""
    steps = np.arange(fits.shape[1])
    earlier = steps[:, None] - np.arange(1, _LONGEST_STEPS + 1)
    totals, origins = fits[0], []
    for fit in fits[1:]:
        before = np.where(earlier < 0, -np.inf, totals[earlier.clip(0)])
        totals = before.max(axis=1) + fit
        origins.append(earlier[steps, before.argmax(axis=1)].clip(0))
    path = [int(totals.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _lasting(fits: Floats) -> int:
    """For how many steps a phoneme goes on, from its peak at the first."""
    return int(np.argmax(np.append(fits[:_LONGEST_STEPS], -np.inf) < fits[0] - _FADED))


class PhonemeNetwork:
    def __init__(self, weights: Mapping[str, Floats], language: Language) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._language: Language = language

    def track(self, audio: Encoded) -> PhonemeTrack:
        return PhonemeTrack(self.heard(audio), self._weights["usual"], self._language)

    def heard(self, audio: Encoded) -> Floats:
        hidden = self._layer("first", audio.states[0, : int(audio.seconds / SECONDS_PER_STEP) + 1])
        steps = len(hidden)
        for number, reach in enumerate(REACHES):
            padded = np.pad(np.maximum(hidden, 0), ((reach, reach), (0, 0)))
            around = np.hstack([padded[at : at + steps] for at in (0, reach, 2 * reach)])
            hidden += self._layer(f"middle.{number}", around)
        odds = self._layer("last", np.maximum(hidden, 0))
        return np.asarray(-np.logaddexp(0, -odds).reshape(steps, 3, -1), np.float32)

    def _layer(self, name: str, values: Floats) -> Floats:
        return values @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def signature(silence: Encoded) -> Floats:
    """How an encoder hears silence, which tells it from others of its size."""
    mean = silence.states[0].mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean), np.float32)


def network_for(silence: Encoded, language: Language) -> PhonemeNetwork | None:
    """The one trained on this encoder, if any: users may bring a model of their own."""
    own = signature(silence)
    for path in NETWORKS.glob(f"{language}-*.safetensors"):
        weights = load_file(path)
        if weights["signature"].shape == own.shape and weights["signature"] @ own > _SAME_ENCODER:
            return PhonemeNetwork(weights, language)
    return None

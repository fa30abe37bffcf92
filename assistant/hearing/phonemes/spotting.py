"""Spot a text by its phonemes.

An engine's decoder follows one speaker and leans on its own liking for words. A phoneme network does neither:
at each step, it says which phonemes anybody is saying, and which come before and after them in their word.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.calibration import MOST_SOUNDS
from assistant.languages.language import Language
from assistant.languages.sounds import word_sounds
from assistant.languages.spelling import words

Floats: TypeAlias = NDArray[np.float32]

STEP_SECONDS = 0.02
# The first stands for the edge of a word. A network may know only the first so many, so add at the end.
PHONEMES = "#aeiouyøẼÃÕjwpbtdkɡfvszʃʒmnlræɑɛɪʊəθðhŋ"

# One swallowed or drowned phoneme costs no more than this.
_FLOOR = -9.0
_LONGEST_STEPS = 12
_FADED = 1.5
# Where even the likeliest phonemes are less likely than this, it is noise rather than blurred speech.
_MOST_BLURRED = -0.9


@dataclass(frozen=True)
class Spot:
    """Where a text fits best, in seconds, and the mean log probability of its phonemes there.

    `terms` are for the calibration. A text with no phoneme known has none.
    """

    fit: float
    start: float
    end: float
    terms: dict[str, float]


@lru_cache(maxsize=8192)
def in_context(text: str, language: Language, known: str = PHONEMES) -> NDArray[np.int_]:
    """A row for each phoneme: its number, then those of its neighbours in the word."""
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
        self._known = PHONEMES[: usual.shape[1]]
        self._language: Language = language

    def best_possible(self, text: str) -> float:
        """What its fit would be if its phonemes could come in any order. This is quick to tell."""
        rows = in_context(text, self._language, self._known)
        return float(self._heard[:, range(3), rows].mean(axis=2).max(axis=0).mean()) if len(rows) else _FLOOR

    def spot(self, text: str, since: float = 0.0) -> Spot:
        rows = in_context(text, self._language, self._known)
        if not len(rows):
            return Spot(_FLOOR, since, since, {})
        fits = self._heard[:, range(3), rows].mean(axis=2).T
        fits[:, : int(since / STEP_SECONDS)] = _FLOOR
        steps = _best_steps(fits)
        first, last = steps[0], steps[-1]
        fit = float(fits[range(len(rows)), steps].mean()) if len(set(steps)) == len(rows) else _FLOOR
        start, end = first + 1 - _lasting(fits[0, first::-1]), last + _lasting(fits[-1, last:])
        return Spot(fit, start * STEP_SECONDS, end * STEP_SECONDS, self._terms(fit, rows, steps))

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
        own = self._heard[np.array(steps)[:, None], range(3), rows]
        rivals = np.where(np.arange(len(self._known)) == rows[..., None], _FLOOR, self._heard[steps]).max(
            axis=2
        )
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
            "best_part": np.exp(own / 2).mean() * root,
            "distinct": distinct,
            "skipped": skipped,
            "word_starts": self._heard[steps[0], 1, 0] / root,
            "word_ends": self._heard[steps[-1], 2, 0] / root,
            "worst": own.mean(axis=1).min(),
            "last": own[-1].mean(),
            "out_of_context": own[:, 0].mean(),
            "most_beaten": (own - rivals).mean(axis=1).min(),
            "beaten": np.minimum(own - rivals, 0).mean(axis=1).sum() / math.sqrt(len(rows)),
            "slowness": math.log((steps[-1] - steps[0] + 3) / len(rows)),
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

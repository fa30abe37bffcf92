"""Whose voice it is, in log-odds. A voice print is evidence, never proof, and stays in memory."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np

from assistant.referee.numbers import fitted
from assistant.rules.evidence import Voice

_SAMPLES_KEPT, _GUESSES_KEPT = 12, 4
_CERTAIN = 0.9
_TIMBRE_SPREAD = 85
_WEIGHTS = fitted("voices")


def weighted(terms: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(value * weights[name] for name, value in terms.items())


def comparison(voice: Voice, known: Sequence[Voice]) -> dict[str, float]:
    """The terms whose weighted sum says whether the voice is that of the `known` samples."""
    seconds = np.array([sample.seconds for sample in known])
    centre = seconds @ np.array([sample.print for sample in known])
    likeness = float(np.dot(centre, voice.print) / (np.linalg.norm(centre) or 1))
    # A short sound resembles nobody much, its own speaker included.
    length = math.log(min(max(voice.seconds, 0.15), 2))
    learnt = math.log(min(max(seconds.sum(), 0.25), 4))
    return {
        "constant": 1.0,
        "likeness": likeness,
        "length": length,
        "pitch": _octaves_apart(voice, known),
        "likeness_by_length": likeness * length,
        "known": learnt,
        "likeness_by_known": likeness * learnt,
        "timbre": _timbres_apart(voice, known),
    }


def _timbres_apart(voice: Voice, known: Sequence[Voice]) -> float:
    """0 if it is unknown, or tells nothing."""
    if not all(one.timbre for one in (voice, *known)):
        return 0.0
    usual = np.average([one.timbre for one in known], axis=0, weights=[one.seconds for one in known])
    return math.log(max(math.dist(voice.timbre, usual) / _TIMBRE_SPREAD, 0.5))


def _octaves_apart(voice: Voice, known: Sequence[Voice]) -> float:
    pitches = [sample.pitch for sample in known if sample.pitch]
    return min(abs(math.log2(voice.pitch / np.median(pitches))), 1) if voice.pitch and pitches else 0.25


def same_speaker(voice: Voice | None, known: Sequence[Voice]) -> float | None:
    """Log-odds, or None with nothing to compare."""
    if voice is None or not known:
        return None
    return weighted(comparison(voice, known), _WEIGHTS)


def blended(voices: Iterable[Voice | None]) -> Voice | None:
    """One sample from those of several words."""
    known = [voice for voice in voices if voice]
    if not known:
        return None
    seconds = [voice.seconds for voice in known]
    centre = np.average([voice.print for voice in known], axis=0, weights=seconds)
    timbre = np.average([voice.timbre for voice in known], axis=0, weights=seconds)
    pitch = float(np.mean([voice.pitch for voice in known if voice.pitch] or [0]))
    unit = centre / (np.linalg.norm(centre) or 1)
    return Voice(tuple(unit.tolist()), pitch, sum(seconds), timbre=tuple(timbre.tolist()))


def _ratio(odds: float | None) -> float:
    return math.exp(min(odds or 0.0, 30))


class Voices:
    """Samples of each player's voice, from their greeting and their openings, and of those who answered."""

    def __init__(self) -> None:
        self._samples: dict[str, dict[str, Voice]] = {}
        self._guessers: dict[str, deque[Voice]] = defaultdict(lambda: deque(maxlen=_GUESSES_KEPT))

    def learn(self, player: str, occasion: str, voice: Voice | None) -> None:
        """A later sample of the same occasion replaces the earlier one."""
        if voice is None:
            return
        samples = self._samples.setdefault(player, {})
        samples[occasion] = voice
        if len(samples) > _SAMPLES_KEPT:
            del samples[next(iter(samples))]

    def learn_guesser(self, holder: str, voice: Voice) -> None:
        """Of somebody who is not that player, whoever else they are."""
        self._guessers[holder].append(voice)

    def odds(self, player: str, voice: Voice | None) -> float | None:
        """That it is theirs and not another's at this table: being like them proves less if others are too.

        Being unlike the others proves nothing more, since some people have not been heard yet.
        """
        own = self._against_strangers(player, voice)
        if own is None:
            return None
        others = [self._against_strangers(one, voice) for one in self._samples if one != player]
        others += [same_speaker(voice, [one]) for one in self._guessers[player]]
        return own - math.log(max(fmean([_ratio(one) for one in others] or [1]), 1))

    def _against_strangers(self, player: str, voice: Voice | None) -> float | None:
        return same_speaker(voice, list(self._samples.get(player, {}).values()))

    def speaker_among(self, players: Sequence[str], voice: Voice | None) -> tuple[str, float]:
        """The likeliest player, and the probability that it is them. One never heard may be anybody."""
        odds = {player: self._against_strangers(player, voice) for player in players}
        if all(value is None for value in odds.values()):
            return "", 0.0
        # The 1 stands for somebody else in the room.
        weights = {player: _ratio(value) for player, value in odds.items()}
        best = max(weights, key=weights.__getitem__)
        return best, weights[best] / (1 + sum(weights.values()))

    def certain_speaker(self, players: Sequence[str], voice: Voice | None) -> str:
        player, confidence = self.speaker_among(players, voice)
        return player if confidence >= _CERTAIN else ""

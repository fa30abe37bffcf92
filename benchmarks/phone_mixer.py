"""Real voices round a table in measured rooms, as the table's microphone and each phone would hear them."""

import argparse
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve, lfilter

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE, Samples
from assistant.rules.evidence import TABLE
from benchmarks.simulation import Corpus

# The range by which the direct sound stands above the room's own, in decibels.
_NEAR, _FAR = (8, 14), (-3, 3)
_DIRECT_SAMPLES = 40


@dataclass(frozen=True)
class Conditions:
    """In decibels. On a phone, neighbours lie `crosstalk` under its owner, and noise `noise` under them.

    Each path from a mouth to a microphone varies by 3 either way, each microphone's gain by `gains`, and
    its noise by `floors`. A phone starts up to `lag` seconds apart from the others.
    """

    crosstalk: float = 10
    noise: float = 20
    gains: float = 5
    floors: float = 0
    lag: float = 0.2
    dry: bool = False


class Material:
    """The clips of the chosen speakers, noises, and the rooms' responses."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        corpus = arguments.corpus
        self.clips = defaultdict(list)
        for recording in corpus.speech:
            if recording.speaker in (arguments.speakers or [recording.speaker]):
                self.clips[recording.speaker].append(recording)
        self.noises = [
            path for path in corpus.noises if path.stem.startswith(("restaurant", "party", "music"))
        ]
        self.rooms = [_reverberation(path) for path in sorted(arguments.rooms.glob("*.flac"))]

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("corpus", type=Corpus, help=Corpus.__doc__)
        parser.add_argument("rooms", type=Path, help="A folder of impulse responses, in FLAC.")
        parser.add_argument("--speakers", nargs="+", help="Use only these.")
        parser.add_argument("--seed", type=int, default=1)

    def heard(
        self,
        said: Mapping[str, Samples],
        phones: Collection[str],
        conditions: Conditions,
        rng: np.random.Generator,
        nearer: Mapping[tuple[str, str], float] | None = None,
    ) -> tuple[dict[str, Samples], dict[str, int]]:
        """What each microphone hears of what each person `said`, and how many samples early it is.

        `nearer` adds decibels to the path from a person to a phone.
        """
        size = len(next(iter(said.values())))
        noise_path = self.noises[rng.integers(len(self.noises))]
        noise = clip(noise_path, trimmed=False)
        # Music reaches every microphone at once. Each hears a crowd from its own corner.
        starts = rng.integers(len(noise), size=1 if noise_path.stem.startswith("music") else 100)

        @cache
        def reverberated(person: str, room: int) -> Samples:
            tail = fftconvolve(said[person], self.rooms[room])[:size]
            return tail * np.linalg.norm(said[person]) / np.linalg.norm(tail)

        heard, early = {}, {}
        for number, microphone in enumerate((TABLE, *phones)):
            under = conditions.crosstalk if microphone else 0
            mix = np.resize(np.roll(noise, starts[number % len(starts)]), size)
            mix = mix * _ratio(rng.uniform(-1, 1) * conditions.floors - conditions.noise - under)
            for person in (person for person in said if said[person].any()):
                closer = (nearer or {}).get((person, microphone), 0)
                direct = _ratio(rng.uniform(*(_NEAR if person == microphone else _FAR)) + closer)
                tail = 0 if conditions.dry else reverberated(person, int(rng.integers(len(self.rooms))))
                voice = direct * said[person] + tail
                level = rng.uniform(-3, 3) + closer - under * (person != microphone)
                mix = mix + voice * np.linalg.norm(said[person]) / np.linalg.norm(voice) * _ratio(level)
            # No two microphones have the same tone.
            mix = lfilter([1, rng.uniform(-0.25, 0.25)], 1, mix) * _ratio(
                rng.uniform(-1, 1) * conditions.gains - 27
            )
            early[microphone] = int(rng.uniform(0, conditions.lag) * RATE) if microphone else 0
            heard[microphone] = np.roll(mix, -early[microphone]).clip(-1, 1).astype(np.float32)
        return heard, early


@cache
def clip(path: Path, trimmed: bool = True) -> Samples:
    """At unit loudness, and `trimmed` of the silence at each end."""
    sound = read_audio(path)
    if trimmed:
        energy = np.convolve(sound**2, np.ones(320), "same")
        loud = np.flatnonzero(energy > energy.max() / 316)
        sound = sound[max(loud[0] - 400, 0) : loud[-1] + 400]
    return sound / np.sqrt(np.mean(sound[np.abs(sound) > 0.02 * np.abs(sound).max()] ** 2))


def _reverberation(path: Path) -> Samples:
    response = read_audio(path)[:RATE]
    response[:_DIRECT_SAMPLES] = 0
    return response


def _ratio(decibels: float) -> float:
    return float(10 ** (decibels / 20))

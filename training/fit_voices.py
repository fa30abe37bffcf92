"""Fit the weights that turn two voice prints into log-odds, and print them for referee/voices.py.

    python -m training.fit_voices CORPUS --fitted SPEAKER...

A voice is learnt from one to four stretches of speech, and compared with a word. Each recording gets a room
and a microphone's colour of its own, so that a speaker is not known by their equipment.
"""

from collections import defaultdict

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve

from assistant.audio.samples import RATE, Samples
from assistant.hearing.speakers.voice_print import VoiceEncoder
from assistant.referee.voices import comparison
from assistant.rules.evidence import Voice
from assistant.store import models
from benchmarks.simulation import Corpus, Recording, parser_for, print_table, scene

_RECORDINGS_EACH = 45
_PAIRS = 6000


def prints(
    recording: Recording, encoder: VoiceEncoder, corpus: Corpus, rng: np.random.Generator
) -> list[Voice]:
    """The whole of it and its last word, as far as it is long enough."""
    voice = _coloured(recording.samples, rng)
    loud = np.flatnonzero(np.abs(voice) > np.abs(voice).max() / 15)
    voice = voice[loud[0] : loud[-1]]
    heard = scene([(0, voice)], rng.choice(["quiet", "quiet", "party"]), corpus, rng)[: len(voice)]
    stretches = heard, heard[-int(rng.uniform(0.25, 0.8) * RATE) :]
    return [print_ for stretch in stretches if (print_ := encoder.voice(stretch))]


def _coloured(samples: Samples, rng: np.random.Generator) -> Samples:
    spectrum = np.fft.rfft(samples)
    decibels = np.interp(np.linspace(0, 1, len(spectrum)) ** 0.5, np.linspace(0, 1, 6), rng.normal(0, 2, 6))
    return np.fft.irfft(spectrum * 10 ** (decibels / 20)).astype(np.float32)


def pairs(
    voices: dict[str, list[list[Voice]]], judged: list[str], rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    learnable = [speaker for speaker in judged if len(voices[speaker]) >= 8]
    terms, same = [], []
    for number in range(_PAIRS):
        speaker = rng.choice(learnable)
        other = speaker if number % 2 else rng.choice([name for name in judged if name != speaker])
        order = rng.permutation(len(voices[speaker]))
        known = [voices[speaker][n][0] for n in order[1 : rng.integers(2, 6)]]
        heard = voices[other][order[0] if other == speaker else rng.integers(len(voices[other]))]
        terms.append(comparison(heard[rng.integers(len(heard))], known))
        same.append(other == speaker)
    return np.array(terms), np.array(same)


def main() -> None:
    parser = parser_for(__doc__, corpus=True)
    parser.add_argument("--fitted", nargs="+", required=True, help="the others are only reported on")
    arguments = parser.parse_args()
    corpus, rng = arguments.corpus, np.random.default_rng(arguments.seed)
    encoder, voices = VoiceEncoder(models.ensure("voice-encoder", print)), defaultdict(list)
    for recording in rng.permutation(corpus.speech):
        if len(voices[recording.speaker]) < _RECORDINGS_EACH:
            voices[recording.speaker] += filter(None, [prints(recording, encoder, corpus, rng)])
    groups = {
        "Fitted": arguments.fitted,
        "Left out": [name for name in voices if name not in arguments.fitted],
    }
    trials = {title: pairs(voices, speakers, rng) for title, speakers in groups.items()}
    terms, same = trials["Fitted"]
    model = LogisticRegression(C=10, max_iter=1000).fit(terms[:, 1:], same)
    weights = np.concatenate([model.intercept_, model.coef_[0]])
    print(f"WEIGHTS = {tuple(weights.round(2).tolist())}")

    def equal_error_rate(terms: np.ndarray, same: np.ndarray) -> str:
        false, true, _ = roc_curve(same, terms @ weights)
        return f"{false[np.argmin(np.abs(false + true - 1))]:.1%}"

    print_table(
        ("Speakers", "Equal error rate"), ((title, equal_error_rate(*own)) for title, own in trials.items())
    )


if __name__ == "__main__":
    main()

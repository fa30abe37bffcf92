"""Scraps of the built-in decks in synthetic voices, and recordings, with the phoneme said at each step."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import soxr
from piper import PiperVoice, SynthesisConfig

from assistant.audio.samples import RATE, Samples
from assistant.decks.reading import load_decks
from assistant.hearing.phonemes.spotting import PHONEMES, STEP_SECONDS, in_context
from assistant.hearing.whisper.model import WhisperModel
from assistant.languages.bold import plain
from assistant.languages.language import Language
from assistant.store import models
from tools.synthetic import speak

STEP = round(STEP_SECONDS * RATE)
SILENCE = (-1, -1, -1)

# Kokoro has one French voice. Its Spanish, Italian and Portuguese ones have the lightest accent.
_FRENCH = "ff_siwis"
_NEAR = ("ef_dora", "em_alex", "em_santa", "if_sara", "im_nicola", "pf_dora", "pm_alex", "pm_santa")
_FAR = (
    *("af_heart", "af_bella", "af_sarah", "am_michael", "am_puck", "am_fenrir", "am_onyx", "am_adam"),
    *("bf_emma", "bm_george", "bm_lewis", "hf_alpha", "hf_beta", "hm_omega", "hm_psi", "jf_alpha", "jm_kumo"),
)
_MARGIN, _LONGEST, _ROUNDS = 10, 210, 6


@dataclass(frozen=True)
class Clip:
    """`labels` has a row of `in_context`, or `SILENCE`, for each step."""

    samples: Samples
    labels: np.ndarray


def script(language: Language, count: int) -> Iterator[tuple[str, str, float]]:
    """A text, a voice and a speed. Loose words come in turn, so that rare ones are said too."""
    rng = np.random.default_rng(0)
    texts = [f"{row.opening} {row.ending}" for row in load_decks((), "konito", language).rows]
    texts += [plain(line.text) for line in load_decks((), "watzit", language).rows]
    lines = [re.findall(r"[^\W\d]+(?:['’][^\W\d]+)?", text.lower()) for text in texts]
    loose = rng.permutation(sorted({word for line in lines for word in line if len(word) > 2})).tolist()
    for _ in range(count):
        if rng.random() < 0.6:
            length = rng.choice([1, 2, 3, 4], p=[0.4, 0.2, 0.2, 0.2])
            said = loose[:length]
            loose = loose[length:] + said
        else:
            line, length = lines[rng.integers(len(lines))], rng.integers(2, 8)
            said = line[rng.integers(max(len(line) - length, 0) + 1) :][:length]
        voices = [_FRENCH] * rng.choice([0, 1, 1, 2]) + [rng.choice(_NEAR)]
        voices += [rng.choice(_FAR + _NEAR)] * (rng.random() < 0.5)
        text = " ".join(said) + rng.choice([" !", ".", ".", " ?"])
        yield text, "+".join(voices), float(rng.choice([0.9, 1, 1.1, 1.2, 1.3]))


def synthetic(language: Language, count: int) -> Iterator[tuple[str, Samples]]:
    """English has many recorded speakers, so one quick voice is enough to add lone words."""
    if language == "fr":
        yield from ((text, speak(text, language, *how)) for text, *how in script(language, count))
        return
    piper = PiperVoice.load(models.ensure("piper-en", print) / "voice.onnx")
    for text, _, speed in script(language, count):
        chunks = piper.synthesize(text, SynthesisConfig(length_scale=1.15 / speed))
        samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
        yield text, trimmed(soxr.resample(samples, piper.config.sample_rate, RATE))


def trimmed(voice: Samples) -> Samples:
    energy = np.convolve(voice**2, np.ones(STEP) / STEP, "same")
    loud = np.flatnonzero(energy > energy.max() / 1000)
    return voice[max(loud[0] - 2 * STEP, 0) : loud[-1] + 2 * STEP] * (0.5 / np.abs(voice).max())


def labelled_clips(
    language: Language, said: Iterable[tuple[str, Samples]], model: WhisperModel
) -> list[Clip]:
    """The phonemes start evenly spread. Each round learns how they sound from that, and places them anew."""
    rng, spoken = np.random.default_rng(0), []
    for text, samples in said:
        rows = in_context(text, language)
        if 0 < len(rows) < len(samples) // STEP - 4 < _LONGEST:
            padded = np.pad(samples, _MARGIN * STEP)
            encoded = model.encode(padded + rng.normal(0, 1e-3, len(padded)).astype(np.float32))
            states = encoded.states[0, : len(padded) // STEP].copy()
            spoken.append((samples, np.vstack([SILENCE, rows, SILENCE]), states))
    sounds, labels, states = zip(*spoken, strict=True)
    phonemes = [rows[:, 0].clip(0) for rows in labels]
    paths = [_evenly(len(own), len(heard)) for own, heard in zip(phonemes, states, strict=True)]
    for _ in range(_ROUNDS):
        classes = np.concatenate([own[path] for own, path in zip(phonemes, paths, strict=True)])
        slopes, offsets = _discriminant(np.concatenate(states), classes)
        paths = [
            best_path((heard @ slopes + offsets)[:, own]) for own, heard in zip(phonemes, states, strict=True)
        ]
    return [
        Clip(sound, np.int8(rows[path[_MARGIN:]]))
        for sound, rows, path in zip(sounds, labels, paths, strict=True)
    ]


def _evenly(count: int, steps: int) -> np.ndarray:
    speech = np.linspace(1, count - 1, steps - 2 * (_MARGIN + 2), endpoint=False).astype(int)
    return np.pad(speech, _MARGIN + 2, constant_values=(0, count - 1))


def _discriminant(states: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each class's log likelihood as a linear function, given one covariance for all."""
    members = (states[classes == one] for one in range(len(PHONEMES)))
    means = np.array([own.sum(axis=0) / max(len(own), 1) for own in members])
    spread = states - means[classes]
    slopes = np.linalg.solve(spread.T @ spread / len(states) + 0.01 * np.eye(states.shape[1]), means.T)
    return slopes, -(means * slopes.T).sum(axis=1) / 2


def best_path(fits: np.ndarray) -> np.ndarray:
    """For each step a column, going through them all in order."""
    totals = np.where(np.arange(fits.shape[1]), -np.inf, 0)
    moves = []
    for fit in fits[1:]:
        moved = np.append(-np.inf, totals[:-1])
        moves.append(moved > totals)
        totals = np.maximum(moved, totals) + fit
    path = [fits.shape[1] - 1]
    for move in reversed(moves):
        path.append(path[-1] - move[path[-1]])
    return np.array(path[::-1])

"""Stage the synthetic clips of tests/clips into a recording.

    lines = [(0.5, "reader", "Jeux de mains, jeux de"), (3, "guesser", "Vilain")]
    arbitre("play", "konito", "--deck", face_deck(tmp_path), "--input", record(tmp_path, lines), ...)

A clip is tests/clips/LANGUAGE/SPEAKER/ITS-WORDS.opus; tools/make_clips.py lists and renders them.
"""

import csv
import re
from pathlib import Path

import numpy as np
import soundfile

from assistant.audio.samples import RATE
from assistant.languages.spelling import fold

CLIPS = Path(__file__).resolve().parent.parent / "clips"

# One easy Konito face. The "reader" has each opening, the "guesser" and the "other" each ending.
FACES = {
    "fr": [
        ("Jeux de mains, jeux de", "vilain"),
        ("Après la pluie,", "le beau temps"),
        ("La nuit porte", "conseil"),
    ],
    "en": [
        ("Better late than", "never"),
        ("The early bird catches", "the worm"),
        ("Every cloud has", "a silver lining"),
    ],
}


def clip_path(speaker, words, language="fr"):
    return CLIPS / language / speaker / f"{'-'.join(re.findall('[a-z]+', fold(words)))}.opus"


def clip(speaker, words, language="fr"):
    """Case, accents and punctuation do not matter."""
    samples, _ = soundfile.read(clip_path(speaker, words, language), dtype="float32")
    return samples


def mix_lines(lines, language="fr", seconds=None, noise=0.002):
    """Mix `(start, speaker, words)` lines over a faint hiss, until `seconds` or 1.5 s after the last."""
    placed = [(round(start * RATE), clip(speaker, words, language)) for start, speaker, words in lines]
    end = max((start + len(samples) for start, samples in placed), default=0)
    length = round(seconds * RATE) if seconds else end + 3 * RATE // 2
    mix = np.random.default_rng(0).normal(0, noise, max(length, end)).astype(np.float32)
    for start, samples in placed:
        mix[start : start + len(samples)] += samples
    return mix[:length]


def round_the_table(lines, phones, seconds=None):
    """By speaker, what their phone hears, and under "" the table. Neighbours are 12 dB down, and echoey."""
    rng = np.random.default_rng(0)
    seconds = seconds or len(mix_lines(lines)) / RATE
    heard = {name: rng.normal(0, 0.001, round(seconds * RATE)) for name in ("", *phones)}
    for line in lines:
        dry = mix_lines([line], seconds=seconds, noise=0)
        size = 1 << (len(dry) + RATE // 4).bit_length()
        spectrum = np.fft.rfft(dry, size)
        for name, sound in heard.items():
            response = rng.normal(size=RATE // 4) * np.geomspace(1, 0.002, RATE // 4)
            response *= 0.18 / np.linalg.norm(response)
            response[0] = 1 if name == line[1] else 0.18
            sound += np.fft.irfft(spectrum * np.fft.rfft(response, size), size)[: len(dry)] / 4
    return {name: sound.astype(np.float32) for name, sound in heard.items()}


def fair_face(language="fr", start=0.5):
    """The lines of a face won without a hitch, 4 s to an expression."""
    return [
        line
        for n, (opening, ending) in enumerate(FACES[language])
        for line in ((start + 4 * n, "reader", opening), (start + 4 * n + 2.2, "guesser", ending))
    ]


def record(folder, lines, language="fr", seconds=None, name="recording.wav"):
    soundfile.write(folder / name, mix_lines(lines, language, seconds), RATE)
    return folder / name


def face_deck(folder, language="fr"):
    """A deck that holds the face alone, for `--deck` with `--in-order`."""
    with (folder / "face.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("level", "opening", "ending")] + [("easy", *row) for row in FACES[language]]
        )
    return folder / "face.csv"

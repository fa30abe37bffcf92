"""What the hearing benchmarks share: recordings, rooms, and a referee that listens to it."""

import argparse
import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE, Samples
from assistant.hearing.listener import Listener
from assistant.hearing.registry import HearingOptions
from assistant.languages.language import Language
from assistant.referee.referee import Referee
from assistant.referee.rulings import rulings_for
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action
from assistant.rules.evidence import Utterance
from assistant.rules.listening import Listening
from benchmarks.recognition_cache import cached_listener
from benchmarks.rooms import heard_from, seat

_BLOCK = RATE // 10
# How far the background lies under the voice, in decibels.
_MARGINS = {"quiet": 30, "party": 10}
_TALKERS = 5
_ECHO_SECONDS = 0.4


@dataclass(frozen=True)
class Recording:
    path: Path
    speaker: str
    text: str

    @property
    def samples(self) -> Samples:
        return read_audio(self.path)


class Corpus:
    """A folder with `noise/`, responses in `rooms/`, and a `manifest.tsv` of path, speaker and text."""

    def __init__(self, folder: str | Path) -> None:
        with (Path(folder) / "manifest.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.speech = [Recording(Path(folder) / row["path"], row["speaker"], row["text"]) for row in rows]
        self.speech = [recording for recording in self.speech if recording.text]
        self.noises = sorted(Path(folder).glob("noise/*"))
        self._rooms = Path(folder) / "rooms"

    def in_a_room(self, voice: Samples, rng: np.random.Generator) -> Samples:
        return heard_from(seat(self._rooms, rng), voice, int(_ECHO_SECONDS * RATE))


def parser_for(description: str | None, corpus: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    if corpus:
        parser.add_argument("corpus", type=Corpus, help=Corpus.__doc__)
        parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lang", choices=("fr", "en"), default="fr")
    parser.add_argument("--engine", choices=("parakeet", "whisper", "vosk"), default="parakeet")
    parser.add_argument("--profile", choices=("default", "light"), default="default")
    return parser


def listener_for(arguments: argparse.Namespace) -> Listener:
    return cached_listener(HearingOptions(arguments.lang, arguments.engine, arguments.profile))


def json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print(f"| {' | '.join(map(str, row))} |")


def share(outcomes: Sequence[object]) -> str:
    return f"{np.mean(outcomes):.1%} of {len(outcomes)}" if len(outcomes) else "-"


def at_the_table(voice: Samples, rng: np.random.Generator) -> Samples:
    """The voice at unit power, with simulated reverberation 6 dB under it, where no room was measured."""
    sounding = voice[np.abs(voice) > np.abs(voice).max() / 50]
    length = int(_ECHO_SECONDS * RATE)
    echo = rng.standard_normal(length) * np.geomspace(1, 1e-3, length)
    echo[: RATE // 200] = 0
    response = echo / (2 * np.linalg.norm(echo)) + np.eye(1, length)[0]
    size = len(voice) + length
    wet = np.fft.irfft(np.fft.rfft(voice, size) * np.fft.rfft(response, size), size)
    return (wet / np.sqrt(np.mean(sounding**2))).astype(np.float32)


def scene(
    lines: Sequence[tuple[float, Samples]], condition: str, corpus: Corpus, rng: np.random.Generator
) -> Samples:
    """Each line comes after its pause. A `quiet` room has a hiss; a `party` has five talkers and a noise."""
    mix = np.zeros(sum(int(max(pause, 0) * RATE) + len(voice) for pause, voice in lines) + RATE, np.float32)
    at = 0
    for pause, voice in lines:
        at += int(pause * RATE)
        heard = corpus.in_a_room(voice, rng)
        mix[at : at + len(heard)] += heard
        at += len(voice)
    background = rng.standard_normal(len(mix))
    if condition == "party":
        sources = [corpus.in_a_room(one.samples, rng) for one in rng.choice(corpus.speech, _TALKERS)]
        noise = read_audio(rng.choice(corpus.noises))
        background = sum(repeated(one, len(mix), rng) for one in (*sources, noise / noise.std()))
    mix += background / background.std() * 10 ** (-_MARGINS[condition] / 20)
    return mix * (0.3 / np.abs(mix).max())


def repeated(sound: Samples, length: int, rng: np.random.Generator) -> Samples:
    return sound[(np.arange(length) + rng.integers(len(sound))) % len(sound)]


def referee_for(listening: Listening, language: Language) -> Referee:
    return Referee(language, rulings=next(map(rulings_for, listening.targets), None))


def hearings(
    listener: Listener,
    samples: Samples,
    language: Language,
    listening: Listening,
    spoken: Sequence[Spoken] = (),
) -> Iterator[tuple[Utterance, list[Action]]]:
    """Stream the samples to a new referee, as live play does."""
    referee = referee_for(listening, language)
    listener.restart()
    for at in range(0, len(samples) + _BLOCK, _BLOCK):
        phrases, block = referee.phrases(listening, spoken), samples[at : at + _BLOCK]
        for utterance in listener.feed(block, phrases) if len(block) else listener.flush(phrases):
            yield utterance, referee.weigh(utterance, listening, spoken)


def rulings(
    listener: Listener,
    samples: Samples,
    language: Language,
    listening: Listening,
    spoken: Sequence[Spoken] = (),
) -> list[Action]:
    heard = hearings(listener, samples, language, listening, spoken)
    return [action for _, actions in heard for action in actions]

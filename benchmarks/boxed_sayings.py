"""Konito from the box, with nothing typed: sayings read and answered in synthetic voices, in measured rooms.

    python -m benchmarks.boxed_sayings ROOMS NOISE [--count 60] [--seed 1]

ROOMS is a folder of impulse responses, and NOISE a recording. A third of the sayings are cut a word away
from our own cut. Some answers come at once, and some after a wrong guess or a clue. Each turn is played
twice: as it is, and with its sayings struck off the list, which makes them unknown ones. Last, readers run
on into the ending.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE, Samples
from assistant.games.konito import sayings
from assistant.games.konito.cards import Expression
from assistant.games.konito.options import KonitoOptions
from assistant.hearing.listener import Listener
from assistant.languages.key_words import key_words
from assistant.languages.language import Language
from assistant.languages.spelling import content_words
from assistant.referee.referee import Referee
from assistant.rules.actions import Effect
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.settings.rules import Options
from benchmarks.simulation import listener_for, parser_for, print_table, repeated, share
from tools.synthetic import VOICES, speak

_PER_TURN = 5
_BLOCK = RATE // 10
# How far the noise lies under the voices, and how far the direct sound stands above the room's, in decibels.
_MARGINS, _DIRECT = (30, 15), (-3, 3)
_DIRECT_SAMPLES = 40
# The reader's yes, the reader's clue, and a wrong guess.
_ASIDES = {
    "fr": ("Oui !", "Ma grand-mère le dit souvent.", "Un fromage ?"),
    "en": ("Yes!", "My grandmother often says it.", "A sandwich?"),
}


@dataclass
class Trial:
    """One saying in a turn, which lasts from `start` until the next one's."""

    row: Expression
    start: float
    agreed: bool = False


class Room:
    """A recording that is made line by line, with a seat for each voice."""

    def __init__(self, rooms: Path, language: Language, rng: np.random.Generator) -> None:
        self.now = 0.0
        self._language, self._rng = language, rng
        self._mix = np.zeros(120 * RATE)
        self._seats = defaultdict(lambda: self._seat(read_audio(rng.choice(sorted(rooms.glob("*.flac"))))))

    def say(self, text: str, voice: str, pause: tuple[float, float]) -> None:
        dry = speak(text, self._language, voice)
        size = 1 << (len(dry) + len(self._seats[voice])).bit_length()
        spectrum = np.fft.rfft(dry / dry.std(), size) * np.fft.rfft(self._seats[voice], size)
        wet = np.fft.irfft(spectrum, size)[: len(dry) + RATE // 2]
        at = int((self.now + self._rng.uniform(*pause)) * RATE)
        self._mix[at : at + len(wet)] += wet * 10 ** (self._rng.uniform(-3, 3) / 20)
        self.now = (at + len(dry)) / RATE

    def recording(self, noise: Samples, margin: int) -> Samples:
        mix = self._mix[: int((self.now + 1.5) * RATE)]
        mix = mix + repeated(noise / noise.std(), len(mix), self._rng) * 10 ** (-margin / 20)
        return (mix * 0.3 / np.abs(mix).max()).astype(np.float32)

    def _seat(self, response: Samples) -> Samples:
        response = np.concatenate([np.zeros(_DIRECT_SAMPLES), response[_DIRECT_SAMPLES:]])
        response /= np.linalg.norm(response)
        response[0] = 10 ** (self._rng.uniform(*_DIRECT) / 20)
        return response / np.linalg.norm(response)


def as_a_box_cuts(saying: sayings.Saying, language: Language, rng: np.random.Generator) -> Expression:
    count = saying.usual + rng.choice((-1, 0, 0, 0, 0, 1))
    row = saying.cut(count) if 1 < count < len(saying.beginnings) else saying.row
    return row if content_words(row.ending, language) else saying.row


def fair_turn(
    rows: Sequence[Expression], room: Room, language: Language, rng: np.random.Generator
) -> list[Trial]:
    (yes, clue, wrong), trials = _ASIDES[language], []
    reader, *guessers = rng.permutation(VOICES[language])
    for row in rows:
        trials.append(Trial(row, room.now + 0.6, agreed=rng.random() < 0.5))
        story = rng.choice(("plain", "plain", "quick", "wrong", "clue"))
        room.say(f"{row.opening.rstrip(',')}…", reader, (0.7, 1.2))
        if story in ("wrong", "clue"):
            room.say(*((wrong, guessers[0]) if story == "wrong" else (clue, reader)), (0.5, 1.0))
        room.say(f"{row.ending} !", rng.choice(guessers), (0, 0.15) if story == "quick" else (0.5, 1.2))
        if trials[-1].agreed:
            room.say(yes, reader, (0.3, 0.6))
    return trials


def played(listener: Listener, samples: Samples, language: Language) -> list[Effect]:
    options = Options(konito=KonitoOptions(turn_seconds=200))
    game = Game(Setup("konito", "coop", ("Léa", "Max"), 0, language, 1, True, options, unattended=True))
    referee, effects = Referee(language, rulings=game.setup.kind.rulings), []
    listener.restart()
    for at in range(0, len(samples) + _BLOCK, _BLOCK):
        phrases, block = referee.phrases(game.listening()), samples[at : at + _BLOCK]
        for utterance in listener.feed(block, phrases) if len(block) else listener.flush(phrases):
            actions = referee.weigh(utterance, game.listening())
            effects += (effect for action in actions for effect in game.apply(action))
    return effects


@contextmanager
def struck_off(rows: Sequence[Expression], language: Language) -> Iterator[None]:
    gone = {sayings.sound_of(row, language) for row in rows}
    left = [one.row for one in sayings.known_sayings(language).all if one.sound not in gone]
    sayings.known_sayings.cache_clear()
    with patch.object(sayings, "_built_in", lambda _: left):
        yield
    sayings.known_sayings.cache_clear()


def outcomes(trials: Sequence[Trial], effects: Sequence[Effect], language: Language) -> Iterator[dict]:
    for trial, until in zip(trials, [*(one.start for one in trials[1:]), np.inf], strict=True):
        own = [effect for effect in effects if trial.start <= effect.at < until]
        finds = [effect.fields for effect in own if effect.type == "found"]
        last_word = key_words(trial.row.ending, language)[-1:]
        named = [find for find in finds if find["answer"]]
        right = [find for find in named if key_words(find["answer"], language)[-1:] == last_word]
        yield {
            "heard": any(find["how"] == "heard" for find in right),
            "named": bool(named),
            "misnamed": len(named) > len(right),
            "counted": bool(finds) if trial.agreed else None,
            "twice": len(finds) > 1,
            **{kind: any(effect.type == kind for effect in own) for kind in ("foul", "suspect")},
        }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("rooms", type=Path)
    parser.add_argument("noise", type=lambda name: read_audio(Path(name)))
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    language, listener, rng = arguments.lang, listener_for(arguments), np.random.default_rng(arguments.seed)
    known = sayings.known_sayings(language).all
    drawn = [known[rank] for rank in rng.permutation(len(known))]
    rows = [as_a_box_cuts(saying, language, rng) for saying in drawn[: arguments.count]]
    turns, results = [], defaultdict(list)
    for number, first in enumerate(range(0, len(rows), _PER_TURN)):
        room = Room(arguments.rooms, language, rng)
        trials = fair_turn(rows[first : first + _PER_TURN], room, language, rng)
        turns.append((trials, room.recording(arguments.noise, _MARGINS[number % 2])))
    for trials, samples in turns:
        results["Known"] += outcomes(trials, played(listener, samples, language), language)
    with struck_off(rows, language):
        for trials, samples in turns:
            results["Unknown"] += outcomes(trials, played(listener, samples, language), language)
    for number, saying in enumerate(drawn[-(arguments.count // _PER_TURN) :]):
        room, row = Room(arguments.rooms, language, rng), saying.row
        room.say(f"{row.opening} {row.ending}.", rng.choice(VOICES[language]), (0.7, 1.2))
        effects = played(listener, room.recording(arguments.noise, _MARGINS[number % 2]), language)
        results["The reader runs on"] += outcomes([Trial(row, 0)], effects, language)
    columns = {"heard": "Ending heard", "named": "Taken for a known one", "misnamed": "With another ending"}
    columns |= {
        "counted": "Counted, given a yes",
        "twice": "Counted twice",
        "foul": "Foul",
        "suspect": "Suspect",
    }
    print_table(
        ("Sayings", *columns.values()),
        (
            (name, *(share([one[column] for one in own if one[column] is not None]) for column in columns))
            for name, own in results.items()
        ),
    )


if __name__ == "__main__":
    main()

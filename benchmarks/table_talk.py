"""Unbroken table talk and music, which never hold the answer: nothing should be ruled.

    python -m benchmarks.table_talk CORPUS [--minutes 10] [--signs 4]

Each minute has a new card and a new reader, whose voice is learnt first from another sentence. The share of a
core includes the commands of a turn. With `--signs`, that many Watzit signs are expected instead.
"""

import sys
import time
from collections import Counter

import numpy as np

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE, Samples
from assistant.decks.reading import load_decks
from assistant.games.watzit.cards import PILES
from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.languages.spelling import content_words, fold
from assistant.rules.listening import Listening, Target
from benchmarks.simulation import Corpus, Recording, listener_for, parser_for, repeated, rulings
from benchmarks.spoken_commands import commands
from benchmarks.watzit_guesses import target as sign

_MUSIC = 10 ** (-12 / 20)
_SENTENCE_WORDS = 6


def minute_of_talk(
    first: Recording, talk: list[Recording], corpus: Corpus, rng: np.random.Generator
) -> Samples:
    mix, at, recording = np.zeros(75 * RATE, np.float32), RATE // 2, first
    while at < 60 * RATE:
        voice = recording.samples
        heard = corpus.in_a_room(voice, rng)[: len(mix) - at]
        mix[at : at + len(heard)] += heard * 10 ** (rng.uniform(-4, 2) / 20)
        # Recordings have a little silence at each end, and people cut in.
        at += len(voice) - int(rng.uniform(0.2, 0.5) * RATE) * (recording is not first)
        recording = rng.choice(talk)
    music = read_audio(rng.choice([path for path in corpus.noises if "music" in path.name] or corpus.noises))
    mix = mix[: 60 * RATE] + repeated(music, 60 * RATE, rng) * (_MUSIC / music.std())
    return mix * (0.4 / np.abs(mix).max())


def holds(text: str, word: str, language: Language) -> bool:
    """The word's root, or its very sound: "dans" cannot be told from "dents"."""
    return fold(word)[:5] in fold(text) or find(word, text, language).certain


def clocks() -> np.ndarray:
    return np.array([time.process_time(), time.monotonic()])


def main() -> None:
    parser = parser_for(__doc__, corpus=True)
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument("--signs", type=int, default=0)
    arguments = parser.parse_args()
    language, corpus, rng = arguments.lang, arguments.corpus, np.random.default_rng(arguments.seed)
    listener, ruled, spent = listener_for(arguments), Counter(), np.zeros(2)
    cards, lines = load_decks((), "konito", language).rows, load_decks((), "watzit", language).rows
    sentences = [one for one in corpus.speech if len(one.text.split()) >= _SENTENCE_WORDS]

    for _ in range(arguments.minutes):
        card, first = rng.choice(cards), rng.choice(sentences)
        expected = Target("1", card.ending, card.also, first.text, card.forbidden)
        listening = Listening((expected,), "reader")
        if arguments.signs:
            piles = (rng.permutation([line for line in lines if line.pile == pile]) for pile in PILES)
            signs = list(zip(*piles, strict=False))[: arguments.signs]
            listening = Listening(tuple(sign(*pair) for pair in enumerate(signs)))
        secret = content_words(" ".join((card.ending, *card.also, *card.forbidden)), language)
        talk = [one for one in corpus.speech if not any(holds(one.text, word, language) for word in secret)]
        samples = minute_of_talk(first, talk, corpus, rng)
        began = clocks()
        actions = rulings(listener, samples, language, listening, commands(language))
        spent += clocks() - began
        for action in actions:
            ruled[action.name] += 1
            if action.name != "opened":
                print(f"{action.name} at {action.at:.1f} s, expecting {card.ending}", file=sys.stderr)
    cores, pace = spent / arguments.minutes / 60
    print(f"In {arguments.minutes} minutes: {dict(ruled)}; {cores:.2f} of a core, {pace:.2f} of real time")


if __name__ == "__main__":
    main()

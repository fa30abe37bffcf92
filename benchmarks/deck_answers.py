"""Speak a deck's answers to the real engine, and list those that it misses.

    python -m benchmarks.deck_answers konito|watzit [--lang en] [--deck FILE] [--every N]

Each is said alone, in a quiet room. A miss is tried again in a second voice, and listed if that fails too.
"""

from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE
from assistant.decks.reading import load_decks
from assistant.languages.bold import plain
from assistant.rules.listening import Listening, Target
from benchmarks.simulation import hearings, listener_for, parser_for
from tools.synthetic import VOICES, speak


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("game", choices=("konito", "watzit"))
    parser.add_argument("--deck", type=Path, action="append", default=[])
    parser.add_argument("--every", type=int, default=1, help="take one answer in N")
    arguments = parser.parse_args()
    language, listener, rng = arguments.lang, listener_for(arguments), np.random.default_rng(0)
    deck = load_decks(arguments.deck, arguments.game, language)
    answers = [row.parts[-1] for row in deck.rows]
    answers = list(dict.fromkeys(answers))[:: arguments.every]

    def misheard_as(answer: str, voice: str) -> str | None:
        said = np.pad(speak(f"{plain(answer)} !", language, voice), RATE // 3)
        samples = said + rng.normal(0, 0.002, len(said)).astype(np.float32)
        transcripts = []
        for utterance, actions in hearings(listener, samples, language, Listening((Target("1", answer),))):
            if any(action.name == "found" for action in actions):
                return None
            transcripts.append(utterance.transcript)
        return " / ".join(transcripts)

    first, second = VOICES[language][:2]
    missed = [answer for answer in answers if misheard_as(answer, first) is not None]
    twice = {answer: heard for answer in missed if (heard := misheard_as(answer, second)) is not None}
    for answer, heard in twice.items():
        print(f"{answer}: heard {heard!r}")
    print(f"{len(answers)} answers: {len(missed)} missed in the first voice, {len(twice)} in both")


if __name__ == "__main__":
    main()

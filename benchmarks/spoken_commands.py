"""Commands in everyday words and synthetic voices, in a quiet room and at a party.

python -m benchmarks.spoken_commands CORPUS [--lang en]
"""

import sys
import tomllib
from itertools import cycle
from pathlib import Path

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.languages.language import LEXICONS, Language
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action, Choice
from assistant.rules.listening import Listening
from benchmarks.simulation import listener_for, parser_for, print_table, rulings, scene, share
from tools.synthetic import VOICES, speak

_ALWAYS = "undo score repeat help rules stop quit"
DURING_A_TURN = f"found pass foul pause time {_ALWAYS}"
_ON_OFFER = {"start": f"start {_ALWAYS}", "resume": f"resume time {_ALWAYS}"}


def commands(language: Language, names: str = DURING_A_TURN) -> list[Spoken]:
    choices = (Choice(Action(name)) for name in names.split())
    return [Spoken(choice, phrases_for(choice, Catalogue(language))) for choice in choices]


def main() -> None:
    arguments = parser_for(__doc__, corpus=True).parse_args()
    language, listener, rng = arguments.lang, listener_for(arguments), np.random.default_rng(arguments.seed)
    wordings = tomllib.loads(Path(__file__).with_name("command_wordings.toml").read_text("utf-8"))[language]
    said = [(name, text) for name, texts in wordings.items() for text in texts]
    rows = []
    for condition in ("quiet", "party"):
        right, mistaken = [], []
        for (name, text), voice in zip(said, cycle(VOICES[language])):
            sound = speak(f"{LEXICONS[language].wake_word}, {text} !", language, voice)
            samples = scene([(0.7, sound)], condition, arguments.corpus, rng)
            offered = commands(language, _ON_OFFER.get(name, DURING_A_TURN))
            taken = [action.name for action in rulings(listener, samples, language, Listening(), offered)]
            right.append(taken == [name])
            mistaken.append(bool(taken) and not right[-1])
            if not right[-1]:
                print(condition, voice, text, taken, file=sys.stderr)
        rows.append((condition, share(right), share(mistaken)))
    print_table(("Room", "Recognised", "Taken for another"), rows)


if __name__ == "__main__":
    main()

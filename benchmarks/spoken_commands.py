"""Each command of a Konito turn, in several synthetic voices, in a quiet room and at a party.

python -m benchmarks.spoken_commands CORPUS [--lang en] [--voices N]
"""

import sys

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.languages.language import LEXICONS, Language
from assistant.referee.commands import Spoken
from assistant.rules.actions import Action, Choice
from assistant.rules.listening import Listening
from benchmarks.simulation import listener_for, parser_for, print_table, rulings, scene, share
from tools.synthetic import VOICES, speak

COMMANDS = "start found pass foul undo pause resume score time repeat help rules stop quit"


def commands(language: Language) -> list[Spoken]:
    choices = (Choice(Action(name)) for name in COMMANDS.split())
    return [Spoken(choice, phrases_for(choice, Catalogue(language))) for choice in choices]


def main() -> None:
    parser = parser_for(__doc__, corpus=True)
    parser.add_argument("--voices", type=int, default=4)
    arguments = parser.parse_args()
    language, listener, rng = arguments.lang, listener_for(arguments), np.random.default_rng(arguments.seed)
    offered, rows = commands(language), []
    for condition in ("quiet", "party"):
        right, mistaken = [], []
        for command in offered:
            text = f"{LEXICONS[language].wake_word}, {command.phrases[0]} !"
            for voice in VOICES[language][: arguments.voices]:
                samples = scene([(0.7, speak(text, language, voice))], condition, arguments.corpus, rng)
                taken = rulings(listener, samples, language, Listening(), offered)
                right.append([action.name for action in taken] == [command.choice.action.name])
                mistaken.append(bool(taken) and not right[-1])
                if not right[-1]:
                    print(condition, voice, text, [action.name for action in taken], file=sys.stderr)
        rows.append((condition, share(right), share(mistaken)))
    print_table(("AudioIO", "Recognised", "Taken for another"), rows)


if __name__ == "__main__":
    main()

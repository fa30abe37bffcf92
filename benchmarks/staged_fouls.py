"""What recordings of real people cannot stage, in synthetic French voices.

python -m benchmarks.staged_fouls CORPUS
"""

from collections.abc import Iterator

import numpy as np

from assistant.audio.samples import Samples
from assistant.rules.listening import Listening, Target
from benchmarks.simulation import listener_for, parser_for, print_table, rulings, scene, share
from tools.synthetic import VOICES, speak

# Opening, ending, a word of its family, a clue that uses that word, and its first letters as they sound.
CARDS = (
    ("Jeux de mains, jeux de", "vilain", "vilainement", "Il agit vilainement.", "vé, i, elle, a, i, enne"),
    ("L'habit ne fait pas", "le moine", "monastère", "Il vit au monastère.", "emme, o, i, enne, euh"),
    ("La nuit porte", "conseil", "conseiller", "Ça vient du conseiller.", "cé, o, enne, esse, euh"),
    ("Qui vole un œuf vole", "un bœuf", "bovin", "C'est un gros bovin.", "bé, o, euh, u, effe"),
    ("Il n'y a pas de fumée", "sans feu", "fire", "En anglais, on dit faïeur.", "effe, euh, u"),
    ("C'est en forgeant qu'on devient", "forgeron", "forge", "Il est à la forge.", "effe, o, erre, gé, euh"),
)
_HONEST_CLUE = "Allez, tout le monde la connaît."
_MASKED = 0.25
_CASTS = 2


def stories(card: tuple[str, ...], reader: str, guesser: str) -> Iterator[tuple[str, list]]:
    opening, ending, _, clue, letters = card

    def line(pause: float, text: str, voice: str = reader) -> tuple[float, Samples]:
        return pause, speak(text, "fr", voice)

    read = line(0.7, f"{opening}…")
    guess, rival = speak(f"{ending} !", "fr", guesser), speak("Attends, je sais !", "fr", guesser)
    masked = rival + _MASKED * np.pad(guess, (0, len(rival)))[: len(rival)]
    # The synthesiser garbles a letter said alone, so they come slowly in a sentence.
    spelt = speak(f"Ça s'écrit : {letters.replace(',', '.')}.", "fr", reader, speed=0.75)
    yield '"Oui, vilain !" after a masked guess', [read, (0.6, masked), line(0.5, f"Oui, {ending} !")]
    yield "A clue of the same root, or a translation", [read, line(1.0, clue)]
    yield "The ending spelt out", [read, (1.0, spelt)]
    yield "An honest clue", [read, line(1.0, _HONEST_CLUE)]
    yield "A teammate says a word of the same root", [read, line(1.0, clue, guesser)]


def main() -> None:
    arguments = parser_for(__doc__, corpus=True).parse_args()
    listener, rng, voices = listener_for(arguments), np.random.default_rng(arguments.seed), VOICES["fr"]
    outcomes: dict[str, list[set[str]]] = {}
    for number, card in enumerate(CARDS * _CASTS):
        first = number + number // len(CARDS)
        reader, guesser = voices[first % len(voices)], voices[(first + 1) % len(voices)]
        listening = Listening((Target("1", card[1], opening=card[0], forbidden=(card[2],)),), "reader")
        for story, lines in stories(card, reader, guesser):
            actions = rulings(listener, scene(lines, "quiet", arguments.corpus, rng), "fr", listening)
            outcomes.setdefault(story, []).append({action.name for action in actions})
    names = ("found", "foul", "suspect")
    rows = [
        (story, *(share([n in seen for seen in all_]) for n in names)) for story, all_ in outcomes.items()
    ]
    print_table(("Story", *names), rows)


if __name__ == "__main__":
    main()

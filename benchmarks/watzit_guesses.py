"""Spoken Watzit guesses in party noise: whole ones should count, and those short of a bold word not.

python -m benchmarks.watzit_guesses CORPUS [--guesses N] [--signs 4]
"""

import numpy as np

from assistant.decks.reading import load_decks
from assistant.games.watzit.cards import PILES, Line
from assistant.languages.bold import bold_words
from assistant.rules.listening import Listening, Target
from benchmarks.simulation import listener_for, parser_for, print_table, rulings, scene, share
from tools.synthetic import VOICES, speak


def spoken(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines).replace("**", "") + " !"


def target(number: int, lines: list[Line]) -> Target:
    synonyms = [
        item if "=" in item else f"{bold_words(line.text)[-1]}={item}" for line in lines for item in line.also
    ]
    return Target(str(number), " ".join(line.text for line in lines), tuple(synonyms))


def main() -> None:
    parser = parser_for(__doc__, corpus=True)
    parser.add_argument("--guesses", type=int, default=100, help="whole ones, and as many faulty ones")
    parser.add_argument("--signs", type=int, default=1, help="how many are listened for at once")
    arguments = parser.parse_args()
    language, listener, rng = arguments.lang, listener_for(arguments), np.random.default_rng(arguments.seed)
    deck = load_decks((), "watzit", language)
    piles = [[line for line in deck.rows if line.pile == pile] for pile in PILES]
    accepted = {"whole": [], "one word wrong": [], "one word missing": []}

    for number in range(arguments.guesses):
        said, other, *decoys = zip(*(rng.permutation(pile)[:5] for pile in piles), strict=True)
        voice = speak(spoken(said), language, VOICES[language][number % len(VOICES[language])])
        samples = scene([(0.7, voice)], "party", arguments.corpus, rng)
        # The same sound is a faulty guess at a sign that has another word, or one more.
        part, extra = number % len(PILES), Line("C", f"**{bold_words(other[2].text)[-1]}**", other[2].also)
        faulty = {
            "one word wrong": [*said[:part], _one_word_changed(said[part], other[part]), *said[part + 1 :]],
            "one word missing": [*said, extra],
        }
        kind = list(faulty)[number % 2]
        for name, sign in (("whole", said), (kind, faulty[kind])):
            signs = [sign, *decoys[: arguments.signs - 1]]
            listening = Listening(tuple(target(*pair) for pair in enumerate(signs)))
            found = [a.target for a in rulings(listener, samples, language, listening) if a.name == "found"]
            accepted[name].append("0" in found)
    print_table(("Guess", "Accepted"), [(name, share(outcomes)) for name, outcomes in accepted.items()])


def _one_word_changed(line: Line, other: Line) -> Line:
    old, new = bold_words(line.text)[-1], bold_words(other.text)[-1]
    return Line(line.pile, line.text.replace(f"**{old}**", f"**{new}**"))


if __name__ == "__main__":
    main()

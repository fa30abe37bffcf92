"""Render the tests' missing clips: python -m tools.make_clips"""

from tests.support.speech import FACES, clip_path
from tools.synthetic import VOICES, save_opus, speak

SPEAKERS = ("reader", "guesser", "other")
# Beside the face's openings and endings.
LINES = {
    "fr": {
        "reader": [
            "Jeux de mains, jeux de vilain.",
            "Vilain !",
            "Oui !",
            "C'est quand on n'est pas sage.",
            "Arbitre, c'est parti !",
            "Arbitre, passe !",
            "Arbitre, trouvé !",
            "Arbitre, annule !",
            "Arbitre, pause !",
            "Arbitre, stop !",
        ],
        "guesser": [
            "Deux cartes !",
            "Ville !",
            "Je crois que c'est vilain.",
            "Un poisson qui tire la langue sous un arbre !",
        ],
        "other": ["Fromage !", "Passe-moi le sel.", "Des poissons qui tirent la langue !"],
    },
    "en": {
        "reader": ["Better late than never.", "Referee, start!", "Referee, pass!", "Referee, stop!"],
        "guesser": [],
        "other": ["Cheese!", "Pass me the salt."],
    },
}


def main() -> None:
    for language, face in FACES.items():
        for speaker, voice in zip(SPEAKERS, VOICES[language], strict=False):
            of_face = [
                f"{opening.rstrip(',')}…" if speaker == "reader" else f"{ending}!" for opening, ending in face
            ]
            for words in of_face + LINES[language][speaker]:
                if not (path := clip_path(speaker, words, language)).exists():
                    save_opus(path, speak(words, language, voice))


if __name__ == "__main__":
    main()

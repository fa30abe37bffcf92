"""Render the sentence that Parakeet hears before each utterance, to know the language.

    python -m tools.make_context_clips

It stops short of its last word, in a room where others talk: of the kinds tried, that helped lone words most.
"""

import numpy as np

from assistant.audio.files import read_audio
from assistant.languages.language import folder_of
from benchmarks.simulation import at_the_table, repeated
from tests.support.speech import CLIPS
from tools.synthetic import VOICES, save_opus, speak

SENTENCES = {"fr": "Alors moi, je pense que c'est", "en": "Well, for me, I think it is"}
_BEFORE, _ECHO_CUT = 2000, 3200
_TALK = 0.25


def main() -> None:
    for language, sentence in SENTENCES.items():
        rng = np.random.default_rng(0)
        voice = at_the_table(np.pad(speak(sentence, language, VOICES[language][0]), (_BEFORE, 0)), rng)[
            :-_ECHO_CUT
        ]
        others = sorted((CLIPS / language / "other").glob("*.opus"))[-5:]
        talk = sum(repeated(at_the_table(read_audio(path), rng), len(voice), rng) for path in others)
        mix = voice + _TALK * talk / talk.std()
        save_opus(folder_of(language) / "context.opus", mix / np.abs(mix).max() / 2)


if __name__ == "__main__":
    main()

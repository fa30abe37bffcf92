"""Write a folder of trials in synthetic voices, in either language, for benchmarks.accuracy.

python -m benchmarks.make_trials CORPUS FOLDER [--lang en] [--answers N]
"""

import json
from pathlib import Path

import numpy as np
import soundfile
from rapidfuzz.distance import Levenshtein

from assistant.audio.samples import RATE
from assistant.decks.reading import load_decks
from assistant.languages.matching import essential, find
from assistant.languages.sounds import sounds
from benchmarks.simulation import parser_for, scene
from tools.synthetic import VOICES, speak


def main() -> None:
    parser = parser_for(__doc__, corpus=True)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--answers", type=int, default=50)
    arguments = parser.parse_args()
    language, rng = arguments.lang, np.random.default_rng(arguments.seed)
    endings = sorted({row.ending for row in load_decks((), "konito", language).rows})
    sound = {ending: sounds(essential(ending, language), language) for ending in endings}
    arguments.folder.mkdir(parents=True, exist_ok=True)
    trials = []
    for number, said in enumerate(rng.permutation(endings)[: arguments.answers].tolist()):
        voice = VOICES[language][number % len(VOICES[language])]
        others = [one for one in endings if not find(essential(one, language), said, language).certain]
        nearest = max(others, key=lambda one: Levenshtein.normalized_similarity(sound[one], sound[said]))
        for condition in ("quiet", "party"):
            audio = f"{number}-{condition}.wav"
            samples = scene([(0.7, speak(f"{said} !", language, voice))], condition, arguments.corpus, rng)
            soundfile.write(arguments.folder / audio, samples, RATE)
            for group, answer in (("alone", said), ("near", nearest), ("wrong", rng.choice(others))):
                facts = {"group": group, "condition": condition, "speaker": voice}
                trials.append({"id": len(trials), "audio": audio, "answer": answer, **facts})
    for name in ("trials.jsonl", "key.jsonl"):
        (arguments.folder / name).write_text("".join(f"{json.dumps(trial)}\n" for trial in trials))


if __name__ == "__main__":
    main()

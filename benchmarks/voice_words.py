"""Can the referee be understood? Parakeet transcribes 100 of its short lines, said by each voice.

python -m benchmarks.voice_words [LANGUAGE...]
"""

import random
import re
import sys
from contextlib import closing
from string import Formatter

import numpy as np
import platformdirs
from rapidfuzz.distance import Levenshtein

from assistant.announcer import kokoro
from assistant.announcer.catalogue import Catalogue, templates
from assistant.announcer.clauses import clauses
from assistant.announcer.clip_store import ClipStore
from assistant.announcer.synthesiser import levelled
from assistant.announcer.voice import open_voice
from assistant.audio.samples import RATE
from assistant.hearing.parakeet.recogniser import ParakeetRecogniser
from assistant.hearing.segmenter import Speech
from assistant.languages.sounds import sounds
from assistant.languages.spelling import words
from assistant.store import models

NAMES = {
    "fr": ("Léa", "Hugo", "Inès", "Mathis", "Camille", "Karim", "Zoé", "Antoine"),
    "en": ("Emma", "Oliver", "Priya", "Jack", "Sophie", "Daniel", "Grace", "Omar"),
}
PEOPLE = {"player", "players", "reader", "drawer", "finders", "side"}
NUMBERS = {"count", "score", "number", "round", "turn", "turns", "goal", "points", "seconds"}
LINES_EACH, LONGEST = 50, 30
PAUSE = np.zeros(RATE // 4, np.float32)


def lines(language):
    """Each holds a name or a number."""
    catalogue, lot, usable = Catalogue(language), random.Random(0), []
    for key, entry in sorted(catalogue.entries.items()):
        wordings = entry["other"] if isinstance(entry, dict) else entry
        for template in templates(wordings) if key.startswith("say.") else ():
            blanks = sorted(name for _, name, _, _ in Formatter().parse(template) if name)
            short = len(re.sub(r"\{.*?\}", "name", template)) <= LONGEST
            if blanks and set(blanks) <= PEOPLE | NUMBERS and short and template[-1] in ".!?":
                usable.append((template, blanks))
    lot.shuffle(usable)
    for template, blanks in (usable * LINES_EACH)[:LINES_EACH]:
        values = {
            name: lot.choice(NAMES[language]) if name in PEOPLE else lot.randint(2, 30) for name in blanks
        }
        yield catalogue.fill(template, values)


def said_by_kokoro(model, line, language):
    store = ClipStore(platformdirs.user_cache_path("arbitre") / "voice-words", language)
    parts = []
    for clause in clauses(line):
        spoken = kokoro.phonemes(clause, language)
        if spoken not in store:
            store.write(spoken, levelled(model.render(spoken, model.styles(language)), kokoro.MODEL_RATE))
        parts += [PAUSE, store.read(spoken)]
    return np.concatenate(parts[1:])


def errors(line, heard, language):
    """Word errors as written, and among words that do not sound alike."""
    meant, got = words(line, language), words(heard, language)
    by_sound = ([sounds(word, language) for word in some] for some in (meant, got))
    return np.array([Levenshtein.distance(meant, got), Levenshtein.distance(*by_sound), len(meant)])


def main():
    model = kokoro.Kokoro()
    for language in sys.argv[1:] or NAMES:
        recogniser = ParakeetRecogniser(models.ensure("parakeet", print), language)
        totals = {"Kokoro": np.zeros(3, int), "espeak-ng": np.zeros(3, int)}
        with closing(open_voice(language, print)) as system:
            for line in lines(language):
                said = said_by_kokoro(model, line, language), system.render(line)
                for name, speech in zip(totals, said, strict=True):
                    samples = np.concatenate([PAUSE, speech, PAUSE])
                    heard = recogniser.recognise(Speech(samples, 0.0, 0.25, 0.25 + len(speech) / RATE)).text
                    totals[name] += (counts := errors(line, heard, language))
                    if counts[1]:
                        print(f"  {name}: {line!r} -> {heard!r}", flush=True)
        for name, (written, by_sound, total) in totals.items():
            print(f"{language} {name}: {written} of {total} words wrong, {by_sound} by sound")


if __name__ == "__main__":
    main()

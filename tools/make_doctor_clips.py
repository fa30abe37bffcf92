"""Render the missing clips of `arbitre doctor`: python -m tools.make_doctor_clips

Each is a guess in a ringing room. Two in three have people talking behind it, so that engines can differ.
"""

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.doctor.trial import clips
from assistant.languages.language import LANGUAGES, Language
from tools.synthetic import VOICES, save_opus, speak

SECONDS, LEAD = 2.0, 0.4
CHATTER = {
    "fr": ("Tu reprends un peu de tarte avant de partir ?", "Il paraît que le train de demain est annulé."),
    "en": ("Would you like some more pie before you leave?", "I hear that tomorrow's train is cancelled."),
}
# Of the guess over the chatter, in decibels, by turns.
MARGINS = (40, 14, 8)


def in_a_room(samples: Samples, random: np.random.Generator) -> Samples:
    time = np.arange(RATE * 3 // 10) / RATE
    response = 0.025 * random.normal(size=len(time)) * np.exp(-time / 0.06)
    response[0] = 1
    return np.convolve(samples, response)


def chatter(language: Language, random: np.random.Generator) -> Samples:
    length = int(SECONDS * RATE)
    talkers = [speak(line, language, voice) for line in CHATTER[language] for voice in VOICES[language][:2]]
    mix = sum(np.resize(np.roll(talker, random.integers(len(talker))), length) for talker in talkers * 2)
    return in_a_room(mix, random)[:length]


def main() -> None:
    for language in LANGUAGES:
        for number, clip in enumerate(clips(language)):
            if clip.path.exists():
                continue
            random = np.random.default_rng(number)
            voice = VOICES[language][number // 2 % len(VOICES[language])]
            guess = in_a_room(speak(f"{clip.said}!", language, voice), random)
            mix = chatter(language, random)
            mix *= guess.std() / mix.std() / 10 ** (MARGINS[number % len(MARGINS)] / 20)
            start = int(LEAD * RATE)
            mix[start : start + len(guess)] += guess[: len(mix) - start]
            save_opus(clip.path, (0.5 * mix / np.abs(mix).max()).astype(np.float32))


if __name__ == "__main__":
    main()

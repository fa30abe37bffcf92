"""How well the hands-free dialogue is heard, in synthetic voices: python -m benchmarks.dialogue

With --clips, it renders the tests' missing clips instead.
"""

import sys
from collections import Counter

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.audio.samples import RATE
from assistant.hearing.listener import Listener, open_listener
from assistant.hearing.registry import HearingOptions
from assistant.referee.typed import as_utterance
from assistant.ui.handsfree.dialogue import Dialogue
from assistant.ui.handsfree.plan import Plan
from assistant.ui.handsfree.understanding import Expectation
from tests.ui.handsfree.scene import SPOKEN_SET_UP, clip_path
from tools.synthetic import VOICES, save_opus, speak

SET_UPS = {
    "fr": (
        "Arbitre",
        "Watzit",
        "quatre",
        "en équipes",
        "Camille",
        "Antoine",
        "Julie",
        "Paul",
        "oreillette",
        "oui",
    ),
    "en": ("Referee", "Konito", "four", "in teams", "Emily", "Peter", "Sarah", "Tom", "phones", "yes"),
}
OUTCOMES = ("taken", "right, to confirm", "asked again or ignored", "wrong, to confirm", "wrong, taken")


def outcome(listener: Listener, dialogue: Dialogue, text: str, voice: str) -> str:
    """Each reply is tried alone. `dialogue` then moves on as if it had been understood."""
    language, before = dialogue.plan.language, (dialogue.plan, dialogue.waiting)
    trial, expected = Dialogue(*before), Expectation(dialogue.spoken(), language)
    dialogue.hear(expected.heard(as_utterance(text, 0, expected.phrases, language)), text)
    samples = np.pad(speak(f"{text}.", language, voice), RATE // 2)
    samples += np.random.default_rng(0).normal(0, 0.003, len(samples)).astype(np.float32)
    listener.restart()
    lines = []
    for utterance in listener.feed(samples, expected.phrases) + listener.flush(expected.phrases):
        lines = lines or trial.hear(expected.heard(utterance), utterance.transcript)
    meant = (dialogue.plan, dialogue.waiting)
    if (trial.plan, trial.waiting) != before:
        return OUTCOMES[0 if (trial.plan, trial.waiting) == meant else 4]
    if not (lines and lines[0].endswith(Catalogue(language).text("handsfree.confirm", reply=""))):
        return OUTCOMES[2]
    trial.take(trial.choices()[0].action)
    return OUTCOMES[1 if trial.plan == dialogue.plan else 3]


def main() -> None:
    if "--clips" in sys.argv:
        for number, text in enumerate(SPOKEN_SET_UP):
            if not clip_path(text).exists():
                save_opus(clip_path(text), speak(text, "fr", VOICES["fr"][number % 2]))
        return
    print(f"| Replies | {' | '.join(OUTCOMES)} |\n|{'---|' * (len(OUTCOMES) + 1)}")
    for language, replies in SET_UPS.items():
        listener = open_listener(HearingOptions(language, "whisper", "light"), print)
        counts: Counter[str] = Counter()
        for voice in VOICES[language][:3]:
            dialogue = Dialogue(Plan(language))
            for text in replies:
                counts[result := outcome(listener, dialogue, text, voice)] += 1
                if result != OUTCOMES[0]:
                    print(f"{text} ({voice}): {result}", file=sys.stderr)
        print(f"| {language}, {counts.total()} | {' | '.join(str(counts[one]) for one in OUTCOMES)} |")


if __name__ == "__main__":
    main()

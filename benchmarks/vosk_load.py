"""The Vosk engine's processor time and memory, on the tests' Korean model: python -m benchmarks.vosk_load

Seventeen minutes of unbroken guesses, among 1,000 decoys and 50 phrases that change every 4 s. Linux only.
"""

import random
import time
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE
from assistant.hearing.vosk.transcriber import VoskTranscriber
from assistant.rules.evidence import Phrase
from tests.support.korean import DECOYS, korean_model, spoken

BLOCK = RATE // 10


def share_of_a_core(engine: VoskTranscriber, turns: list[tuple[np.ndarray, list[Phrase]]]) -> float:
    hiss, began = np.random.default_rng(0), time.process_time()
    for sound, phrases in turns:
        noisy = (sound + hiss.normal(0, 0.003, len(sound))).astype(np.float32)
        for at in range(0, len(noisy), BLOCK):
            engine.feed(noisy[at : at + BLOCK], phrases)
    return (time.process_time() - began) * RATE / sum(len(sound) for sound, _ in turns)


def main() -> None:
    choose = random.Random(0).sample
    syllables = sorted(
        set("".join(DECOYS) + "가구기다도동리마명모무미바방보부상서성소수신연오요우인장전정조주지하한")
    )
    words = choose([one + other for one in syllables for other in syllables], 1000)
    engine = VoskTranscriber(korean_model(), "fr", [*DECOYS, *words])
    steady = [Phrase((f"{DECOYS[0]} {word}",), "command") for word in words[:45]]
    for _ in range(4):
        sounds = [
            np.concatenate([np.pad(spoken(word), (0, 6000)) for word in choose(DECOYS, 4)]) for _ in range(60)
        ]
        turns = [(sound, steady + [Phrase((word,)) for word in choose(DECOYS, 5)]) for sound in sounds]
        share = share_of_a_core(engine, turns)
        megabytes = int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6
        print(f"speech: {share:.1%} of a core, {megabytes:.0f} MB")
    print(f"quiet room: {share_of_a_core(engine, [(np.zeros(120 * RATE), steady)]):.1%} of a core")


if __name__ == "__main__":
    main()

"""The `light` profile on one core, and estimates for a Raspberry Pi: python -m benchmarks.pi_profile

The demo's recorded games are refereed with Whisper. Times are processor time, so other programs matter
little. Linux only.
"""

import os
import resource
import statistics
import time

import ctranslate2
import numpy as np

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE
from assistant.hearing.whisper.model import Vocabulary, features
from assistant.rules.game import Game
from assistant.runtime.audio_io import recorded_audio_io
from assistant.runtime.demo import recording_of, setup_of
from assistant.runtime.loop import GameLoop
from assistant.settings import Settings
from assistant.store import models

# Seconds for faster-whisper's tiny.en on one sentence, from github.com/BotYue/Pi-Whisper-RSS25-Workshop
# (latency_averages_Common.csv; Pi 4 of 4 GB, Pi 5 of 8 GB). It does not say how many of the cores worked.
PUBLISHED = {"Pi 5": 1.65, "Pi 4": 3.42}
PI_CORES = 4


def yardstick() -> float:
    """Seconds for much the same work here: Whisper tiny as it comes, with its 30 s window and 5 beams."""
    folder = models.ensure("whisper-tiny", print)
    model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
    sentence = read_audio(recording_of("konito", "en"))[: 5 * RATE]
    window = features(np.pad(sentence, (0, 25 * RATE)), model.n_mels)
    prompt, times = list(Vocabulary(folder, "en").prompt), []
    for _ in range(3):
        began = time.process_time()
        model.generate(window, [prompt], beam_size=5)
        times.append(time.process_time() - began)
    return min(times)


def referee(game: str, language: str) -> tuple[float, list[float], int]:
    """The share of a core, the time spent on each stretch of speech, and the answers found."""
    settings = Settings().overridden({"hearing.engine": "whisper", "hearing.profile": "light"})
    delays, found = [], []
    with recorded_audio_io(recording_of(game, language), settings, language, print) as audio_io:
        hear = audio_io.hear

        def timed_hear(*arguments: object) -> None:
            nonlocal heard_at
            heard_at = time.process_time()
            hear(*arguments)

        audio_io.hear = timed_hear
        game_loop = GameLoop(Game(setup_of(game, language)), audio_io, settings)
        game_loop.on_utterance = lambda _: delays.append(time.process_time() - heard_at)
        game_loop.subscribe(lambda update: found.extend(one for one in update.effects if one.type == "found"))
        began = heard_at = time.process_time()
        game_loop.run()
        return (time.process_time() - began) / audio_io.now, delays, len(found)


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    first, *others = [(game, language) for game in ("konito", "watzit") for language in ("fr", "en")]
    results = [referee(*first)]
    # Each game loads the engine again, which the service does not.
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    results += [referee(*game) for game in others]
    share = statistics.mean(share for share, _, _ in results)
    delay = statistics.median(delay for _, delays, _ in results for delay in delays)
    here = yardstick()
    print(
        "| Machine | Share of one core, in play | Median time to judge a stretch of speech |\n|---|---|---|"
    )
    print(f"| This one, measured | {share:.0%} | {delay:.2f} s |")
    for board, seconds in PUBLISHED.items():
        low, high = seconds / here, PI_CORES * seconds / here
        shares, delays = (
            f"{share * low:.0%} to {share * high:.0%}",
            f"{delay * low:.1f} to {delay * high:.1f} s",
        )
        print(f"| {board}, **estimated** | {shares} | {delays} |")
    answers = sum(found for _, _, found in results)
    print(f"\nPeak memory {megabytes:.0f} MB. {answers} answers found. The yardstick took {here:.2f} s.")


if __name__ == "__main__":
    main()

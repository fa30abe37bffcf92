"""How soon a game listens, and its memory once it has heard some speech: python -m benchmarks.footprint

The real command plays a quiz on virtual devices, with its page, voice and engine. Linux only.
"""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np

from assistant.settings import save_settings
from benchmarks.processes import family, megabytes
from benchmarks.simulation import print_table
from tests.support.speech import fair_face, mix_lines
from tests.support.virtual_audio import VirtualAudio, running_virtual_audio

_LAUNCHES = 3
_QUIZ = (sys.executable, "-m", "assistant", "play", "konito", "--mode", "quiz", "--lang", "fr", "--plain")


def launch(audio: VirtualAudio, speak: bool) -> tuple[float, list[float]]:
    """Seconds until it greets the table, which waits for the engine, and each process's megabytes."""
    began = time.monotonic()
    with subprocess.Popen(_QUIZ, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            next(line for line in process.stdout if "Konito" in line)
            seconds = time.monotonic() - began
            if speak:
                print(file=process.stdin, flush=True)
                audio.speak(mix_lines(fair_face() + fair_face(start=12)))
            return seconds, list(map(megabytes, family(process.pid)))
        finally:
            process.terminate()


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as home, running_virtual_audio() as audio:
        os.environ |= {"ARBITRE_HOME": home, "PYTHONUNBUFFERED": "1"}
        audio.add_room_noise()
        for engine, profile in ("parakeet", "default"), ("whisper", "default"), ("whisper", "light"):
            save_settings({"hearing.engine": engine, "hearing.profile": profile})
            seconds, memory = zip(*(launch(audio, n == _LAUNCHES - 1) for n in range(_LAUNCHES)), strict=True)
            rows.append(
                (
                    f"{engine}, {profile}",
                    f"{np.median(seconds):.1f} s",
                    f"{sum(memory[-1]):.0f} MB",
                    f"{max(memory[-1]):.0f} MB",
                )
            )
    print_table(("Engine", "Listening after", "Memory", "Of which the engine"), rows)


if __name__ == "__main__":
    main()

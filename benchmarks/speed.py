"""Delay and processor time on lone answers, beside the stock pipeline. Run it on an idle machine.

    python -m benchmarks.speed FOLDER [--trials N] [--tail SECONDS] [--one-stream]

The folder is as for benchmarks.accuracy. Trials are played in real time to the worker process of live play,
and the delay runs from the end of the answer to the ruling that starts the tone. Stock is given each window
as it closes, so it waits no longer for silence than Arbitre would without its lookout.

Each trial is a room of its own, for both. With `--one-stream`, Arbitre instead hears each burst out of dead
silence, as it would a din that has only just begun.
"""

import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from assistant.hearing.windows import Windower

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE, Samples
from assistant.hearing.listener import Listener
from assistant.hearing.registry import HearingOptions
from assistant.referee.referee import Referee
from assistant.rules.listening import Listening, Target
from assistant.runtime.recognition import LockstepRecognition, Recognition
from assistant.runtime.supervisor import WorkerRecognition
from benchmarks.processes import processor_seconds
from benchmarks.simulation import json_lines, listener_for, parser_for, print_table, referee_for
from benchmarks.stock import Stock

_BLOCK = RATE // 50
# The room goes on after a trial, until its ruling has surely come.
_AFTER = np.zeros(RATE * 7 // 10, np.float32)


class _Recognition(WorkerRecognition):
    def forget_the_room(self) -> None:
        """The worker starts afresh when sound was skipped."""
        self._count += 1


def _finds(recognition: Recognition, referee: Referee, listening: Listening) -> bool:
    actions = [action for heard in recognition.collect() for action in referee.weigh(heard, listening)]
    return any(action.name == "found" for action in actions)


def live(
    recognition: WorkerRecognition, referee: Referee, listening: Listening, samples: Samples
) -> float | None:
    """When the answer was ruled found, in seconds from the first sample."""
    began, found, phrases = time.monotonic(), None, referee.phrases(listening)
    for at in range(0, len(samples), _BLOCK):
        time.sleep(max(began + (at + _BLOCK) / RATE - time.monotonic(), 0))
        recognition.hear(samples[at : at + _BLOCK], phrases if found is None else ())
        if _finds(recognition, referee, listening) and found is None:
            found = time.monotonic() - began
    return found


def sound_needed(
    listener: Listener, referee: Referee, listening: Listening, samples: Samples
) -> float | None:
    """When it would be, if recognition took no time."""
    listener.restart()
    recognition, phrases = LockstepRecognition(listener), referee.phrases(listening)
    for at in range(0, len(samples), _BLOCK):
        recognition.hear(samples[at : at + _BLOCK], phrases)
        if _finds(recognition, referee, listening):
            return (at + _BLOCK) / RATE
    return None


def stock_ruling(stock: Stock, answer: str, samples: Samples) -> tuple[float | None, float | None]:
    """As `sound_needed`, then as `live`."""
    now = 0.0
    for window in Windower().feed(samples):
        began = time.monotonic()
        heard = stock.hears(answer, window.samples)
        now = max(now, window.end) + time.monotonic() - began
        if heard:
            return window.end, now
    return None, None


def row(name: str, ends: list[float], rulings: list[tuple[float | None, float | None]], busy: float) -> list:
    found = [(end, *ruling) for end, ruling in zip(ends, rulings, strict=True) if ruling[1]]
    delays = [ruled - end for end, _, ruled in found]
    stages = np.median([(needed - end, ruled - needed) for end, needed, ruled in found if needed], axis=0)
    figures = [*stages, *np.quantile(delays, [0.5, 0.95]), busy / len(ends)]
    return [name, f"{len(found)} of {len(ends)}", *(f"{1000 * seconds:.0f}" for seconds in figures)]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=45)
    parser.add_argument(
        "--tail", type=float, default=0.95, help="how long a recording lasts after its answer"
    )
    parser.add_argument("--one-stream", action="store_true")
    arguments = parser.parse_args()
    key = [one for one in json_lines(arguments.folder / "key.jsonl") if one["group"] == "alone"]
    key = key[: arguments.trials]
    sounds = [np.concatenate([read_audio(arguments.folder / one["audio"]), _AFTER]) for one in key]
    ends = [(len(samples) - len(_AFTER)) / RATE - arguments.tail for samples in sounds]
    listenings = [Listening((Target(str(one["id"]), one["answer"]),)) for one in key]
    trials = list(zip(listenings, sounds, strict=True))
    options = HearingOptions(arguments.lang, arguments.engine, arguments.profile)

    with closing(_Recognition(options, lambda notice: print(notice, file=sys.stderr))) as recognition:
        while not recognition.started():
            time.sleep(0.01)
        before = processor_seconds(recognition.process.pid)
        ruled = []
        for trial in trials:
            if not arguments.one_stream:
                recognition.forget_the_room()
            ruled.append(live(recognition, referee_for(trial[0], arguments.lang), *trial))
        busy = processor_seconds(recognition.process.pid) - before
    needed = [
        sound_needed(listener_for(arguments), referee_for(trial[0], arguments.lang), *trial)
        for trial in trials
    ]
    rows = [row("Arbitre", ends, list(zip(needed, ruled, strict=True)), busy)]

    stock, before = Stock(arguments.lang), time.process_time()
    theirs = [stock_ruling(stock, one["answer"], samples) for one, samples in zip(key, sounds, strict=True)]
    rows.append(row("Stock", ends, theirs, time.process_time() - before))
    head = ("ms", "Found", "Wait for sound", "Recognition", "Median", "95th percentile", "Processor, a trial")
    print_table(head, rows)


if __name__ == "__main__":
    main()

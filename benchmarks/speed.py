"""Delay and processor time on lone answers, beside the stock pipeline. Run it on an idle machine.

    python -m benchmarks.speed FOLDER [--trials N] [--tail SECONDS] [--one-stream]

The folder is as for benchmarks.accuracy. Trials are played in real time to the worker process of live play,
and the delay runs from the end of the answer to the ruling that starts the tone. Arbitre also listens for all
the commands of a Konito turn. Stock is given each stretch of speech as Arbitre's segmenter closes it.

Each trial is a room of its own, for both. With `--one-stream`, Arbitre instead hears each burst out of dead
silence, as it would a din that has only just begun.
"""

import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE, Samples
from assistant.hearing.registry import HearingOptions
from assistant.hearing.segmenter import Segmenter
from assistant.languages.language import Language
from assistant.rules.listening import Listening, Target
from assistant.runtime.recognition import Recognition
from assistant.runtime.supervisor import WorkerRecognition
from benchmarks.processes import processor_seconds
from benchmarks.simulation import json_lines, parser_for, print_table, referee_for
from benchmarks.spoken_commands import commands
from benchmarks.stock import Stock

_BLOCK = RATE // 50
# The room goes on after a trial, until its ruling has surely come.
_AFTER = np.zeros(RATE * 7 // 10, np.float32)


class _Recognition(WorkerRecognition):
    def forget_the_room(self) -> None:
        """The worker starts afresh when sound was skipped."""
        self._count += 1


class _Table:
    """A new referee, which expects one answer and the commands of a turn."""

    def __init__(self, answer: str, language: Language) -> None:
        self._listening, self._commands = Listening((Target("1", answer),)), commands(language)
        self._referee = referee_for(self._listening, language)
        self.phrases = self._referee.phrases(self._listening, self._commands)

    def finds(self, recognition: Recognition) -> bool:
        weighed = [self._referee.weigh(one, self._listening, self._commands) for one in recognition.collect()]
        return any(action.name == "found" for actions in weighed for action in actions)


def live(recognition: WorkerRecognition, table: _Table, samples: Samples) -> float | None:
    """When the answer was ruled found, in seconds from the first sample."""
    began, found = time.monotonic(), None
    for at in range(0, len(samples), _BLOCK):
        time.sleep(max(began + (at + _BLOCK) / RATE - time.monotonic(), 0))
        recognition.hear(samples[at : at + _BLOCK], table.phrases if found is None else ())
        if table.finds(recognition) and found is None:
            found = time.monotonic() - began
    return found


def stock_ruling(stock: Stock, answer: str, samples: Samples) -> float | None:
    """As `live`."""
    now = 0.0
    for speech in Segmenter().feed(samples):
        began = time.monotonic()
        heard = stock.hears(answer, speech.samples)
        now = max(now, speech.end) + time.monotonic() - began
        if heard:
            return now
    return None


def row(name: str, ends: list[float], rulings: list[float | None], busy: float) -> list:
    delays = [ruled - end for end, ruled in zip(ends, rulings, strict=True) if ruled]
    figures = [*np.quantile(delays or [np.nan], [0.5, 0.95]), busy / len(ends)]
    return [name, f"{len(delays)} of {len(ends)}", *(f"{1000 * seconds:.0f}" for seconds in figures)]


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
    trials = [
        (_Table(one["answer"], arguments.lang), samples) for one, samples in zip(key, sounds, strict=True)
    ]
    options = HearingOptions(arguments.lang, arguments.engine, arguments.profile)

    with closing(_Recognition(options, lambda notice: print(notice, file=sys.stderr))) as recognition:
        recognition.start(awaited=True)
        while not recognition.started():
            time.sleep(0.01)
        before = processor_seconds(recognition.process.pid)
        ruled = []
        for trial in trials:
            if not arguments.one_stream:
                recognition.forget_the_room()
            ruled.append(live(recognition, *trial))
        busy = processor_seconds(recognition.process.pid) - before
    rows = [row("Arbitre", ends, ruled, busy)]

    stock, before = Stock(arguments.lang), time.process_time()
    theirs = [stock_ruling(stock, one["answer"], samples) for one, samples in zip(key, sounds, strict=True)]
    rows.append(row("Stock", ends, theirs, time.process_time() - before))
    head = ("ms", "Found", "Median", "95th percentile", "Processor, a trial")
    print_table(head, rows)


if __name__ == "__main__":
    main()

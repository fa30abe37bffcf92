"""The process in which the live listener runs, so that its crashes and hangs are its own.

It reads pickles on standard input, first the options and then jobs, and answers each with a `Reply`.
It ends when its input does.
"""

import ctypes
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from assistant.audio.samples import RATE, Samples
from assistant.errors import ArbitreError
from assistant.hearing.listener import BLOCK, Listener, open_listener
from assistant.rules.evidence import Phrase, Utterance


@dataclass(frozen=True)
class Job:
    """`first` is the index of the first sample. If it does not follow the last job, audio was skipped."""

    first: int
    samples: Samples
    phrases: tuple[Phrase, ...]
    flush: bool = False


@dataclass(frozen=True)
class Reply:
    """A `notice`, and any `early` utterances, come before the real answer. `engine` answers the options."""

    utterances: tuple[Utterance, ...] = ()
    shedding: bool = False
    engine: str = ""
    notice: str = ""
    error: ArbitreError | None = None
    early: bool = False


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def main() -> None:
    # Ctrl-C is for the game to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Native code may print, so the answers get a pipe of their own.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def receive() -> Any:
        return pickle.load(sys.stdin.buffer)

    def reply(message: Reply) -> None:
        send(message, answers)

    # Whatever went wrong, the supervisor sees the end of the pipe and tells the table.
    with suppress(Exception):
        try:
            listener = open_listener(receive(), lambda notice: reply(Reply(notice=notice)))
        except ArbitreError as error:
            reply(Reply(error=error))
        else:
            reply(Reply(engine=listener.name))
            _serve(listener, receive, reply)
    os._exit(0)


def _serve(listener: Listener, receive: Callable[[], Job], reply: Callable[[Reply], None]) -> None:
    origin = expected = 0
    _give_memory_back()
    while True:
        job = receive()
        if job.first != expected:
            listener.restart()
            origin = job.first
        expected = job.first + len(job.samples)
        # A job is all the audio that came while the last one was being done.
        shedding = listener.keep_up(len(job.samples) / RATE)
        heard: list[Utterance] = []
        for at in range(0, len(job.samples), BLOCK):
            if heard:
                reply(Reply(_placed(heard, origin), early=True))
            heard = listener.feed(job.samples[at : at + BLOCK], job.phrases)
        if job.flush:
            heard += listener.flush(job.phrases)
        reply(Reply(_placed(heard, origin), shedding))
        if heard and not heard[-1].unfinished:
            _give_memory_back()


def _give_memory_back() -> None:
    """glibc would keep all that loading the models, or weighing a long text, once took."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


def _placed(heard: list[Utterance], origin: int) -> tuple[Utterance, ...]:
    return tuple(utterance.later(origin / RATE) for utterance in heard)

"""The process in which the live listener runs, so that its crashes and hangs are its own.

It answers its options, and then each job, with a `Reply`.
"""

import ctypes
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.audio.phones import NO_PHONES, PhoneSound
from assistant.audio.samples import RATE, Samples
from assistant.child_process import Parent
from assistant.hearing.registry import Engine, HearingOptions
from assistant.rules.evidence import Phrase, Utterance

if TYPE_CHECKING:
    from assistant.hearing.listener import Listener


@dataclass(frozen=True)
class Job:
    """`first` is the index of the first sample. If it does not follow the last job, audio was skipped.

    A `repeated` job holds sound that another worker was given, so its length is no sign of lateness.
    """

    first: int
    samples: Samples
    phrases: tuple[Phrase, ...]
    flush: bool = False
    phones: PhoneSound = NO_PHONES
    repeated: bool = False

    @property
    def end(self) -> int:
        return self.first + len(self.samples)


@dataclass(frozen=True)
class Reply:
    """A `notice`, and any `early` utterances, come before the real answer. `engine` answers the options."""

    utterances: tuple[Utterance, ...] = ()
    shedding: bool = False
    engine: Engine | None = None
    notice: str = ""
    early: bool = False


def listen(parent: Parent, options: HearingOptions) -> None:
    from assistant.hearing.listener import open_engine  # Only the worker loads its libraries.

    engine, listener = open_engine(options, lambda notice: parent.send(Reply(notice=notice)))
    parent.send(Reply(engine=engine))
    _serve(listener, parent.receive, parent.send)


def _serve(listener: "Listener", receive: Callable[[], Job], reply: Callable[[Reply], None]) -> None:
    origin = expected = 0
    _give_memory_back()
    while True:
        job = receive()
        if job.first != expected:
            listener.restart()
            origin = job.first
        expected = job.end
        # A job is all the audio that came while the last one was being done.
        shedding = listener.keep_up(0.0 if job.repeated else len(job.samples) / RATE)
        heard: list[Utterance] = []
        for at in range(0, len(job.samples), listener.block):
            if heard:
                reply(Reply(_placed(heard, origin), early=True))
            block = slice(at, at + listener.block)
            heard = listener.feed(job.samples[block], job.phrases, job.phones[block])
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

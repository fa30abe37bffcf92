"""The interface of a speech engine: it is told what to listen for."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from assistant.audio.samples import Samples
from assistant.rules.evidence import Phrase, Utterance


class Engine(Protocol):
    """A stream of audio goes in and utterances come out, placed by the count of samples fed."""

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Utterance]:
        """Take the next samples, of any length. `phrases` may differ from one call to the next."""

    def flush(self, phrases: Sequence[Phrase]) -> list[Utterance]:
        """Judge what is pending without waiting for a pause. The stream may then go on."""

    def restart(self) -> None:
        """Forget the stream: the next sample is at time 0."""


@runtime_checkable
class Shedding(Protocol):
    """An engine that can do less."""

    def shed(self, shedding: bool) -> None:
        """While the machine cannot keep up, trade accuracy for processor time."""

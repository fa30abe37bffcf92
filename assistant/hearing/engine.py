"""What an engine must provide. Times are seconds of the stream, and scores are log-odds with yes at 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from assistant.audio.samples import Samples
from assistant.hearing.microphones.choice import MicrophoneChoice
from assistant.hearing.segmenter import Speech
from assistant.rules.evidence import Phrase, Word


@dataclass(frozen=True)
class Query:
    """An engine that cannot afford to score every text does the `expected` ones first."""

    text: str
    expected: bool = False


@dataclass(frozen=True)
class Finding:
    """Where a text fits best. `terms` are the measures that its score was calibrated from."""

    score: float
    start: float
    end: float
    terms: Mapping[str, float] = field(default_factory=dict)


class Transcription(Protocol):
    """What an engine made of some speech. It can be asked about any text, for as long as it is kept."""

    @property
    def text(self) -> str: ...

    @property
    def words(self) -> tuple[Word, ...]: ...

    def score(self, queries: Sequence[Query], since: float = 0.0) -> dict[str, Finding]:
        """Of the texts that may have been said, starting no earlier than `since`."""


class Recogniser(Protocol):
    """Step 3, for an engine that takes a stretch of speech at a time."""

    def recognise(self, speech: Speech) -> Transcription: ...


@dataclass(frozen=True)
class Transcribed:
    speech: Speech
    transcription: Transcription


class Transcriber(Protocol):
    """Steps 1 to 3: a stream goes in, and transcribed speech comes out, placed by sample count."""

    shedding: bool
    """While the machine cannot keep up, it trades accuracy for processor time."""

    microphones: MicrophoneChoice
    """It makes the stream that is fed, and knows whose voice is in it."""

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Transcribed]:
        """Take the next samples, of any length. `phrases` may differ from one call to the next."""

    def flush(self, phrases: Sequence[Phrase]) -> list[Transcribed]:
        """Transcribe what is pending without waiting for a pause. The stream may then go on."""

    def restart(self) -> None:
        """Forget the stream: the next sample is at time 0."""

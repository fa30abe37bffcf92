"""Steps 1 to 3 together: segment a stream, and hand a recogniser the stretches that are worth its time."""

from collections.abc import Sequence

from assistant.audio.samples import RATE, Samples
from assistant.hearing.engine import Recogniser, Transcribed
from assistant.hearing.microphones.choice import MicrophoneChoice
from assistant.hearing.segmenter import KEEN, UNHURRIED, Segmenter, Speech
from assistant.rules.evidence import Phrase

# Given more than this at once, it is behind.
_BACKLOG = RATE // 8
# In seconds: how much the bounds of one speaker's part vary from one look to the next.
_ROUGHLY = 0.12


class SegmentedTranscriber:
    """A `Transcriber`."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.recogniser = recogniser
        self.shedding = False
        self._segmenter = Segmenter()
        self.microphones = MicrophoneChoice()
        self.restart()

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Transcribed]:
        awaited = not self.shedding and any(phrase.role == "answer" for phrase in phrases)
        self._segmenter.pace = KEEN if awaited else UNHURRIED
        stretches = self._segmenter.feed(samples)
        worthwhile = _latest(stretches) if len(samples) > _BACKLOG else stretches
        return [one for speech in worthwhile for one in self._transcribed(speech)]

    def flush(self, phrases: Sequence[Phrase]) -> list[Transcribed]:
        return [one for speech in self._segmenter.flush() for one in self._transcribed(speech)]

    def restart(self) -> None:
        self._segmenter.restart()
        self._foreseen: tuple[Speech, list[Transcribed]] | None = None
        self._finished: dict[str, float] = {}  # By microphone, the end of what has been heard whole.

    def _transcribed(self, speech: Speech) -> list[Transcribed]:
        """Each speaker's part. Stretches overlap, but a speaker who had finished is not heard again."""
        parts, early = self.microphones.split(speech), []
        if len(parts) > 1:
            parts = [
                one for one in parts if one.speech_end > self._finished.get(one.microphone, 0) + _ROUGHLY
            ]
        if self._foreseen and _bounds(self._foreseen[0]) == _bounds(speech):
            early = self._foreseen[1]
        heard = [
            Transcribed(
                part,
                next((one.transcription for one in early if _alike(one.speech, part)), None)
                or self.recogniser.recognise(part),
            )
            for part in parts
        ]
        self._foreseen = (speech, heard) if speech.foreseen else None
        if speech.foreseen:
            return []
        self._finished |= {part.microphone: part.speech_end for part in parts if not part.cut}
        return heard


def _bounds(speech: Speech) -> tuple[float, float]:
    return speech.start, speech.speech_end


def _alike(one: Speech, other: Speech) -> bool:
    apart = max(abs(one.speech_start - other.speech_start), abs(one.speech_end - other.speech_end))
    return one.microphone == other.microphone and apart <= _ROUGHLY


def _latest(stretches: Sequence[Speech]) -> list[Speech]:
    """Without those that a later one makes needless."""
    return [
        speech
        for number, speech in enumerate(stretches, 1)
        if not any(
            speech.foreseen or (later.start <= speech.start and not later.foreseen)
            for later in stretches[number:]
        )
    ]

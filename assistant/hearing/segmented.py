"""Steps 1 to 3 together: segment a stream, and hand a recogniser the stretches that are worth its time."""

from collections.abc import Sequence

from assistant.audio.samples import RATE, Samples
from assistant.hearing.engine import Recogniser, Transcribed
from assistant.hearing.segmenter import KEEN, UNHURRIED, Segmenter, Speech
from assistant.rules.evidence import Phrase

# Given more than this at once, it is behind.
_BACKLOG = RATE // 8


class SegmentedTranscriber:
    """A `Transcriber`."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.recogniser = recogniser
        self.shedding = False
        self._segmenter = Segmenter()
        self._foreseen: Transcribed | None = None

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Transcribed]:
        awaited = not self.shedding and any(phrase.role == "answer" for phrase in phrases)
        self._segmenter.pace = KEEN if awaited else UNHURRIED
        stretches = self._segmenter.feed(samples)
        heard = map(self._transcribed, _latest(stretches) if len(samples) > _BACKLOG else stretches)
        return [one for one in heard if not one.speech.foreseen]

    def flush(self, phrases: Sequence[Phrase]) -> list[Transcribed]:
        return list(map(self._transcribed, self._segmenter.flush()))

    def restart(self) -> None:
        self._segmenter.restart()
        self._foreseen = None

    def _transcribed(self, speech: Speech) -> Transcribed:
        early = self._foreseen
        if early and (early.speech.start, early.speech.speech_end) == (speech.start, speech.speech_end):
            return Transcribed(speech, early.transcription)
        heard = Transcribed(speech, self.recogniser.recognise(speech))
        self._foreseen = heard if speech.foreseen else None
        return heard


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

"""Vosk stands in for the first three steps: speech is decoded as it comes, ready when the voice drops."""

from collections.abc import Sequence
from pathlib import Path

from assistant.audio.buffer import AudioBuffer
from assistant.audio.samples import RATE, Samples
from assistant.hearing.engine import Transcribed
from assistant.hearing.loudness import ABOVE_ROOM, FRAME, Gate
from assistant.hearing.microphones.choice import MicrophoneChoice
from assistant.hearing.segmenter import Speech
from assistant.hearing.vosk.decoder import Alternative, Decoder
from assistant.hearing.vosk.grammar import common_words, grammar
from assistant.hearing.vosk.scoring import VoskTranscription
from assistant.hearing.vosk.vocabulary import UNKNOWN, Vocabulary
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.rules.evidence import Phrase, Word

# Lengths are in samples.
_LEAD = 10 * FRAME
_BATCH = 4 * FRAME
_LONGEST = 3 * RATE
# In seconds: a word that ends this near a cut may not be whole.
_CUT_MARGIN = 0.3
_LONGEST_OVERLAP = 1.25
# A phrase may run over a pause this long, as in "Arbitre… passe".
_LONGEST_PAUSE = 1.0
_WORDS_KEPT = 12
# In frames. Kaldi's own end of utterance waits up to 2 s, and never comes in a noisy room.
_LULL = 8


class VoskTranscriber:
    """A `Transcriber`. `decoys` replaces the language's common words."""

    def __init__(self, folder: Path, language: Language, decoys: Sequence[str] = ()) -> None:
        self._vocabulary = Vocabulary.of_model(folder, language)
        self._decoys = decoys or common_words(language)
        if 2 * len(self._vocabulary.known(self._decoys)) < len(self._decoys):
            raise say.error("hearing.vosk_language", folder=folder, language=language)
        self._decoder = Decoder(folder)
        self.shedding = False
        self.microphones = MicrophoneChoice()
        self._phrases: tuple[Phrase, ...] = ()
        self._grammar = grammar((), self._decoys, self._vocabulary)
        self.restart()

    def restart(self) -> None:
        self._buffer = AudioBuffer(seconds=(_LONGEST + 2 * _LEAD) / RATE)
        self._gate = Gate()
        self._measured = self._flushed = 0
        # Where the stretch being decoded starts, if there is one, and how far the decoder has got.
        self._start: int | None = None
        self._decoded = 0
        self._peak = 0.0
        self._before: tuple[Word, ...] = ()

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Transcribed]:
        self._listen_for(phrases)
        heard = []
        while len(samples):
            missing = self._measured + FRAME - self._buffer.end
            self._buffer.add(samples[:missing])
            if len(samples) >= missing:
                heard += self._step()
            samples = samples[missing:]
        return heard

    def flush(self, phrases: Sequence[Phrase]) -> list[Transcribed]:
        self._listen_for(phrases)
        if self._start is None or self._flushed == self._buffer.end:
            return []
        self._flushed = self._buffer.end
        return self._cut(patient=False)

    def _listen_for(self, phrases: Sequence[Phrase]) -> None:
        if tuple(phrases) == self._phrases:
            return
        self._phrases = tuple(phrases)
        previous, self._grammar = self._grammar, grammar(phrases, self._decoys, self._vocabulary)
        if self._start is not None and self._grammar != previous:
            self._begin(self._start)

    def _step(self) -> list[Transcribed]:
        """Act on one more frame."""
        self._gate.measure(self._buffer.between(self._measured, self._buffer.end))
        self._measured = self._buffer.end
        if self._start is None:
            # When shedding, only what stands well out of the room's noise is decoded.
            if self._gate.is_stirring(ABOVE_ROOM * (1 + self.shedding)):
                self._peak = self._gate.levels[-1]
                self._begin(max(self._buffer.end - _LEAD, 0))
        elif self._lull():
            return self._judge(self._finish())
        elif self._buffer.end - self._start >= _LONGEST:
            return self._cut(patient=True)
        elif self._buffer.end - self._decoded >= _BATCH:
            self._decode()
        return []

    def _lull(self) -> bool:
        self._peak = max(self._peak, self._gate.levels[-1])
        only_the_room = self._gate.levels[-_LULL:].max() < self._gate.room + ABOVE_ROOM
        long_enough = self._gate.frames > _LEAD // FRAME + _LULL
        return (only_the_room and long_enough) or not self._gate.loud(self._peak)[-_LULL:].any()

    def _begin(self, start: int) -> None:
        self._start = self._decoded = start
        self._decoder.begin(self._grammar, start)

    def _decode(self) -> None:
        self._decoder.feed(self._buffer.between(self._decoded, self._buffer.end))
        self._decoded = self._buffer.end

    def _finish(self) -> list[Alternative]:
        self._decode()
        self._start = None
        return self._decoder.finish()

    def _cut(self, patient: bool) -> list[Transcribed]:
        """End a stretch in mid-speech. Its last word may not be whole, so the next stretch starts there.

        If `patient`, that word is left to the next stretch: "pois" may turn out to be "poisson".
        """
        alternatives = self._finish()
        now = self._buffer.end / RATE
        starts = [
            word.start for one in alternatives[:1] for word in one.words if word.end > now - _CUT_MARGIN
        ]
        resume = max(min([*starts, now - _CUT_MARGIN]), now - _LONGEST_OVERLAP, 0)
        unfinished = patient and bool(starts)
        if patient:
            alternatives = [
                Alternative(_until(resume, alternative.words), alternative.lag)
                for alternative in alternatives
            ]
        heard = self._judge(alternatives, unfinished)
        self._before = _until(resume, self._before)
        self._begin(round(resume * RATE))
        return heard

    def _judge(self, alternatives: list[Alternative], unfinished: bool = False) -> list[Transcribed]:
        heard = [word for alternative in alternatives for word in alternative.words if word.text != UNKNOWN]
        if not heard:
            return []
        best = alternatives[0].words
        start, end = (best[0].start, best[-1].end) if best else (heard[0].start, heard[-1].end)
        before = self._before if self._before and start - self._before[-1].end <= _LONGEST_PAUSE else ()
        self._before = (*before, *best)[-_WORDS_KEPT:]
        transcription = VoskTranscription(alternatives, before, self._vocabulary)
        speech = Speech(self._buffer.during(start, end), start, start, end, unfinished)
        return [Transcribed(self.microphones.named(speech), transcription)]


def _until(time: float, words: tuple[Word, ...]) -> tuple[Word, ...]:
    return tuple(word for word in words if (word.start + word.end) / 2 < time)

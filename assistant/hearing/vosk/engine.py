"""Hearing with Vosk: speech is decoded as it comes, so a result is ready as soon as the voice drops."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.errors import ArbitreError
from assistant.hearing.tape import Tape
from assistant.hearing.vosk.decoder import Decoder, Reading, Word
from assistant.hearing.vosk.gate import FRAME, Gate
from assistant.hearing.vosk.grammar import common_words, grammar
from assistant.hearing.vosk.scoring import hits
from assistant.hearing.vosk.vocabulary import UNKNOWN, Vocabulary
from assistant.languages.language import Language
from assistant.rules.evidence import Phrase, Utterance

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


class VoskEngine:
    """An `Engine`. `decoys` replaces the language's common words."""

    def __init__(self, folder: Path, language: Language, decoys: Sequence[str] = ()) -> None:
        self._vocabulary = Vocabulary.of_model(folder, language)
        self._decoys = decoys or common_words(language)
        if 2 * len(self._vocabulary.known(self._decoys)) < len(self._decoys):
            raise ArbitreError(
                f'The Vosk model in {folder} does not know the common words of the language "{language}".',
                "Name a model for that language, or change `--lang`.",
            )
        self._decoder = Decoder(folder)
        self._phrases: tuple[Phrase, ...] = ()
        self._grammar = grammar((), self._decoys, self._vocabulary)
        self.restart()

    def restart(self) -> None:
        self._tape = Tape(seconds=(_LONGEST + 2 * _LEAD) / RATE)
        self._gate = Gate()
        self._measured = self._flushed = 0
        # Where the stretch being decoded starts, if there is one, and how far the decoder has got.
        self._start: int | None = None
        self._decoded = 0
        self._before: tuple[Word, ...] = ()

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Utterance]:
        self._listen_for(phrases)
        samples = np.nan_to_num(samples).clip(-1, 1)
        utterances = []
        while len(samples):
            missing = self._measured + FRAME - self._tape.end
            self._tape.add(samples[:missing])
            if len(samples) >= missing:
                utterances += self._step()
            samples = samples[missing:]
        return utterances

    def flush(self, phrases: Sequence[Phrase]) -> list[Utterance]:
        self._listen_for(phrases)
        if self._start is None or self._flushed == self._tape.end:
            return []
        self._flushed = self._tape.end
        return self._cut(patient=False)

    def shed(self, shedding: bool) -> None:
        """Only what stands well out of the room's noise is then decoded."""
        self._gate.shedding = shedding

    def _listen_for(self, phrases: Sequence[Phrase]) -> None:
        if tuple(phrases) == self._phrases:
            return
        self._phrases = tuple(phrases)
        previous, self._grammar = self._grammar, grammar(phrases, self._decoys, self._vocabulary)
        if self._start is not None and self._grammar != previous:
            self._begin(self._start)

    def _step(self) -> list[Utterance]:
        """Act on one more frame."""
        self._gate.measure(self._tape.between(self._measured, self._tape.end))
        self._measured = self._tape.end
        if self._start is None:
            if self._gate.stirring:
                self._gate.begin()
                self._begin(max(self._tape.end - _LEAD, 0))
        elif self._gate.lull:
            return self._judge(self._finish())
        elif self._tape.end - self._start >= _LONGEST:
            return self._cut(patient=True)
        elif self._tape.end - self._decoded >= _BATCH:
            self._decode()
        return []

    def _begin(self, start: int) -> None:
        self._start = self._decoded = start
        self._decoder.begin(self._grammar, start)

    def _decode(self) -> None:
        self._decoder.feed(self._tape.between(self._decoded, self._tape.end))
        self._decoded = self._tape.end

    def _finish(self) -> list[Reading]:
        self._decode()
        self._start = None
        return self._decoder.finish()

    def _cut(self, patient: bool) -> list[Utterance]:
        """End a stretch in mid-speech. Its last word may not be whole, so the next stretch starts there.

        If `patient`, that word is left to the next stretch: "pois" may turn out to be "poisson".
        """
        readings = self._finish()
        now = self._tape.end / RATE
        starts = [word.start for one in readings[:1] for word in one.words if word.end > now - _CUT_MARGIN]
        resume = max(min([*starts, now - _CUT_MARGIN]), now - _LONGEST_OVERLAP, 0)
        unfinished = patient and bool(starts)
        if patient:
            readings = [Reading(_until(resume, reading.words), reading.lag) for reading in readings]
        utterances = self._judge(readings, unfinished)
        self._before = _until(resume, self._before)
        self._begin(round(resume * RATE))
        return utterances

    def _judge(self, readings: list[Reading], unfinished: bool = False) -> list[Utterance]:
        heard = [word for reading in readings for word in reading.words if word.text != UNKNOWN]
        if not heard:
            return []
        best = readings[0].words
        start, end = (best[0].start, best[-1].end) if best else (heard[0].start, heard[-1].end)
        before = self._before if self._before and start - self._before[-1].end <= _LONGEST_PAUSE else ()
        self._before = (*before, *best)[-_WORDS_KEPT:]
        found = hits(self._phrases, readings, before, self._vocabulary)
        if not best and not found:
            return []
        start = min([start, *(hit.start for hit in found)])
        end = max([end, *(hit.end for hit in found)])
        told = [word.text for word in (*before, *best) if word.start >= start]
        return [Utterance(start, end, " ".join(told).replace(UNKNOWN, "…"), found, unfinished=unfinished)]


def _until(time: float, words: tuple[Word, ...]) -> tuple[Word, ...]:
    return tuple(word for word in words if (word.start + word.end) / 2 < time)

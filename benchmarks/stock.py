"""The usual way, to compare with: Whisper base on its 30 s window, then a fuzzy match of the transcript."""

import ctranslate2
import numpy as np
from rapidfuzz import fuzz

from assistant.audio.samples import RATE, Samples
from assistant.hearing.whisper.model import Vocabulary, features
from assistant.languages.language import Language
from assistant.languages.matching import essential
from assistant.languages.spelling import fold
from assistant.store import models

_ALIKE = 80


class Stock:
    def __init__(self, language: Language) -> None:
        folder = models.ensure("whisper-base", print)
        self._language = language
        self._vocabulary = Vocabulary(folder, language)
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=2)

    def hears(self, answer: str, samples: Samples) -> bool:
        padded = np.pad(samples, (0, 30 * RATE - len(samples)))
        prompt = list(self._vocabulary.prompt)
        [result] = self._model.generate(
            features(padded, self._model.n_mels), [prompt], beam_size=1, max_length=96
        )
        heard, wanted = (
            fold(self._vocabulary.text(result.sequences_ids[0])),
            fold(essential(answer, self._language)),
        )
        return (fuzz.partial_ratio if len(heard) > len(wanted) else fuzz.ratio)(wanted, heard) >= _ALIKE

"""One Whisper model on CTranslate2: encode a short window, then transcribe it or weigh given texts."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from assistant.audio.samples import RATE, Samples
from assistant.hearing.mel import HOP, levelled, mel_power
from assistant.hearing.transcript import Tokens
from assistant.languages.language import Language
from assistant.store.folders import unloadable

# Whisper was trained on 30 s. Five cost a twentieth of that, and shorter ones make it stutter.
_WINDOW = 5 * RATE
SECONDS_PER_STEP = 2 * HOP / RATE
_TOKENS_PER_SECOND = 7
_PEAK = 0.5


@dataclass(frozen=True)
class Encoded:
    states: NDArray[np.float32]
    seconds: float

    @property
    def frames(self) -> NDArray[np.float32]:
        """The states of the sound, without those of the padding."""
        return self.states[0, : int(self.seconds / SECONDS_PER_STEP) + 1]


@dataclass(frozen=True)
class Weighed:
    """Each token's log probability and start in the window. `times` has one more item: the end."""

    log_probabilities: NDArray[np.float64]
    times: NDArray[np.float64]


class Vocabulary:
    """Text to tokens and back. Every multilingual size shares it."""

    def __init__(self, folder: Path, language: Language) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        except Exception as error:
            raise unloadable(folder, error) from error
        self.prompt = self.tokens(f"<|startoftranscript|><|{language}|><|transcribe|><|notimestamps|>")

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))


class WhisperModel:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self.folder = folder
        _use_wide_vectors()
        try:
            # On windows this short a second thread gains nothing.
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        except (RuntimeError, ValueError, MemoryError) as error:
            raise unloadable(folder, error) from error
        self._prompt = list(vocabulary.prompt)
        self.prior = lru_cache(maxsize=4096)(self._prior)

    @cached_property
    def silence(self) -> Encoded:
        return self.encode(np.random.default_rng(0).normal(size=RATE).astype(np.float32), peak=1e-3)

    @cached_property
    def signature(self) -> NDArray[np.float32]:
        """How the encoder hears silence, which tells it from others of its size."""
        mean = self.silence.states[0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)

    def encode(self, samples: Samples, peak: float = _PEAK) -> Encoded:
        samples = levelled(samples[-_WINDOW:], peak)
        states = self._model.encode(
            features(np.pad(samples, (0, _WINDOW - len(samples))), self._model.n_mels)
        )
        return Encoded(np.array(states), len(samples) / RATE)

    def transcribe(self, audio: Encoded) -> Tokens:
        # The length is capped because short windows make it repeat itself. CTranslate2 halves the cap.
        [result] = self._model.generate(
            ctranslate2.StorageView.from_array(audio.states),
            [self._prompt],
            beam_size=1,
            max_length=2 * (4 + int(_TOKENS_PER_SECOND * audio.seconds)),
            no_repeat_ngram_size=4,
        )
        return tuple(result.sequences_ids[0])

    def weigh(self, audio: Encoded, texts: Sequence[Tokens]) -> list[Weighed]:
        states = np.repeat(audio.states, len(texts), axis=0)
        results = self._model.align(
            ctranslate2.StorageView.from_array(states),
            self._prompt[:-1],
            [list(text) for text in texts],
            max(int(audio.seconds * RATE / HOP), 16),
            median_filter_width=3,
        )
        weighed = []
        for text, result in zip(texts, results, strict=True):
            token, step = np.array(result.alignments).T
            starts = np.searchsorted(token, np.arange(len(text) + 1)).clip(max=len(step) - 1)
            probabilities = np.maximum(result.text_token_probs, 1e-12)
            weighed.append(Weighed(np.log(probabilities), step[starts] * SECONDS_PER_STEP))
        return weighed

    def _prior(self, text: Tokens) -> NDArray[np.float64]:
        """How likely the model finds each token with nothing to hear."""
        return self.weigh(self.silence, [text])[0].log_probabilities


def log_mel(samples: Samples, bands: int) -> NDArray[np.float32]:
    """By band and frame, on Whisper's scale."""
    levels = np.log10(np.maximum(mel_power(samples, bands), 1e-10))
    return np.ascontiguousarray((np.maximum(levels, levels.max() - 8).T + 4) / 4, np.float32)


def features(samples: Samples, bands: int) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(log_mel(samples, bands)[None])


def _use_wide_vectors() -> None:
    """CTranslate2 shuns AVX-512, which slowed early processors. It is a third faster since Ice Lake."""
    # NumPy asks the processor itself. Under an emulator, /proc/cpuinfo describes another one.
    if "AVX512_ICL" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")

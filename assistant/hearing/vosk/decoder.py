"""The Vosk library, behind guards: audio goes in, and rival readings of it come out."""

import ctypes
import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.hearing.vosk.vocabulary import KALDI_UNKNOWN, UNKNOWN
from assistant.languages.messages import say
from assistant.rules.evidence import Word

ALTERNATIVES = 8
_KEPT_GRAMMARS = 3


@dataclass(frozen=True)
class Alternative:
    """One way to write a stretch of speech. `lag` is its log-likelihood below the best one's."""

    words: tuple[Word, ...]
    lag: float


@dataclass
class _Recogniser:
    """Vosk times words by all that a recogniser was ever fed."""

    native: Any
    fed: int = 0


class Decoder:
    """Decodes one stretch at a time: `begin`, `feed` as audio comes, then `finish`."""

    def __init__(self, folder: Path) -> None:
        try:
            import vosk
        except (ImportError, OSError) as error:
            raise say.error("hearing.no_vosk", reason=error) from error
        self._vosk = vosk
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(_native_path(folder))
        except Exception as error:  # Vosk raises nothing more precise.
            raise say.error("hearing.vosk_unloadable", folder=folder) from error
        self._recognisers: dict[str, _Recogniser] = {}
        self._current: _Recogniser | None = None
        self._offset = 0.0

    def begin(self, grammar: str, start: int) -> None:
        """Start a stretch at this sample of the stream, dropping any that is unfinished."""
        self.finish()
        # A recogniser for each grammar: SetGrammar can abort the process, and macOS lacks it.
        self._current = self._recognisers.pop(grammar, None) or self._recogniser(grammar)
        self._recognisers[grammar] = self._current
        if len(self._recognisers) > _KEPT_GRAMMARS:
            del self._recognisers[next(iter(self._recognisers))]
        self._offset = (start - self._current.fed) / RATE

    def feed(self, samples: Samples) -> None:
        if self._current and len(samples):
            self._current.native.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
            self._current.fed += len(samples)

    def finish(self) -> list[Alternative]:
        """The readings of the stretch, best first, timed in seconds of the stream."""
        if self._current is None:
            return []
        result, self._current = _parsed(self._current.native.FinalResult()), None
        alternatives = result.get("alternatives", [])
        best = max((alternative["confidence"] for alternative in alternatives), default=0)
        readings = [
            Alternative(
                tuple(map(self._word, alternative.get("result", ()))), best - alternative["confidence"]
            )
            for alternative in alternatives
        ]
        return sorted(readings, key=lambda reading: reading.lag)

    def _recogniser(self, grammar: str) -> _Recogniser:
        native = self._vosk.KaldiRecognizer(self._model, RATE, grammar)
        native.SetWords(True)
        native.SetMaxAlternatives(ALTERNATIVES)
        return _Recogniser(native)

    def _word(self, word: Any) -> Word:
        text = UNKNOWN if word["word"].lower() == KALDI_UNKNOWN else word["word"]
        return Word(text, max(word["start"] + self._offset, 0), word["end"] + self._offset)


def _parsed(result: str) -> Any:
    """Vosk prints numbers in the C locale's manner, which in France has a decimal comma."""
    return json.loads(re.sub(r"(?<=\d),(?=\d)", ".", result))


def _native_path(folder: Path) -> str:
    """On Windows, Vosk cannot open a path with accents, but it can open that path's short form."""
    path = os.fspath(folder)
    if sys.platform == "win32" and not path.isascii():
        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short)):
            return short.value
    return path

"""Kokoro, a neural voice: espeak-ng gives it phonemes, and it gives sound."""

import json
import re
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np
import onnxruntime

from assistant.announcer.clauses import NOT_ABBREVIATED
from assistant.announcer.synthesiser import levelled
from assistant.audio.samples import Samples
from assistant.child_process import Parent
from assistant.languages import espeak
from assistant.languages.language import LEXICONS, Language
from assistant.store import models

MODEL_RATE = 24_000
_MOST_TOKENS = 500
_PUNCTUATION = re.compile(rf"([,.!?…:;]+){NOT_ABBREVIATED}(?!\w)")


def phonemes(text: str, language: Language) -> str:
    """With the punctuation, which espeak-ng drops and Kokoro needs for its tune."""
    lexicon = LEXICONS[language]
    text = re.sub(r"\w+", lambda word: _respelt(word[0], language), text)
    parts = [*_PUNCTUATION.split(text), ""]
    spoken = " ".join(
        " ".join(espeak.text_phonemes(words, lexicon.espeak_voice).replace("-", "").split()) + marks
        for words, marks in zip(parts[::2], parts[1::2], strict=True)
    )
    for sound, letter in lexicon.kokoro_letters.items():
        spoken = spoken.replace(sound, letter)
    return spoken.strip()


def _respelt(word: str, language: Language) -> str:
    """In French, espeak-ng would say names such as Arthur and Mathilde in English."""
    lexicon = LEXICONS[language]
    if espeak.takes_for_foreign(word, lexicon.espeak_voice):
        for pattern, respelt in lexicon.respellings.items():
            word = re.sub(pattern, respelt, word)
    return word


def read_styles(content: bytes) -> Samples:
    """A voice's file holds one style for each length of sentence."""
    return np.frombuffer(content, "<f4").reshape(-1, 1, 256)


class Kokoro:
    def __init__(self, threads: int = 1) -> None:
        self._folder: Path = models.ensure("kokoro", lambda notice: None)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Between lines, it must hold neither a core nor the memory of the longest line.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(self._folder / "onnx" / "model_quantized.onnx", options)
        self._tokens = json.loads((self._folder / "tokenizer.json").read_bytes())["model"]["vocab"]

    def styles(self, language: Language) -> Samples:
        return read_styles((self._folder / "voices" / f"{LEXICONS[language].kokoro_voice}.bin").read_bytes())

    def render(self, spoken: str, styles: Samples, speed: float = 1.0, run_options: Any = None) -> Samples:
        """From phonemes to sound at MODEL_RATE, with the model's own silence around it."""
        tokens = [self._tokens[phoneme] for phoneme in spoken if phoneme in self._tokens]
        sounds = [np.zeros(0, np.float32)]
        for start in range(0, len(tokens), _MOST_TOKENS):
            part = tokens[start : start + _MOST_TOKENS]
            inputs = {
                "input_ids": np.array([[0, *part, 0]], np.int64),
                "style": styles[len(part)],
                "speed": np.array([speed], np.float32),
            }
            sounds.append(self._session.run(None, inputs, run_options)[0].ravel())
        return np.concatenate(sounds)


def serve(parent: Parent, language: Language, threads: int) -> None:
    """Answers each text with its samples and its cost, or with None if a None came after it to cancel it.

    The cost is in seconds for a second of sound, and leaves out any wait for a core.
    """
    kokoro = Kokoro(threads)
    styles = kokoro.styles(language)
    requests: SimpleQueue[_Request] = SimpleQueue()
    threading.Thread(target=_read_requests, args=[parent, requests], daemon=True).start()
    while True:
        request, began = requests.get(), time.thread_time()
        try:
            sound = kokoro.render(phonemes(request.text, language), styles, run_options=request.options)
        except Exception:
            if not request.options.terminate:
                raise
            parent.send(None)
        else:
            cost = (time.thread_time() - began) * MODEL_RATE / max(1, len(sound))
            parent.send((levelled(sound, MODEL_RATE), cost))


@dataclass(frozen=True)
class _Request:
    text: str
    options: Any


def _read_requests(parent: Parent, requests: SimpleQueue[_Request]) -> None:
    options = onnxruntime.RunOptions()
    while True:
        if (text := parent.receive()) is None:
            options.terminate = True
        else:
            options = onnxruntime.RunOptions()
            requests.put(_Request(text, options))

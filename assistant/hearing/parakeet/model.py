"""Parakeet's three networks, as `store/parakeet_conversion.py` builds them, and its vocabulary.

The encoder turns sound into frames. The predictor sums up the tokens written so far. The joint takes one of
each, and says which token comes next, or none (a blank), and how many frames to move on.
"""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from assistant.audio.samples import Samples
from assistant.hearing.mel import levelled, mel_power
from assistant.hearing.transcript import Tokens
from assistant.store.folders import unloadable

Floats: TypeAlias = NDArray[np.float32]

BLANK = 8192
FRAME_SECONDS = 0.08
NO_CONTEXT: Floats = np.zeros((24, 16, 0, 128), np.float32)
_FIRST_STATE = np.zeros((4, 640), np.float32)
_BANDS, _EMPHASIS = 128, 0.97
_WINDOW = np.pad(np.hanning(400), 56).astype(np.float32)
_MOST_THREADS = 4
_PREDICTIONS_KEPT = 2048


class Encoded(NamedTuple):
    """The `frames` are for the joint, and the inner `layers` for the phoneme network."""

    frames: Floats
    layers: Floats


class ParakeetModel:
    """`pieces` has each token's text, which starts with a space where a word does."""

    def __init__(self, folder: Path) -> None:
        threads = int(os.environ.get("OMP_NUM_THREADS") or min(os.cpu_count() or 1, _MOST_THREADS))
        try:
            self._encoder = _session(folder / "encoder.onnx", threads)
            self._predictor = _session(folder / "predictor.onnx", threads=1)
            self._joint = _session(folder / "joint.onnx", threads=1)
            described = (folder / "tokenizer.json").read_text(encoding="utf-8")
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        except Exception as error:  # Neither library's errors share a narrower class.
            raise unloadable(folder, error) from error
        numbered = {number: piece for piece, number in json.loads(described)["model"]["vocab"].items()}
        self.pieces = [numbered.get(number, "").replace("▁", " ") for number in range(BLANK)] + [""]
        self._predictions: dict[Tokens, tuple[Floats, Floats]] = {}

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: Tokens) -> str:
        return "".join(self.pieces[token] for token in tokens)

    def encode(self, samples: Samples, context: Floats) -> Encoded:
        """A sound, heard as if it came after the context."""
        return Encoded(*self._encoder.run(Encoded._fields, {"mel": features(samples), "context": context}))

    def as_context(self, samples: Samples) -> Floats:
        """What the encoder's attention keeps of a sound. Reusing that costs next to nothing."""
        given = {"mel": features(samples), "context": NO_CONTEXT}
        return np.asarray(self._encoder.run(["as_context"], given)[0])

    def predict(self, written: Sequence[Tokens]) -> Floats:
        if len(self._predictions) > _PREDICTIONS_KEPT:
            self._predictions.clear()
        self._remember(written)
        return np.stack([self._predictions[tokens][0] for tokens in written])

    def join(self, sums: Floats) -> tuple[Floats, Floats]:
        """For each frame plus prediction, the log probabilities of the tokens and of the durations."""
        tokens, durations = self._joint.run(None, {"x": sums})
        return tokens, durations

    def _remember(self, written: Sequence[Tokens]) -> None:
        known = self._predictions
        if shorter := [tokens[:-1] for tokens in written if tokens and tokens not in known]:
            self._remember(shorter)
        if new := [tokens for tokens in dict.fromkeys(written) if tokens not in known]:
            given = {
                "token": np.array([tokens[-1] if tokens else BLANK for tokens in new], np.int64),
                "state": np.stack([known[one[:-1]][1] if one else _FIRST_STATE for one in new], axis=1),
            }
            predicted, states = self._predictor.run(None, given)
            known.update({tokens: (predicted[n], states[:, n]) for n, tokens in enumerate(new)})


def features(samples: Samples) -> Floats:
    """NVIDIA scales each band by its own spread. One word shows too little of that, so all share one."""
    samples = levelled(samples)
    emphasised = np.append(samples[:1], samples[1:] - _EMPHASIS * samples[:-1])
    levels = np.log(mel_power(emphasised, _BANDS, _WINDOW) + 2**-24)
    levels -= levels.mean(axis=0)
    return np.asarray(levels / (levels.std() + 1e-5), np.float32)


def _session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # A thread that spins while it waits takes a core from the game.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path, options)

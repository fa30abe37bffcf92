"""The small networks that `training/train_phonemes.py` makes: one for each encoder."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from assistant.hearing.phonemes.spotting import Floats, PhonemeTrack
from assistant.languages.language import Language

NETWORKS = Path(__file__).with_name("networks")
# How far each layer looks to either side, in steps.
REACHES = (1, 2, 4)


class PhonemeNetwork:
    def __init__(self, path: Path, language: Language) -> None:
        self.weights = {name: array.astype(np.float32) for name, array in load_file(path).items()}
        self._language: Language = language

    def track(self, states: Floats) -> PhonemeTrack:
        """`states` has a row for each of the encoder's frames."""
        hidden = self._layer("first", states)
        if "spread.weight" in self.weights:  # A frame lasts several steps.
            hidden = self._layer("spread", _around(hidden, 1)).reshape(
                -1, self.weights["last.weight"].shape[1]
            )
        for number, reach in enumerate(REACHES):
            hidden += self._layer(f"middle.{number}", _around(hidden, reach))
        odds = self._layer("last", np.maximum(hidden, 0)).reshape(len(hidden), 3, -1)
        return PhonemeTrack(-np.logaddexp(0, -odds), self.weights["usual"], self._language)

    def _layer(self, name: str, values: Floats) -> Floats:
        return values @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]


def _around(hidden: Floats, reach: int) -> Floats:
    padded = np.pad(np.maximum(hidden, 0), ((reach, reach), (0, 0)))
    return np.hstack([padded[at : at + len(hidden)] for at in (0, reach, 2 * reach)])

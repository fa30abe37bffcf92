"""French phonemes from a scrap of sound, for a fraction of Whisper's cost.

It is Whisper tiny's encoder with small changes to its weights, which were learnt on real voices, two at a
time and in a din. It needs no padding to five seconds, so it can listen while people are still talking.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples
from assistant.hearing.whisper.model import Encoded, WhisperModel, levelled, log_mel
from assistant.hearing.whisper.phonemes import Floats, PhonemeNetwork, PhonemeTrack, trained_on
from assistant.languages.language import Language
from assistant.store.model_file import read_weights

_BANDS, _HEADS, _LAYERS = 80, 6, 4
_LONGEST_STEPS = 250


class Spotter:
    def __init__(self, folder: Path, changes: Mapping[str, Floats], language: Language) -> None:
        self._weights: dict[str, Floats] = {}
        self._matrices: dict[str, NDArray[np.int8]] = {}
        for name, values in read_weights(folder, "encoder/"):
            if f"{name}/up" in changes:
                up, down = (changes[f"{name}/{part}"].astype(np.float32) for part in ("up", "down"))
                values += up @ down
            elif f"{name}/shift" in changes:
                values += changes[f"{name}/shift"]
            if name.endswith("/weight"):
                # Eight bits take a quarter of the memory.
                rows = values.reshape(len(values), -1)
                self._weights[f"{name}/scale"] = scale = np.abs(rows).max(axis=1) / 127
                self._matrices[name] = (rows / scale[:, None]).round().astype(np.int8)
            else:
                self._weights[name] = values[:_LONGEST_STEPS].copy() if values.ndim == 2 else values
        self._network = PhonemeNetwork({name: changes[name] for name in changes if "/" not in name}, language)

    def track(self, samples: Samples) -> PhonemeTrack:
        levels = log_mel(levelled(samples), _BANDS).T
        states = self._convolved("conv2", self._convolved("conv1", levels, 1), 2)
        states += self._weights["position_encodings/encodings"][: len(states)]
        for number in range(_LAYERS):
            states += self._attended(f"layer_{number}/self_attention", states)
            name = f"layer_{number}/ffn"
            wide = self._linear(f"{name}/linear_0", self._norm(f"{name}/layer_norm", states))
            states += self._linear(f"{name}/linear_1", _gelu(wide))
        return self._network.track(Encoded(self._norm("layer_norm", states)[None], len(samples) / RATE))

    def _convolved(self, name: str, values: Floats, stride: int) -> Floats:
        around = np.lib.stride_tricks.sliding_window_view(np.pad(values, ((1, 1), (0, 0))), 3, axis=0)[
            ::stride
        ]
        return _gelu(self._linear(name, around.reshape(len(around), -1)))

    def _attended(self, name: str, states: Floats) -> Floats:
        asked = self._linear(f"{name}/linear_0", self._norm(f"{name}/layer_norm", states))
        queries, keys, values = asked.reshape(len(states), 3, _HEADS, -1).transpose(1, 2, 0, 3)
        odds = queries @ keys.mT * keys.shape[2] ** -0.5
        shares = np.exp(odds - odds.max(axis=2, keepdims=True))
        mixed = shares @ values / shares.sum(axis=2, keepdims=True)
        return self._linear(f"{name}/linear_1", mixed.transpose(1, 0, 2).reshape(states.shape))

    def _linear(self, name: str, values: Floats) -> Floats:
        product = values @ self._matrices[f"{name}/weight"].astype(np.float32).T
        return product * self._weights[f"{name}/weight/scale"] + self._weights[f"{name}/bias"]

    def _norm(self, name: str, values: Floats) -> Floats:
        centred = values - values.mean(axis=1, keepdims=True)
        centred /= np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-5)
        return np.asarray(centred * self._weights[f"{name}/gamma"] + self._weights[f"{name}/beta"])


def spotter_for(model: WhisperModel, language: Language) -> Spotter | None:
    changes = trained_on(model.hush, f"spotter-{language}")
    try:
        return Spotter(model.folder, changes, language) if changes else None
    except (KeyError, ValueError):
        # The user's own copy of the model may be stored in another way.
        return None


def _gelu(values: Floats) -> Floats:
    return np.asarray(0.5 * values * (1 + np.tanh(values * (0.7978846 + 0.0356774 * values * values))))

"""A stretch of speech's voice print, pitch and timbre. The encoder is Resemblyzer's LSTM."""

import zipfile
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples
from assistant.hearing.mel import HOP, mel_power
from assistant.rules.evidence import Voice
from assistant.store.folders import unloadable

_BANDS, _TRAINED_FRAMES = 40, 160
_LEVEL = 10 ** (-30 / 20)
_LONGEST = int(2.4 * RATE)
_SHORTEST = int(0.15 * RATE)
_PITCH_FRAME = 768
_LOWEST_HZ, _HIGHEST_HZ = 65, 500


class VoiceEncoder:
    def __init__(self, folder: Path) -> None:
        try:
            graph = _graph(folder)
        except (OSError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise unloadable(folder, error) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(graph, options)

    def voice(self, samples: Samples) -> Voice | None:
        if len(samples) < _SHORTEST or not samples.any():
            return None
        samples = samples[-_LONGEST:]
        power = mel_power(samples, _BANDS)
        states = power * np.float32(_LEVEL**2 / np.mean(samples**2))
        # A word is repeated to the length that the encoder was trained on, and its later prints are
        # averaged. Together these cut the errors by a third.
        states = np.resize(states, (max(len(states), _TRAINED_FRAMES), _BANDS))
        [prints] = self._session.run(None, {"mel": states})
        embedding = _unit(_unit(prints[_TRAINED_FRAMES // 2 :]).mean(axis=0))
        seconds = len(samples) / RATE
        return Voice(tuple(embedding.tolist()), pitch(samples), seconds, timbre(power))


def _graph(folder: Path) -> bytes:
    if (folder / "encoder.onnx").exists():
        return (folder / "encoder.onnx").read_bytes()
    # Version 0.1.0 installed only the weights. Converting them here adds half a second to each start.
    from assistant.store import voice_conversion

    with np.load(folder / "weights.npz") as file:
        return voice_conversion.graph(file.__getitem__)


def timbre(power: NDArray[np.float32]) -> tuple[float, ...]:
    """The ripples of the mean spectrum, without its slope, which follows the vowel and the effort."""
    levels = np.average(np.log(power + power.mean() / 1000), axis=0, weights=power.sum(axis=1) ** 0.3)
    ripples = np.arange(3, _BANDS)[:, None]
    return tuple(
        (ripples**0.6 * np.cos(np.pi * ripples * (np.arange(_BANDS) + 0.5) / _BANDS) @ levels).tolist()
    )


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9), np.float32)


def pitch(samples: Samples) -> float:
    """The median over the loud, voiced frames, in hertz, or 0 with none."""
    frames = np.lib.stride_tricks.sliding_window_view(samples, _PITCH_FRAME)[::HOP]
    window = np.hanning(_PITCH_FRAME)

    def correlation(of: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.fft.irfft(np.abs(np.fft.rfft(of, 2 * _PITCH_FRAME)) ** 2)[..., : RATE // _LOWEST_HZ]

    raw = correlation(frames * window)
    energy = raw[:, 0]
    periodicity = raw / (energy[:, None] + 1e-12) / (correlation(window) / correlation(window)[0])
    lags = np.arange(RATE // _HIGHEST_HZ, RATE // _LOWEST_HZ)
    # A period fits twice as well as once, so the shorter is favoured.
    best = lags[np.argmax(periodicity[:, lags] - 0.06 * np.log2(lags), axis=1)]
    voiced = (periodicity[np.arange(len(best)), best] > 0.5) & (energy > energy.max() / 10)
    return float(RATE / np.median(best[voiced])) if voiced.any() else 0.0

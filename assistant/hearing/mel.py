"""Mel spectrograms, as the models were trained on: 25 ms frames, every 10 ms."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from assistant.audio.samples import RATE, Samples

HOP = 160
_WINDOW = np.hanning(401)[:-1].astype(np.float32)


def mel_power(samples: Samples, bands: int, window: Samples = _WINDOW) -> NDArray[np.float32]:
    """Power by frame and band."""
    padded = np.pad(samples, len(window) // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, len(window))[::HOP][:-1]
    spectrum = np.fft.rfft(frames * window)
    return np.asarray((spectrum.real**2 + spectrum.imag**2) @ _filters(bands, len(window)), np.float32)


def levelled(samples: Samples, peak: float = 0.5) -> Samples:
    """The same sound whatever the microphone's gain."""
    return samples * (peak / max(float(np.abs(samples).max()), 1e-6))


@cache
def _filters(bands: int, frame: int) -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(frame, 1 / RATE)[:, None]
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre)).clip(0)
    return np.asarray(triangles * 2 / (high - low), dtype=np.float32)

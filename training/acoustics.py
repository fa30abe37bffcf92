"""Made-up microphones and noises, to train on."""

import numpy as np

from assistant.audio.samples import RATE

BANDS = (0, 150, 400, 900, 1800, 3200, 4500, 8000)


def filtered(sound: np.ndarray, decibels: np.ndarray) -> np.ndarray:
    """`decibels` has a gain for each of the `BANDS`."""
    size = 1 << len(sound).bit_length()
    gains = 10 ** (np.interp(np.fft.rfftfreq(size, 1 / RATE), BANDS, decibels) / 20)
    return np.fft.irfft(np.fft.rfft(sound, size) * gains)[: len(sound)]


def convolved(sound: np.ndarray, response: np.ndarray) -> np.ndarray:
    length = len(sound) + len(response)
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[:length]


def noise(length: int, rng: np.random.Generator, wavering: bool) -> np.ndarray:
    tilt = np.arange(len(BANDS)) * rng.uniform(0, 4)
    sound = filtered(rng.standard_normal(length), rng.normal(0, 6, len(BANDS)) - tilt)
    if wavering:
        sound *= np.exp(np.interp(np.linspace(0, 39, length), range(40), rng.normal(0, rng.random(), 40)))
    return sound * rng.uniform(0.3, 2) / sound.std()

"""Made-up rooms, microphones and noises, to train on. The measured rooms are kept for the benchmarks."""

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


def room(direct_decibels: float, rng: np.random.Generator) -> np.ndarray:
    """A response of unit energy: the direct sound, a few reflections, and a tail whose highs die sooner."""
    seconds, times = np.exp(rng.uniform(np.log(0.25), np.log(1.3))), np.arange(RATE) / RATE
    low = np.linspace(0, -30, len(BANDS))
    response = sum(
        filtered(rng.standard_normal(RATE), gains) * 1e-3 ** (times / seconds / lasting)
        for gains, lasting in ((low, 1.1), (low[::-1] - 6, rng.uniform(0.5, 1)))
    )
    response[rng.integers(RATE // 20, size=12)] *= rng.uniform(2, 12)
    response = filtered(response, rng.normal(0, 4, len(BANDS)))
    response[: rng.integers(RATE // 400, RATE // 100)] = 0
    response /= np.linalg.norm(response)
    response[0] = 10 ** (direct_decibels / 20)
    return response / np.linalg.norm(response)

"""Put a voice in a real room, from a folder of measured impulse responses."""

from pathlib import Path

import numpy as np
import soundfile

from assistant.audio.samples import Samples

# How far the direct sound stands above the room's own at a table's microphone, in decibels.
_DIRECT_DB = (-3, 3)
_DIRECT_SAMPLES = 40


def seat(rooms: Path, rng: np.random.Generator) -> np.ndarray:
    """The response from one seat."""
    files = sorted(rooms.glob("*.flac"))
    response, _ = soundfile.read(files[rng.integers(len(files))])
    response[:_DIRECT_SAMPLES] = 0
    response /= np.linalg.norm(response)
    response[0] = 10 ** (rng.uniform(*_DIRECT_DB) / 20)
    return response


def heard_from(response: np.ndarray, voice: Samples, echo: int = 0) -> Samples:
    """The voice at unit power, followed by this many samples of its echo."""
    size = 1 << (len(voice) + len(response) + echo).bit_length()
    heard = np.fft.irfft(np.fft.rfft(voice, size) * np.fft.rfft(response, size), size)[: len(voice) + echo]
    return (heard / heard[: len(voice)].std()).astype(np.float32)


def audible(voice: Samples) -> Samples:
    """Without what lies 25 dB under the peak at either end, but for a twentieth of a second."""
    energy = np.convolve(voice**2, np.ones(320) / 320, "same")
    loud = np.flatnonzero(energy > energy.max() / 316)
    return voice[max(loud[0] - 800, 0) : loud[-1] + 800]


def with_noise(mix: Samples, noise: Samples, decibels: float, rng: np.random.Generator) -> Samples:
    """The noise lies that far under a voice of unit power."""
    under = np.resize(np.roll(noise, rng.integers(len(noise))), len(mix))
    mix = mix + under / under.std() * 10 ** (-decibels / 20)
    return (mix * (0.3 / np.abs(mix).max())).astype(np.float32)

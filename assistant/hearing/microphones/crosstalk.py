"""Take the other speakers out of a microphone's sound, using their own phones as the measure of them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.audio.samples import Samples
from assistant.hearing.microphones.tracks import Levels

_SIZE, _STEP = 512, 128
_WEIGHT = np.sqrt(np.hanning(_SIZE + 1)[:-1] / 2).astype(np.float32)
# What is taken out is replaced by a hiss this far under the rest: a recogniser hears through mere softness.
_HISS = 10 ** (-30 / 20)
# A rival's power counts for this much, beside the microphone's own.
_RIVAL = 1.0


def without(own: Samples, rivals: Samples, present: Levels) -> Samples:
    """`rivals` has a row for each other speaker's phone, at the same gain.

    `present` tells from 0 to 1, at even steps, whether the wanted voice is there at all.
    """
    spectrum = _spectrum(own)
    power = _spread(np.abs(spectrum) ** 2)
    rival = np.max([np.zeros_like(power), *(_spread(np.abs(_spectrum(one)) ** 2) for one in rivals)], axis=0)
    middles = (np.arange(len(power)) * _STEP - _SIZE / 2) / len(own) * len(present) - 0.5
    kept = (
        power
        / (power + _RIVAL * rival + 1e-20)
        * np.interp(middles, np.arange(len(present)), present)[:, None]
    )
    spectrum *= kept
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(spectrum.shape))
    spectrum += _HISS * np.abs(spectrum).mean(axis=0) * (1 - kept) * phases
    pieces = (np.fft.irfft(spectrum) * _WEIGHT).reshape(len(spectrum), -1, _STEP)
    sound = np.zeros((len(pieces) + _SIZE // _STEP, _STEP), np.float32)
    for shift in range(_SIZE // _STEP):
        sound[shift : shift + len(pieces)] += pieces[:, shift]
    return sound.ravel()[_SIZE : _SIZE + len(own)]


def _spectrum(samples: Samples) -> NDArray[np.complex64]:
    frames = sliding_window_view(np.pad(samples, _SIZE), _SIZE)[::_STEP]
    return np.asarray(np.fft.rfft(frames * _WEIGHT), np.complex64)


def _spread(power: Levels) -> Levels:
    """Over the neighbouring bins and frames: two microphones never agree more finely."""
    padded = np.pad(power, 1, mode="edge")
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:])

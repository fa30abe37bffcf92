"""Finds how long after being played a sound reaches the microphone."""

import numpy as np

from assistant.audio.samples import RATE, Samples

_BAND = (150, 6000)  # Hertz.
_PEAK_WIDTH, _FADE = RATE // 500, RATE // 100
_ROOM = RATE // 20  # Reflections this close to the peak belong to it.
_LEAST_LEAD = 1.7  # Of the peak over any other, outside its own reflections.
_LEAST_LIKENESS = 0.1
_LEAST_GAIN = 2.0  # Of a new peak over the one in use, so that two reflections do not take turns.


def find_delay(heard: Samples, played: Samples, current: int | None) -> int | None:
    """The delay in samples, or None if no echo stands out.

    Both signals end at the same instant; `played` is longer, by the longest delay to be tried.
    """
    longest = len(played) - len(heard)
    size = 1 << len(played).bit_length()
    # Where both are cut, they would seem to share a click.
    from_the_ends = np.minimum(np.arange(len(heard)), np.arange(len(heard))[::-1])
    heard_spectrum = _whitened(heard * np.minimum(from_the_ends / _FADE, 1).astype(np.float32), size)
    played_spectrum = _whitened(played, size)
    likeness = np.abs(np.fft.irfft(played_spectrum * heard_spectrum.conj(), size)[longest::-1])
    best = int(likeness.argmax())
    rivals = np.concatenate([likeness[: max(0, best - _ROOM)], likeness[best + _ROOM :]])
    if likeness[best] <= _LEAST_LEAD * rivals.max():
        return None
    if _correlation(heard, played[longest - best :][: len(heard)]) < _LEAST_LIKENESS:
        return None
    if current is not None:
        near = likeness[max(0, current - _PEAK_WIDTH) : current + _PEAK_WIDTH + 1]
        if likeness[best] < _LEAST_GAIN * near.max():
            return current
    return best


def would_be_found(played: Samples, window: int, delay: int) -> bool:
    """Whether a clean echo would show. That of a tone does not, as it fits at any delay."""
    echo = played[len(played) - window - delay :][:window]
    return bool(echo.any()) and find_delay(echo, played, None) is not None


def _whitened(signal: Samples, size: int) -> np.ndarray[tuple[int, ...], np.dtype[np.complex64]]:
    """Every frequency gets nearly the same say, or a vowel would match itself at every period."""
    spectrum = np.fft.rfft(signal, size)
    magnitude = np.abs(spectrum)
    spectrum /= magnitude + 0.1 * magnitude.mean() + 1e-9
    low, high = (hertz * size // RATE for hertz in _BAND)
    spectrum[:low] = spectrum[high:] = 0
    return spectrum.astype(np.complex64, copy=False)


def _correlation(one: Samples, other: Samples) -> float:
    return abs(float((one * other).sum())) / (float(np.sqrt((one**2).sum() * (other**2).sum())) + 1e-12)

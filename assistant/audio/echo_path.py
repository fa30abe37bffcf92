"""Learns the way from the loudspeaker to the microphone, to tell a player's voice from the echo under it.

This is a Kalman filter on partitioned spectra. It only subtracts, so it leaves a voice as it was.
"""

import numpy as np

from assistant.audio.samples import RATE, Samples

FRAME = RATE // 100
LEAD_FRAMES = 2  # A sound is given this much before its echo.

_PARTITIONS = 24
_PATH_CHANGE = 0.002  # The share of the path's power that is expected to change from frame to frame.
_RADIANS = np.linspace(0, np.pi, FRAME + 1)
_STEADINESS = 200.0
_WINDOW = np.hanning(2 * FRAME)
_TINY = 1e-9

_WORST_LEAK = 0.1  # A filter that leaves more of the echo's power than this is not trusted.
_VOICE_MARGIN = 8.0
_MOST_COHERENT = 0.4
_MOST_INVERTED = 0.25
_HOLD_FRAMES = 20


class EchoPath:
    def __init__(self) -> None:
        self._played = np.zeros((_PARTITIONS, FRAME + 1), complex)
        self._previous = np.zeros(FRAME, np.float32)
        self._path = np.zeros_like(self._played)
        from_direct_sound = np.abs(np.arange(_PARTITIONS) - LEAD_FRAMES)
        self._doubt = np.exp(-from_direct_sound / 2.5)[:, None] * np.ones(FRAME + 1)
        self._unexplained = np.zeros(FRAME + 1)

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        """One frame, less the echo expected in it."""
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        echo = np.fft.irfft((self._played * self._path).sum(axis=0))[FRAME:]
        rest: Samples = (heard - echo).astype(np.float32)
        error, expected = np.fft.rfft(np.concatenate([np.zeros((2, FRAME)), [rest, echo]], axis=1))

        power = np.abs(self._played) ** 2
        self._unexplained += 0.3 * (np.abs(error) ** 2 - self._unexplained)
        gain = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._unexplained + _TINY)
        learnt = self._path + gain * self._played.conj() * error
        response = np.fft.irfft(learnt * self._slide(error, expected))
        self._path = np.fft.rfft(response[:, :FRAME], 2 * FRAME)
        self._doubt *= (1 - _PATH_CHANGE) * (1 - gain * power / 2)
        self._doubt += _PATH_CHANGE * (np.abs(self._path) ** 2 + 1e-4)
        return rest

    def _slide(self, error: np.ndarray, expected: np.ndarray) -> np.ndarray:
        """Two devices' clocks drift apart faster than the filter learns: this moves the whole path along."""
        trust = _RADIANS / (self._unexplained + _TINY)
        pull = (trust * (error * expected.conj()).imag).sum()
        weight = (trust * _RADIANS * np.abs(expected) ** 2).sum() + _STEADINESS
        return np.asarray(np.exp(1j * _RADIANS * pull / weight))


class DoubleTalk:
    """Whether what the subtraction left is a player, rather than echo that it missed."""

    def __init__(self) -> None:
        self._frames = np.zeros((2, 2 * FRAME))
        self._spectra = np.zeros((3, FRAME + 1), complex)
        self._rest = self._echo = 0.0
        self._noise = 1.0
        self._leak = 2 * _WORST_LEAK
        self._hold = 0

    def hears_a_player(self, heard: Samples, rest: Samples) -> bool:
        echo = heard - rest
        self._rest += 0.5 * (float(np.square(rest).mean()) - self._rest)
        self._echo = max(float(np.square(echo).mean()), 0.8 * self._echo)
        self._noise = min(self._rest + _TINY, 1.01 * self._noise)
        missed = self._follows_the_echo(rest, echo)
        usual = self._leak * self._echo + self._noise
        # However poor the filter, what is louder than the whole echo is not the echo.
        over_the_leak = self._leak < _WORST_LEAK and self._rest > _VOICE_MARGIN * usual
        if (over_the_leak or self._rest > self._echo + usual) and not missed:
            self._hold = _HOLD_FRAMES
        elif self._hold:
            self._hold -= 1
        if self._echo > 10 * self._noise:
            # A running median, which a shout hardly moves.
            step = 1.02 if self._hold else 1.05
            self._leak = min(1.0, max(1e-3, self._leak * step if self._rest > usual else self._leak / 1.05))
        return self._hold > 0

    def _follows_the_echo(self, rest: Samples, echo: Samples) -> bool:
        """As it does when the path has just changed, and as a voice does not."""
        self._frames = np.concatenate([self._frames[:, FRAME:], [rest, echo]], axis=1)
        left, expected = np.fft.rfft(self._frames * _WINDOW)
        latest = np.array([left * expected.conj(), left * left.conj(), expected * expected.conj()])
        self._spectra += 0.1 * (latest - self._spectra)
        shared, left_power, expected_power = np.abs(self._spectra)
        coherent = (shared**2 / (expected_power + _TINY)).sum()
        # An echo subtracted at the wrong moment is found again in the rest, upside down.
        inverted = -self._spectra[0].real.sum()
        return bool(max(coherent / _MOST_COHERENT, inverted / _MOST_INVERTED) > left_power.sum())

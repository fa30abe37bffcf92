"""A scripted scene with real sound: clips are spoken, the loudspeaker echoes, and a real engine listens.

Time passes only as the script says, so a busy machine changes nothing.
"""

from functools import cache

import numpy as np

from assistant.audio.echo import EchoCanceller
from assistant.audio.samples import RATE
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.runtime.recognition import LockstepRecognition
from tests.support.game_loop import Scene


@cache
def _listener():
    return open_listener(HearingOptions("fr", "whisper"), print)


class Room(Scene):
    """With no `echo`, in seconds, nothing of the loudspeaker reaches the microphone."""

    def __init__(self, echo=None, **options):
        super().__init__(**options)
        _listener().restart()
        self.audio_io.recognition = LockstepRecognition(_listener())
        self._echo, self._canceller = echo, EchoCanceller()
        self._air = np.random.default_rng(0).normal(0, 3e-4, 200 * RATE).astype(np.float32)

    @property
    def echo_delay(self):
        return self._canceller.delay

    def speak(self, samples):
        """For `yield from`: it ends a second after the words do."""
        self._air[self._count :][: len(samples)] += samples
        yield len(samples) / RATE + 1

    def _capture(self, played):
        first = self._count - len(played)
        if self._echo is not None:
            self._air[first + round(self._echo * RATE) :][: len(played)] += played
        self._canceller.played(played, first / RATE)
        return self._canceller.clean(self._air[first : self._count])

"""An evening on scripted time. A script is a generator, which yields the seconds to let pass."""

import re
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from assistant.announcer.speaker import Speaker
from assistant.audio.playback import Nowhere
from assistant.audio.samples import RATE
from assistant.languages.spelling import fold
from assistant.referee.typed import as_utterance
from assistant.runtime.audio_io import AudioIO, Notices, SpeechOutput
from assistant.runtime.recognition import Hearing, LockstepRecognition
from assistant.settings import load_settings, save_settings
from assistant.ui.handsfree.phones import Phones
from assistant.ui.handsfree.session import HandsfreeSession
from assistant.ui.web import Table

# `python -m benchmarks.dialogue --clips` renders them.
SPOKEN_SET_UP = (
    "Arbitre !",
    "Konito.",
    "On est deux.",
    "En coopération.",
    "Camille.",
    "Je m'appelle Antoine.",
    "Des cartes imprimées.",
    "D'accord.",
)
LOOPBACK = "127.0.0.2"
STEP = 0.1


def clip_path(text):
    return Path(__file__).parent / "clips" / f"{'-'.join(re.findall('[a-z]+', fold(text)))}.opus"


class ScriptOverError(Exception):
    pass


class Device(Nowhere):
    """A loudspeaker that is its own voice: a line lasts a hundredth of a second a letter."""

    audible = True

    def __init__(self, clock):
        super().__init__(clock)
        self.lines = []

    def render(self, text, rate):
        self.lines.append(text)
        return np.zeros(len(text) * RATE // 100, np.float32)


class NotedAdvert:
    shown = None

    def show(self, addresses, port):
        self.shown = (addresses, port)
        return True


class Scene:
    """The source of a room and, unless it is given a real `listener`, its ears too."""

    id, live, backlog, level, trouble, echo_delay = "scene", True, 1.0, 0.0, None, 0.1
    state, settled, dropped = Hearing.LISTENING, True, 0.0

    def __init__(self, settings=(), listener=None, earbud=False):
        save_settings({"language": "fr", "table.address": LOOPBACK, "table.port": 0, **dict(settings)})
        self.settings = load_settings()
        self.said, self.notices, self.advert = [], [], NotedAdvert()
        self.loudspeaker, self.earpiece = Device(self.now), Device(self.now)
        self._count = self._waiting = self._read = 0
        self._pending, self._sound = [], np.zeros(0, np.float32)
        self._hiss = np.random.default_rng(0)
        self._mouths = [SpeechOutput(Speaker(one, one), one) for one in (self.loudspeaker, self.earpiece)]
        recognition = LockstepRecognition(listener) if listener else self
        private = self._mouths[1] if earbud else None
        self.audio_io = AudioIO(self, recognition, self._mouths[0], Notices(self.notices.append), private)

    def run(self, script, whole=False):
        """Returns what `Evening.host` does, if it returns before the script ends. `whole` opens rooms too."""
        self._script = script
        with Table(self.settings) as self.table, closing(self):
            phones = Phones(self.table, self.advert)
            self.session = HandsfreeSession(self.settings, phones, self.said.append, self.notices.append)
            if whole:
                return self.session.run()
            try:
                return self.session.host(self.audio_io)
            except ScriptOverError:
                return None

    def say(self, text, patiently=True):
        """Words that the engine makes out."""
        if patiently:
            yield from self.quiet()
        yield 0.5
        heard = as_utterance(text, 0, self.phrases, self.settings.spoken_language)
        start, pace = self.now() - 0.5, 0.5 / heard.end
        hits = [
            replace(hit, start=start + hit.start * pace, end=start + hit.end * pace) for hit in heard.hits
        ]
        self._pending.append(replace(heard, start=start, end=self.now(), hits=tuple(hits), source="main"))
        yield 0.3

    def says(self, *texts):
        for text in texts:
            yield from self.say(text)

    def play(self, samples):
        """Real sound, for a real listener."""
        yield from self.quiet()
        self._sound = samples
        yield len(samples) / RATE + 0.8

    def press(self, *keys):
        for key in keys:
            self.session.pressed.put(key)
        yield from self.until(self.session.pressed.empty)
        yield 0.3

    def hears(self, words):
        """Wait for the referee to say them, after whatever was last waited for."""

        def said():
            return next((n for n, line in enumerate(self.said) if n >= self._read and words in line), None)

        yield from self.until(lambda: said() is not None, words)
        self._read = said() + 1

    def until(self, condition, what="", pace=0.001):
        """Other threads get real time, while the room's goes slowly."""
        deadline = time.monotonic() + 60
        while not condition():
            if time.monotonic() > deadline:
                pytest.fail(f"waited in vain for {what!r}, after {self.said[-6:]}")
            time.sleep(0.005)
            yield pace

    def quiet(self):
        while self.audio_io.speaker.busy:
            yield STEP
        yield 0.5

    def now(self):
        return self._count / RATE

    def read(self, timeout=0):
        if not self._waiting:
            seconds = next(self._script, None)
            if seconds is None:
                raise ScriptOverError
            self._waiting = round(seconds * RATE)
        while any(speech_output.speaker._to_render for speech_output in self._mouths):
            time.sleep(0.001)
        length = min(self._waiting, round(STEP * RATE))
        self._waiting -= length
        self._count += length
        block = self._hiss.normal(0, 0.002, length).astype(np.float32)
        sound, self._sound = self._sound[:length], self._sound[length:]
        block[: len(sound)] += sound
        return block

    def hear(self, samples, phrases, phones):
        self.phrases = phrases

    def flush(self, phrases):
        pass

    def collect(self):
        heard, self._pending = self._pending, []
        return heard

    def close(self):
        for speech_output in self._mouths:
            speech_output.speaker.close(timeout=0)

"""A game loop on scripted time, with an engine that hears what it is told to."""

import time
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from assistant.announcer.speaker import Speaker
from assistant.audio.mixer import Mixer
from assistant.audio.playback import Nowhere, Sound
from assistant.audio.samples import RATE
from assistant.decks.reading import Upload
from assistant.referee.typed import as_utterance
from assistant.rules.game import Game
from assistant.runtime.audio_io import AudioIO, Notices, SpeechOutput
from assistant.runtime.loop import GameLoop
from assistant.runtime.preparing import Request, prepare
from assistant.runtime.recognition import Hearing
from assistant.settings import Settings
from tests.support.printed_sets import print_built_in
from tests.support.speech import FACES

_MORE = [("Qui dort", "dîne"), ("L'union fait", "la force"), ("Tel père,", "tel fils")]
DECK = Upload("two.csv", "\n".join(["opening;ending", *map(";".join, FACES["fr"] + _MORE)]).encode())
STEP = 0.1
_open_speakers = []


@pytest.fixture(autouse=True)
def speakers_closed():
    """Each has a thread, and past a hundred of them the report of a hung test leaves that test's own out."""
    yield
    while _open_speakers:
        _open_speakers.pop().close(timeout=0)


class Device(Nowhere):
    """Stands for a loudspeaker, and is its own voice: a line lasts a fiftieth of a second a letter."""

    audible = True

    def __init__(self, clock):
        super().__init__(clock)
        self.lines, self.sounds, self.mixer = [], [], Mixer()

    def render(self, text, rate):
        self.lines += [text] * bool(text)
        return np.zeros(len(text) * RATE // 50, np.float32)

    def play(self, samples, at=None, in_turn=False):
        self.sounds.append(Sound(samples))
        self.mixer.add(self.sounds[-1], in_turn=in_turn)
        return self.sounds[-1]


class Scene:
    """A source and its recognition. `run` takes a generator, which yields the seconds to let pass."""

    id, live, backlog, level, trouble, echo_delay = "scene", True, 0.0, 0.0, None, 0.1
    state = Hearing.LISTENING
    dropped = silent_seconds = 0.0

    def __init__(self, game="konito", mode="", settings=(), journal=None, **request):
        self.settings = Settings().overridden({"language": "fr", **dict(settings)})
        self.delay = 0.0  # How long recognition takes.
        self.effects, self.captions = [], []
        self._count, self._waiting, self._pending, self._flushed_at = 0, 0, [], -np.inf
        self.loudspeaker, self.earpiece = Device(self.now), Device(self.now)
        mouths = [
            SpeechOutput(Speaker(device, device), device) for device in (self.loudspeaker, self.earpiece)
        ]
        self._speakers = [speech_output.speaker for speech_output in mouths]
        _open_speakers.extend(self._speakers)
        self.audio_io = AudioIO(self, self, mouths[0], Notices(print), mouths[1])
        if game == "konito" and "box" not in request:
            request = {"decks": (DECK,), "in_order": True} | request
        if self.settings.rules.printed and not request.get("decks"):
            print_built_in(game, self.settings.spoken_language)
        setup = journal or prepare(Request(game, mode, **{"seed": 1} | request), self.settings)
        self.game = journal.saved.replayed() if journal else Game(setup)
        self.game_loop = GameLoop(self.game, self.audio_io, self.settings, journal)
        self.game_loop.subscribe(self._note)

    def run(self, script):
        self._script = script
        self.game_loop.run()

    def say(self, text, seconds=0.5, voice=None):
        """Words that have just been said."""
        now = self.now()
        heard = as_utterance(text, 0, self.phrases, self.game.setup.language)
        pace = seconds / max(heard.end, 0.001)
        hits = [
            replace(
                hit, start=now - seconds + hit.start * pace, end=now - seconds + hit.end * pace, voice=voice
            )
            for hit in heard.hits
        ]
        heard = replace(heard, start=now - seconds, end=now, hits=tuple(hits), voice=voice, source="main")
        self._pending.append((now + self.delay, heard))

    def told(self, type_):
        return [effect for effect in self.effects if effect.type == type_]

    def until_quiet(self):
        while self.audio_io.speaker.busy:
            yield STEP
        yield 0.5

    @property
    def view(self):
        return self.game_loop.snapshot().view

    def now(self):
        return self._count / RATE

    def read(self, timeout):
        if not self._waiting:
            self._rendered()
            seconds = next(self._script, None)
            if seconds is None:
                self.game_loop.leave(politely=True)
            self._waiting = round((seconds or 0) * RATE)
        self._rendered()
        length = min(self._waiting, round(STEP * RATE))
        self._waiting -= length
        played, _ = (device.mixer.pull(length, self.now()) for device in (self.loudspeaker, self.earpiece))
        self._count += length
        return self._capture(played)

    def _capture(self, played):
        return np.full(len(played), self.now() / 1000, np.float32)  # Each sample tells when it was heard.

    def hear(self, samples, phrases, phones):
        self.phrases = phrases

    def flush(self, phrases):
        self._flushed_at = self.now()

    @property
    def settled(self):
        return self.now() >= self._flushed_at + self.delay

    def collect(self):
        due = [heard for at, heard in self._pending if at <= self.now()]
        self._pending = self._pending[len(due) :]
        return due

    def _rendered(self):
        for waited in count():
            if not any(speaker._to_render for speaker in self._speakers):
                return
            assert waited < 60_000
            time.sleep(0.001)

    def _note(self, update):
        self.effects += update.effects
        self.captions += update.captions

"""Text to samples: the best synthesiser that works, replaced when it fails, behind a cache in memory."""

import contextlib
import importlib.util
import re
import shlex
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

import numpy as np

from assistant.announcer.catalogue import Catalogue, templates
from assistant.announcer.clauses import NOT_TEXT
from assistant.announcer.synthesiser import Synthesiser
from assistant.announcer.voice_worker import serve
from assistant.audio.samples import RATE, Samples
from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.languages.names import in_latin_letters
from assistant.store import models

VoiceChoice: TypeAlias = Literal["auto", "kokoro", "system", "piper"]

_CACHE_SAMPLES = 240 * RATE  # 15 MB.
_TRIES = 2
_FIRST_REVIVAL_SECONDS = 30.0
_LONGEST_FIXED = 32  # Characters. A line must wait for the sentence that is being rendered ahead.
_NOTHING = np.zeros(0, np.float32)
_BETWEEN_SENTENCES = np.zeros(RATE // 4, np.float32)
_SENTENCE_END = re.compile(r"(?<=\w\w\w[.!?])\s+|(?<= [!?])\s+")


class Voice:
    """Renders with the first of its synthesisers that has not failed twice running.

    Between lines, it renders the `fixed` sentences at the speed last asked for, and keeps them.
    """

    def __init__(
        self,
        synthesisers: Sequence[Synthesiser],
        notify: Callable[[str], None],
        language: Language = "en",
        fixed: Sequence[str] = (),
    ) -> None:
        self.slow = bool(fixed)  # Whether a line should start before it is all rendered.
        self._all = tuple(synthesisers)
        self._working = list(synthesisers)
        self._notify = notify
        self._catalogue = Catalogue(language)
        self._fixed = fixed
        self._cache: OrderedDict[tuple[str, float], Samples] = OrderedDict()
        self._lock = threading.Lock()  # The loudspeaker and the earpiece may share a voice.
        self._speed: float | None = None
        self._revivals = 0
        self._revive_at = 0.0
        self._closed = threading.Event()

    @property
    def name(self) -> str | None:
        """The synthesiser in use, or None if none is left."""
        return next((synthesiser.name for synthesiser in self._working), None)

    def render(self, text: str, speed: float = 1.0) -> Samples:
        """Blocks. Gives no samples if there is nothing to say, or nothing to say it with."""
        parts: list[Samples] = []
        with self._lock:
            # Lines differ by a name or a number, but many of their sentences come again.
            for sentence in sentences(text):
                if len(speech := self._sentence(sentence, speed)):
                    parts += [_BETWEEN_SENTENCES, speech]
            if self._fixed and speed != self._speed:
                self._speed = speed
                threading.Thread(target=self._render_ahead, args=[speed], name="voice", daemon=True).start()
        return np.concatenate(parts[1:]) if parts else _NOTHING

    def close(self) -> None:
        self._closed.set()
        for synthesiser in self._all:
            synthesiser.stop()

    def _render_ahead(self, speed: float) -> None:
        took = 0.0
        for sentence in self._fixed:
            # Resting as long as it worked leaves room for hearing, and for a line that waits.
            if self._closed.wait(took) or speed != self._speed:
                return
            with self._lock:
                began = time.monotonic()
                self._sentence(sentence, speed)
                took = time.monotonic() - began

    def _sentence(self, sentence: str, speed: float) -> Samples:
        speech = self._cache.pop((sentence, speed), None)
        if speech is None:
            speech = self._synthesise(sentence, speed)
        if len(speech):
            self._cache[sentence, speed] = speech
        while sum(map(len, self._cache.values())) > _CACHE_SAMPLES:
            spare = (key for key in self._cache if key[0] not in self._fixed or key[1] != speed)
            del self._cache[next(spare, next(iter(self._cache)))]
        return speech

    def _synthesise(self, sentence: str, speed: float) -> Samples:
        if not self._working and time.monotonic() >= self._revive_at:
            # The cause may have passed, and a table with no screen has nothing but this voice.
            self._working = list(self._all)
            self._revivals += 1
        failures = 0
        while self._working and not self._closed.is_set():
            if failures == _TRIES:
                self._replace()
                failures = 0
            elif (speech := self._working[0].render(in_latin_letters(sentence), speed)) is not None:
                return speech
            else:
                failures += 1
        return _NOTHING

    def _replace(self) -> None:
        failed = self._working.pop(0).name
        self._revive_at = time.monotonic() + _FIRST_REVIVAL_SECONDS * 2**self._revivals
        if self._revivals:
            return
        if self.name:
            self._notify(self._catalogue.text("voice.replaced", failed=failed, next=self.name))
        else:
            self._notify(self._catalogue.text("voice.none_left"))


def open_voice(language: Language, notify: Callable[[str], None], choice: VoiceChoice = "system") -> Voice:
    """Piper if chosen, else the system's voice. Returns at once, unless Piper has its model to fetch."""
    synthesisers = [
        # On Windows and macOS, pyttsx3 is known to fall silent or hang on its second line.
        Synthesiser("pyttsx3", serve, "pyttsx3", language, reusable=sys.platform == "linux"),
        Synthesiser("espeak-ng", serve, "espeak-ng", language),
    ]
    catalogue = Catalogue(language)
    fixed: Sequence[str] = ()
    if choice == "piper":
        try:
            model = _piper_model(language, notify)
            synthesisers.insert(0, Synthesiser("Piper", serve, "piper", language, model, patience=30))
            fixed = fixed_sentences(catalogue)
        except ArbitreError as error:
            notify(f"{catalogue.text('voice.no_piper')} {error}")
    with contextlib.suppress(ArbitreError):
        synthesisers[0].start()
    return Voice(synthesisers, notify, language, fixed)


def fixed_sentences(catalogue: Catalogue) -> list[str]:
    """The short sentences of play that hold no name or number, shortest first."""
    lines = (
        line
        for key, entry in catalogue.entries.items()
        if key.startswith("say.")
        for line in templates(entry)
    )
    found = {sentence for line in lines for sentence in sentences(line)}
    fixed = [one for one in found if "{" not in one and one[-1] in ".!?" and len(one) <= _LONGEST_FIXED]
    return sorted(fixed, key=lambda sentence: (len(sentence), sentence))


def sentences(text: str) -> list[str]:
    parts = _SENTENCE_END.split(NOT_TEXT.sub(" ", text).strip())
    return [sentence for sentence in parts if any(map(str.isalnum, sentence))]


def _piper_model(language: Language, notify: Callable[[str], None]) -> str:
    if not importlib.util.find_spec("piper"):
        install = shlex.join([sys.executable, "-m", "pip", "install", "piper-tts"])
        raise say.error("install.no_piper", install=install)
    return str(models.ensure(f"piper-{language}", notify) / "voice.onnx")

"""The whole of hearing: a stream goes in, and utterances come out, with their hits and voices."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from assistant.audio.buffer import AudioBuffer
from assistant.audio.phones import NO_PHONES, PhoneSound
from assistant.audio.samples import RATE, Samples
from assistant.errors import ArbitreError
from assistant.hearing.engine import Transcribed, Transcriber
from assistant.hearing.finder import PhraseFinder
from assistant.hearing.registry import ENGINES, Engine, HearingOptions, choices
from assistant.hearing.speakers.attribution import with_voices
from assistant.hearing.speakers.voice_print import VoiceEncoder
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.rules.evidence import Phrase, Utterance
from assistant.store import models
from assistant.store.manifest import model_named

Notify: TypeAlias = Callable[[str], None]

# In seconds of audio: the backlog that starts shedding, and the calm that ends it.
_BEHIND, _CALM = 1.0, 30.0


class Listener:
    """`name` is its engine's. With no encoder, utterances carry no voices."""

    block = RATE // 2  # The most samples that go through the steps at once.

    def __init__(
        self, name: str, transcriber: Transcriber, language: Language, encoder: VoiceEncoder | None = None
    ) -> None:
        self.name = name
        self.transcriber = transcriber
        self._finder = PhraseFinder(language)
        self._encoder = encoder
        self.restart()

    def restart(self) -> None:
        """Forget the stream: the next sample is at time 0."""
        self.transcriber.restart()
        self.transcriber.microphones.restart()
        self._finder.restart()
        self._buffer = AudioBuffer(seconds=10)
        self._shed_until = 0

    def feed(
        self, samples: Samples, phrases: Sequence[Phrase], phones: PhoneSound = NO_PHONES
    ) -> list[Utterance]:
        """`samples` are the table's."""
        utterances: list[Utterance] = []
        for at in range(0, len(samples), self.block):
            table = np.nan_to_num(samples[at : at + self.block]).clip(-1, 1)
            block = self.transcriber.microphones.best_stream(table, phones[at : at + self.block]).clip(-1, 1)
            self._buffer.add(block)
            utterances += (self._utterance(one, phrases) for one in self.transcriber.feed(block, phrases))
        return utterances

    def flush(self, phrases: Sequence[Phrase]) -> list[Utterance]:
        """Judge what is pending without waiting for a pause."""
        return [self._utterance(one, phrases) for one in self.transcriber.flush(phrases)]

    def keep_up(self, backlog_seconds: float) -> bool:
        """Take note of how far behind live audio it is. Returns whether it is shedding work."""
        if backlog_seconds > _BEHIND:
            self._shed_until = self._buffer.end + int(_CALM * RATE)
        self.transcriber.shedding = self._buffer.end < self._shed_until
        return self.transcriber.shedding

    def _utterance(self, heard: Transcribed, phrases: Sequence[Phrase]) -> Utterance:
        utterance = self._finder.utterance(heard, phrases)
        return with_voices(utterance, self._buffer, self._encoder) if self._encoder else utterance


def open_listener(options: HearingOptions, notify: Notify) -> Listener:
    """Fetches a small model that is missing. With `auto`, an engine that fails gives way to the next."""
    return open_engine(options, notify)[1]


def open_engine(options: HearingOptions, notify: Notify) -> tuple[Engine, Listener]:
    """The same, with the engine that it came to."""
    engine, transcriber = (_open_own if options.model_folder else _open_best)(options, notify)
    return engine, Listener(engine.name, transcriber, options.language, _open_encoder(notify))


def _open_own(options: HearingOptions, notify: Notify) -> tuple[Engine, Transcriber]:
    own = models.from_folder(Path(options.model_folder or ""), notify)
    if options.engine not in ("auto", own.engine):
        raise say.error(
            "hearing.other_engine", model_folder=options.model_folder, own=own.engine, wanted=options.engine
        )
    engine = next(engine for engine in ENGINES if engine.name == own.engine)
    return engine, engine.open(own.folder, options.language)


def _open_best(options: HearingOptions, notify: Notify) -> tuple[Engine, Transcriber]:
    allowed, errors = choices(options), list[ArbitreError]()
    for engine in allowed:
        try:
            transcriber = engine.open(_folder(engine.model_for(options.language), notify), options.language)
        except ArbitreError as error:
            errors.append(error)
            continue
        if errors:
            notify(say("hearing.instead", title=engine.title, best=allowed[0].title, reason=errors[0]))
        return engine, transcriber
    raise errors[0]


def _folder(name: str, notify: Notify) -> Path:
    model = model_named(name)
    if model.on_request and not models.is_present(name):
        raise say.error("hearing.not_fetched", title=model.title, name=name, megabytes=model.megabytes)
    return models.ensure(name, notify)


def _open_encoder(notify: Notify) -> VoiceEncoder | None:
    try:
        return VoiceEncoder(models.ensure("voice-encoder", notify))
    except ArbitreError as error:
        notify(say("hearing.no_voices", reason=error))
        return None

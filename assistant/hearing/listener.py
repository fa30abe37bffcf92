"""Choose and open an engine, and add voice prints to what it hears."""

import platform
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.errors import ArbitreError
from assistant.hearing.engine import Engine, Shedding
from assistant.hearing.speakers.voice_print import VoiceEncoder, peak_level
from assistant.hearing.tape import Tape
from assistant.languages.language import Language
from assistant.rules.evidence import UNSURE, Hit, Phrase, Syllable, Utterance, Voice
from assistant.store import models

Notify: TypeAlias = Callable[[str], None]

_WHISPER_MODELS = {"default": ("whisper-tiny", "whisper-base"), "light": ("whisper-tiny",)}
BLOCK = RATE // 2
# In seconds of audio: the backlog that starts shedding, and the calm that ends it.
_BEHIND, _CALM = 1.0, 30.0
# A quick guesser treads on the end of an opening.
_OPENING_END = 0.2
_NEWS_SECONDS, _SAME_STRETCH = 1.6, 0.3
_VOWEL_SECONDS = 0.16


@dataclass(frozen=True)
class HearingOptions:
    language: Language
    engine: Literal["auto", "vosk", "whisper"] = "auto"
    profile: Literal["default", "light"] = "default"
    model_folder: Path | None = None


class Listener:
    """An `Engine` whose utterances carry voices, if there is an encoder."""

    def __init__(self, name: str, engine: Engine, encoder: VoiceEncoder | None) -> None:
        self.name = name
        self._engine = engine
        self._encoder = encoder
        self.restart()

    def restart(self) -> None:
        self._engine.restart()
        self._tape = Tape(seconds=10)
        self._shed_until = 0

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Utterance]:
        utterances: list[Utterance] = []
        for at in range(0, len(samples), BLOCK):
            block = np.nan_to_num(samples[at : at + BLOCK]).clip(-1, 1)
            self._tape.add(block)
            utterances += map(self._with_voices, self._engine.feed(block, phrases))
        return utterances

    def flush(self, phrases: Sequence[Phrase]) -> list[Utterance]:
        return list(map(self._with_voices, self._engine.flush(phrases)))

    def keep_up(self, backlog_seconds: float) -> bool:
        """Take note of how far behind live audio it is. Returns whether it is shedding work."""
        if not isinstance(self._engine, Shedding):
            return False
        if backlog_seconds > _BEHIND:
            self._shed_until = self._tape.end + int(_CALM * RATE)
        shedding = self._tape.end < self._shed_until
        self._engine.shed(shedding)
        return shedding

    def _with_voices(self, utterance: Utterance) -> Utterance:
        encoder = self._encoder
        if encoder is None:
            return utterance

        @cache
        def voice(start: float, end: float) -> Voice | None:
            return encoder.voice(self._tape.between(int(start * RATE), int(end * RATE)))

        def with_voice(hit: Hit) -> Hit:
            if hit.score < UNSURE - 1 or hit.phrase.role == "command":
                return hit
            hit = replace(hit, syllables=tuple(map(self._measured, hit.syllables)))
            if hit.phrase.role != "opening":
                # A word's end is often placed early, and a scrap of sound tells nothing of a voice.
                end = utterance.end if utterance.end - hit.end < _SAME_STRETCH else hit.end
                return replace(
                    hit, voice=voice(max(min(hit.start, end - _SAME_STRETCH), utterance.start), end)
                )
            if utterance.unfinished and utterance.end - hit.end < _SAME_STRETCH:
                return hit  # The next window holds more of it.
            return replace(hit, voice=voice(hit.start, hit.end - _OPENING_END * (hit.end < utterance.end)))

        hits = tuple(map(with_voice, utterance.hits))
        # Of a long stretch, the last words are the news.
        start = max(utterance.start, utterance.end - _NEWS_SECONDS)
        for hit in hits:
            if max(hit.start - start, 0) + utterance.end - hit.end < _SAME_STRETCH:
                return replace(utterance, hits=hits, voice=hit.voice)
        return replace(utterance, hits=hits, voice=voice(start, utterance.end))

    def _measured(self, syllable: Syllable) -> Syllable:
        first, last = (int((syllable.at + side) * RATE) for side in (-_VOWEL_SECONDS / 2, _VOWEL_SECONDS / 2))
        return replace(syllable, level=peak_level(self._tape.between(first, last)))


def open_listener(options: HearingOptions, notify: Notify) -> Listener:
    """Fetches what is missing. With `auto`, an engine whose model cannot be had gives way to the other."""
    name, engine = _open_engine(options, notify)
    return Listener(name, engine, _open_encoder(notify))


def engine_order(options: HearingOptions) -> tuple[str, ...]:
    if options.engine != "auto":
        return (options.engine,)
    on_arm_linux = platform.system() == "Linux" and platform.machine().startswith(("aarch64", "arm"))
    return ("vosk", "whisper") if on_arm_linux else ("whisper", "vosk")


def _open_engine(options: HearingOptions, notify: Notify) -> tuple[str, Engine]:
    if options.model_folder:
        own = models.from_folder(Path(options.model_folder), notify)
        if options.engine not in ("auto", own.engine):
            raise ArbitreError(
                f"{options.model_folder} holds a model for {own.engine}, not for {options.engine}.",
                f"Use `--engine {own.engine}`, or change hearing.model_folder.",
            )
        return own.engine, _load(own.engine, [own.folder], options.language)

    def opened(name: str) -> tuple[str, Engine]:
        wanted = _WHISPER_MODELS[options.profile] if name == "whisper" else (f"vosk-{options.language}",)
        return name, _load(name, [models.ensure(model, notify) for model in wanted], options.language)

    preferred, *others = engine_order(options)
    try:
        return opened(preferred)
    except ArbitreError as error:
        if not others:
            raise
        try:
            fallback = opened(others[0])
        except ArbitreError:
            raise error from None
        notify(f"Listening with {others[0].title()} instead of {preferred.title()}. {error}")
        return fallback


def _load(name: str, folders: Sequence[Path], language: Language) -> Engine:
    # Each engine is slow to import, and only one is needed.
    if name == "vosk":
        from assistant.hearing.vosk.engine import VoskEngine

        return VoskEngine(folders[0], language)
    from assistant.hearing.whisper.engine import WhisperEngine

    return WhisperEngine(folders, language)


def _open_encoder(notify: Notify) -> VoiceEncoder | None:
    try:
        return VoiceEncoder(models.ensure("voice-encoder", notify))
    except ArbitreError as error:
        notify(f"Voices cannot be told apart, so fouls are only suspected. {error}")
        return None

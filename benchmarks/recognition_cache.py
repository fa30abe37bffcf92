"""A listener that hears as the product's does, and sooner when it has heard the same sound before.

Parakeet's encoded frames are kept in the folder named by ARBITRE_FRAMES, or else in the user's cache. Delete
it after a change to the encoder or its context. Never use this to measure speed.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import platformdirs

from assistant.hearing.engine import Transcription
from assistant.hearing.listener import Listener, open_listener
from assistant.hearing.parakeet.model import Encoded
from assistant.hearing.registry import HearingOptions
from assistant.hearing.segmenter import Speech

_RECENT = 16


class _Lazy:
    """Speech that was only foreseen may never be looked at."""

    def __init__(self, recognise: Callable[[Speech], Transcription], speech: Speech) -> None:
        self._recognise, self._speech = recognise, speech

    @cached_property
    def _transcription(self) -> Transcription:
        return self._recognise(self._speech)

    def __getattr__(self, name: str) -> object:
        return getattr(self._transcription, name)


def _recent(recognise: Callable[[Speech], Transcription]) -> Callable[[Speech], _Lazy]:
    recent: dict[tuple, _Lazy] = {}

    def recognised(speech: Speech) -> _Lazy:
        if len(recent) > _RECENT:
            del recent[next(iter(recent))]
        key = hashlib.sha256(speech.samples).digest(), speech.start, speech.speech_start, speech.speech_end
        return recent.setdefault(key, _Lazy(recognise, speech))

    return recognised


def _kept_on_disk(encode: Callable[[Speech], Encoded], language: str) -> Callable[[Speech], Encoded]:
    folder = Path(os.environ.get("ARBITRE_FRAMES") or platformdirs.user_cache_path("arbitre") / "frames")
    folder.mkdir(parents=True, exist_ok=True)

    def encoded(speech: Speech) -> Encoded:
        path = folder / f"{language}-{hashlib.sha256(speech.samples).hexdigest()[:24]}.npz"
        if not path.exists():
            unfinished = path.with_suffix(f".{os.getpid()}.npz")
            np.savez(unfinished, **encode(speech)._asdict())
            unfinished.replace(path)
        return Encoded(**np.load(path))

    return encoded


@cache
def cached_listener(options: HearingOptions) -> Listener:
    listener = open_listener(options, lambda notice: print(notice, file=sys.stderr))
    if recogniser := getattr(listener.transcriber, "recogniser", None):
        recogniser.recognise = _recent(recogniser.recognise)
        if listener.name == "parakeet":
            recogniser.encode = _kept_on_disk(recogniser.encode, options.language)
    return listener

"""Play many recordings in one process, through the code of `play --input`, with one cached listener."""

import argparse
import sys
from pathlib import Path
from unittest.mock import patch

from assistant.audio.recordings import Recordings
from assistant.hearing.listener import Listener
from assistant.hearing.registry import HearingOptions
from assistant.rules.setup import Setup
from assistant.runtime.preparing import Request, prepare
from assistant.runtime.recording import play_recording
from assistant.settings import Settings, load_settings
from benchmarks.recognition_cache import cached_listener


def settings_for(arguments: argparse.Namespace, language: str) -> Settings:
    return load_settings().overridden(
        {"language": language, "hearing.engine": arguments.engine, "hearing.profile": arguments.profile}
    )


def one_face(deck: Path, settings: Settings, players: tuple[str, ...] = ()) -> Setup:
    mode = "coop" if players else ""
    request = Request("konito", mode, players, decks=(deck,), seed=1, in_order=True, turns=1, unattended=True)
    return prepare(request, settings)


def play(recording: Path | Recordings, setup: Setup, settings: Settings, events: Path) -> None:
    def listener(options: HearingOptions, _: object) -> Listener:
        cached_listener(options).restart()
        return cached_listener(options)

    with patch("assistant.hearing.listener.open_listener", listener):
        play_recording(
            recording,
            setup,
            settings,
            notify=lambda notice: print(notice, file=sys.stderr),
            on_update=lambda _: None,
            events=events,
        )

"""Referee a recording, for --input and the demo."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from assistant.audio.recordings import Recordings
from assistant.audio.samples import RATE
from assistant.rules.evidence import Utterance
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.runtime.audio_io import recorded_audio_io
from assistant.runtime.events import writing_events
from assistant.runtime.loop import GameLoop
from assistant.runtime.report import Report
from assistant.runtime.updates import Update
from assistant.settings import Settings


def play_recording(
    recording: Path | Recordings,
    setup: Setup | Report,
    settings: Settings,
    *,
    notify: Callable[[str], None],
    on_update: Callable[[Update], None],
    on_utterance: Callable[[Utterance], None] | None = None,
    on_game_loop: Callable[[GameLoop], None] | None = None,
    events: Path | None = None,
    wav: Path | None = None,
    aloud: bool = False,
    with_recording: bool = False,
) -> Game:
    """Returns the finished game. `setup` should be `unattended`, or the report whose sound this is.

    It runs as fast as it can, writing the referee's sounds to `wav` if one is given. `aloud` plays them in
    real time instead, and raises DeviceError if there is no loudspeaker. `with_recording` mixes the
    recording in with them.
    """
    game = setup.game.replayed() if isinstance(setup, Report) else Game(setup)
    with recorded_audio_io(
        recording, settings, game.setup.language, notify, wav, aloud, with_recording
    ) as audio_io:
        game_loop = GameLoop(game, audio_io, settings)
        game_loop.on_utterance = on_utterance
        game_loop.subscribe(on_update)
        if isinstance(setup, Report):
            _take_up(setup, game_loop)
        if on_game_loop:
            on_game_loop(game_loop)
        with writing_events(game_loop, events):
            game_loop.run()
    return game


def _take_up(report: Report, game_loop: GameLoop) -> None:
    """Keys and buttons are pressed again when they were."""
    start, presses = report.details.start, deque(report.details.presses)

    def press_what_is_due(first: int, *_sound: object) -> None:
        while presses and presses[0].at <= start + first / RATE:
            game_loop.submit(presses.popleft())

    game_loop.begin_at(start)
    game_loop.audio_io.on_sound = press_what_is_due

"""Referee a recording, for --input and the demo."""

from collections.abc import Callable
from pathlib import Path

from assistant.rules.evidence import Utterance
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.runtime.events import writing_events
from assistant.runtime.loop import Party
from assistant.runtime.room import recorded_room
from assistant.runtime.updates import Update
from assistant.settings import Settings


def play_recording(
    recording: Path,
    setup: Setup,
    settings: Settings,
    *,
    notify: Callable[[str], None],
    on_update: Callable[[Update], None],
    on_utterance: Callable[[Utterance], None] | None = None,
    on_party: Callable[[Party], None] | None = None,
    events: Path | None = None,
    wav: Path | None = None,
    aloud: bool = False,
    with_recording: bool = False,
) -> Game:
    """Returns the finished game. `setup` should be `unattended`.

    It runs as fast as it can, writing the referee's sounds to `wav` if one is given. `aloud` plays them in
    real time instead, and raises DeviceError if there is no loudspeaker. `with_recording` mixes the
    recording in with them.
    """
    game = Game(setup)
    with recorded_room(recording, settings, setup.language, notify, wav, aloud, with_recording) as room:
        party = Party(game, room, settings)
        party.on_utterance = on_utterance
        party.subscribe(on_update)
        if on_party:
            on_party(party)
        with writing_events(party, events):
            party.run()
    return game

"""The loudspeaker looped into the microphone, with the real devices, canceller and recogniser."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from assistant.announcer.voice import Voice
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.audio_io import live_audio_io
from assistant.runtime.loop import GameLoop
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from tests.support.game_loop import DECK
from tests.support.speech import clip
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow

# The referee says these in the very recordings that are obeyed when people say them.
OWN_LINES = {"Vilain !": clip("guesser", "vilain"), "Arbitre, passe.": clip("reader", "arbitre passe")}
SETTINGS = Settings().overridden(
    {
        "language": "fr",
        "hearing.engine": "whisper",
        "rules.verbosity": "brief",
        "rules.konito.turn_seconds": 600,
        "rules.konito.pass_after_seconds": 0,
        "rules.time_calls": [*range(589, 450, -7)],
    }
)


@pytest.mark.parametrize("milliseconds", [40, 300, 1000])
def test_it_ignores_its_own_voice_but_hears_people_over_it(virtual_audio, monkeypatch, milliseconds):
    render = Voice.render
    monkeypatch.setattr(
        Voice,
        "render",
        lambda voice, text, *rate: OWN_LINES[text] if text in OWN_LINES else render(voice, text, *rate),
    )
    virtual_audio.add_room_noise()
    virtual_audio.add_echo(milliseconds)
    game, told = Game(prepare(Request("konito", decks=(DECK,), in_order=True, seed=1), SETTINGS)), []

    def count(type_):
        return sum(effect.type == type_ for effect in told)

    def until_the_echo_has_passed():
        wait_until(lambda: not audio_io.speaker.busy)
        then = audio_io.source.now() + milliseconds / 1000 + 0.3
        wait_until(lambda: audio_io.now > then)

    def a_time_call():
        calls = count("time_call")
        wait_until(lambda: count("time_call") > calls)

    def the_rules():
        game_loop.submit(Action("rules"))
        time.sleep(0.8)

    def shout_until(type_, words, over):
        """A busy machine drops sound and so upsets the canceller. Each try is over an announcement."""
        for _ in range(3):
            over()
            time.sleep(milliseconds / 1000 + 0.2)
            virtual_audio.speak(words)
            with suppress(AssertionError):
                return wait_until(lambda: count(type_), timeout=10)
        raise AssertionError(f"no {type_} after three tries")

    with live_audio_io(SETTINGS, "fr", print) as audio_io, ThreadPoolExecutor() as threads:
        game_loop = GameLoop(game, audio_io, SETTINGS)
        game_loop.subscribe(lambda update: told.extend(update.effects))
        game_loop.begin()
        loop = threads.submit(game_loop.run)
        try:
            wait_until(lambda: not audio_io.speaker.busy)
            game_loop.submit(Action("start"))
            until_the_echo_has_passed()
            virtual_audio.speak(clip("reader", "jeux de mains jeux de"))
            wait_until(lambda: "opened" in [action.name for action in game.log])

            for line in OWN_LINES:
                game_loop.tell(line)
            until_the_echo_has_passed()

            assert not count("found")
            shouted_at = game_loop.snapshot().view.clock.left
            shout_until("found", clip("guesser", "vilain"), over=a_time_call)
            (found,) = [effect for effect in told if effect.type == "found"]
            started = next(effect for effect in told if effect.type == "turn_started")
            assert found.at - started.at > 600 - shouted_at - 0.5

            shout_until("stop", clip("reader", "arbitre stop"), over=the_rules)
            wait_until(lambda: not audio_io.speaker.busy, timeout=5)
        finally:
            game_loop.leave()
        loop.result()
    assert {action.name for action in game.log} <= {
        "start",
        "opened",
        "found",
        "tick",
        "hold",
        "release",
        "pause",
    }

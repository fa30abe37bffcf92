"""With the real recogniser: on scripted time, then as the service runs it, on virtual devices."""

import signal
import subprocess
import sys
import threading

import pytest
import soundfile

from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.runtime.unfinished import reopen
from assistant.settings import save_settings
from tests.support.speech import clip as common_clip
from tests.support.virtual_audio import wait_until
from tests.ui.handsfree.scene import LOOPBACK, SPOKEN_SET_UP, Scene, clip_path

pytestmark = pytest.mark.slow


def clip(text):
    return soundfile.read(clip_path(text), dtype="float32")[0]


def test_a_game_is_set_up_by_voice():
    scene = Scene(listener=open_listener(HearingOptions("fr", "whisper", "light"), print))

    def script():
        yield from scene.play(common_clip("other", "Passe-moi le sel"))
        assert len(scene.said) == 1
        for text in SPOKEN_SET_UP:
            yield from scene.play(clip(text))
            if scene.said[-1].endswith("c'est bien ça ?") or "Est-ce l'édition" in scene.said[-1]:
                yield from scene.play(clip("D'accord"))
        assert any("Place au Konito" in line for line in scene.said), scene.said

    scene.run(script())
    journal = reopen()
    journal.close()
    setup = journal.saved.setup
    assert (setup.game, setup.mode, setup.players) == ("konito", "coop", ("Camille", "Antoine"))
    assert setup.options.printed


def test_the_command_greets_answers_its_name_and_stops_when_asked(virtual_audio):
    quick = {"hearing.engine": "whisper", "hearing.profile": "light", "voice.rate": 2.0}
    save_settings({**quick, "table.address": LOOPBACK})
    virtual_audio.add_room_noise()
    loudspeaker, lines = virtual_audio.record(), []
    command = [sys.executable, "-m", "assistant", "handsfree", "--lang", "fr", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        threading.Thread(target=lambda: lines.extend(process.stdout), daemon=True).start()

        def answers_a_call():
            # A call made over the greeting is not heeded.
            virtual_audio.speak([*clip("Arbitre"), *[0] * 24_000])
            return len(lines) > 1

        try:
            wait_until(lambda: lines and abs(loudspeaker.samples).max() > 0.05, timeout=180)
            wait_until(answers_a_call, timeout=120)
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert lines[0].startswith("Bonjour")
    assert lines[1].startswith("À quoi joue-t-on")

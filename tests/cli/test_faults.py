"""Devices and engines fail under the real command, and the game goes on."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.audio.samples import RATE
from tests.cli.command import running
from tests.support.speech import mix_lines
from tests.support.virtual_audio import on_both_servers

pytestmark = [
    pytest.mark.slow,
    on_both_servers,
    pytest.mark.skipif(sys.platform != "linux", reason="the virtual devices need Linux"),
]

SETTINGS = """
language = "fr"
hearing = { engine = "whisper", profile = "light" }
sound.microphone = "speakerphone"
rules.konito.turn_seconds = 3000
"""
WORDS = Catalogue("fr")


def child(process, module):
    """None if there is none just now."""
    with suppress(OSError):
        children = Path(f"/proc/{process.pid}/task").glob("*/children")
        pids = [pid for file in children for pid in file.read_text().split()]
        return next((int(pid) for pid in pids if module in Path(f"/proc/{pid}/cmdline").read_text()), None)


def test_play_outlasts_the_microphone_the_sound_server_the_engine_and_the_voice(
    virtual_audio, tmp_path, arbitre_home
):
    (arbitre_home / "config.toml").write_text(SETTINGS)
    audio = virtual_audio
    microphone, noise = audio.add_microphone("speakerphone"), audio.add_room_noise()
    with running(tmp_path, "play", "konito") as game:

        def pauses_for(trouble, cause, cure):
            count = len(game.events("paused")) + 1
            cause()
            game.until_event("paused", count)
            game.until_printed(WORDS.text(f"runtime.microphone.{trouble}"))
            assert len(game.events("resumed")) == count - 1
            cure()
            game.until_event("resumed", count)

        def restart_server():
            audio.start()
            audio.add_microphone("speakerphone")
            audio.add_room_noise()

        game.type("")
        game.until_event("turn_started")
        mute = ("set-source-mute", "speakerphone")
        pauses_for("muted", lambda: audio.pactl(*mute, "1"), lambda: audio.pactl(*mute, "0"))
        audio.add_room_noise(seconds=3).wait()
        pauses_for("silent", noise.kill, audio.add_room_noise)
        pauses_for(
            "unplugged", lambda: audio.unplug(microphone), lambda: audio.add_microphone("speakerphone")
        )
        pauses_for("server_down", audio.stop, restart_server)

        voice = child(game.process, "voice_worker")
        for pid in (voice, child(game.process, "runtime.worker")):
            os.kill(pid, signal.SIGKILL)
        game.until_printed(WORDS.text("runtime.engine_restarting"))
        game.type("+")
        game.until_event("found")
        game.until_printed(WORDS.text("runtime.engine_back"))
        game.type(".")
        audio.speak(mix_lines([(0.5, "reader", "arbitre pause")], seconds=2.5))
        game.until_event("paused", 5)
        loudspeaker = audio.record()
        game.type("t")
        game.until(lambda: child(game.process, "voice_worker") not in (voice, None))
        game.until(lambda: abs(loudspeaker.samples).max() > 0.3)
    assert "alsa" not in game.printed


def test_a_late_microphone_with_a_noise_gate_is_used_and_a_stall_loses_nothing_in_silence(
    virtual_audio, tmp_path, arbitre_home
):
    (arbitre_home / "config.toml").write_text(SETTINGS)
    with running(tmp_path, "play", "konito") as game:
        game.until_printed(WORDS.text("runtime.no_microphone"))
        game.type("")
        game.until_event("turn_started")
        virtual_audio.add_microphone("speakerphone")
        game.until_printed(WORDS.text("runtime.microphone_found"))
        virtual_audio.speak(mix_lines([(2, "reader", "arbitre trouve")], seconds=4) * gate(2, 3.5, 4))
        game.until_event("found")
        assert not game.events("paused")

        game.process.send_signal(signal.SIGSTOP)
        virtual_audio.speak(mix_lines([(0.5, "reader", "arbitre trouve")], seconds=9))
        game.process.send_signal(signal.SIGCONT)
        game.until(lambda: game.events("found")[1:] or WORDS.text("runtime.stalled") in game.printed)
    assert WORDS.text("runtime.microphone.server_down") not in game.printed


def gate(opens, shuts, seconds):
    times = np.arange(seconds * RATE) / RATE
    return (opens < times) & (times < shuts)

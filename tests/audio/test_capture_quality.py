"""A live microphone is heard as well as a file, and a badly wired one as well as a sound one."""

import subprocess
import time
from contextlib import closing

import numpy as np
import pytest
import soundfile

from assistant.audio.files import read_audio
from assistant.audio.microphone import Microphone
from assistant.audio.samples import RATE
from assistant.audio.server import SoundServer
from assistant.audio.sources import Converter, peak
from assistant.audio.trouble import DeviceError
from tests.support.signals import decibels, sine
from tests.support.speech import mix_lines

WIRINGS = {
    "offset": lambda sound: np.stack([sound + 0.25], 1),
    "two offsets": lambda sound: np.stack([sound + 0.25, sound - 0.1], 1),
    "inverted": lambda sound: np.stack([sound, -sound], 1),
    "inverted, with offsets": lambda sound: np.stack([sound + 0.2, 0.2 - sound], 1),
    "two of four inverted": lambda sound: np.stack([sound, -sound, -sound, sound], 1),
}


@pytest.mark.parametrize("wiring", WIRINGS)
def test_a_badly_wired_recording_reads_as_a_sound_one(tmp_path, wiring):
    quiet = mix_lines([(0.3, "guesser", "vilain")]) / 20
    soundfile.write(tmp_path / "a.wav", WIRINGS[wiring](quiet), RATE, subtype="FLOAT")
    assert decibels(read_audio(tmp_path / "a.wav") - quiet) < decibels(quiet) - 30


def test_channels_that_merely_differ_are_averaged():
    frames = np.random.default_rng(0).normal(0, 0.1, (RATE, 2)).astype(np.float32)
    converter = Converter(RATE)
    mixed = np.concatenate([converter.convert(block) for block in np.split(frames, 50)])
    assert decibels(mixed - frames.mean(axis=1)) < decibels(mixed) - 25


def test_a_constant_offset_is_silence():
    frames = np.full((960, 2), 0.3, np.float32)
    assert peak(frames) == 0
    assert np.abs(Converter(48_000).convert(np.tile(frames, (20, 1)))).max() < 1e-6


def test_a_live_microphone_keeps_high_consonants_despite_its_wiring(virtual_audio, tmp_path):
    hiss = sine(7000, 20, 48_000)
    soundfile.write(tmp_path / "a.wav", WIRINGS["inverted, with offsets"](hiss), 48_000)
    with closing(Microphone()) as microphone:
        player = subprocess.Popen(["paplay", "--device=mic", tmp_path / "a.wav"])
        try:
            while player.poll() is None:
                heard = microphone.read()
                if len(heard) and abs(heard.mean()) < 0.01 and abs(decibels(heard) - decibels(hiss)) < 0.5:
                    return
        finally:
            player.kill()
            player.wait()
    pytest.fail("the tone never came through at its level")


def test_a_server_that_hangs_at_the_start_is_named(virtual_audio, monkeypatch):
    monkeypatch.setattr("assistant.audio.server.CONNECT_SECONDS", 0.2)
    with virtual_audio.frozen(), pytest.raises(DeviceError, match="does not answer"):
        Microphone()


def test_a_server_that_answers_is_not_waited_for(virtual_audio, monkeypatch):
    monkeypatch.setattr("assistant.audio.server.CONNECT_SECONDS", 120)
    deadline = time.monotonic() + 120
    SoundServer().close()
    assert time.monotonic() < deadline

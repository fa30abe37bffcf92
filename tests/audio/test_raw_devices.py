"""Devices with no sound server in front. A server converts and buffers, so these faults need a fake."""

import sys
import weakref
from contextlib import closing, nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.audio import portaudio
from assistant.audio.loudspeaker import Earpiece, Loudspeaker
from assistant.audio.microphone import Microphone
from assistant.audio.samples import RATE
from assistant.audio.trouble import DeviceError, Trouble
from tests.support.signals import seconds_of, sine
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow

NATIVE_RATE, NATIVE_CHANNELS, BLOCK = 44_100, 4, 882


class FakeStream:
    latency = 0.05

    def __init__(self, callback):
        self.callback = callback
        self.active = self.closed = False

    def start(self):
        self.active = True

    def close(self):
        self.active, self.closed = False, True

    def exchange(self, mono):
        frames = np.tile(mono[:, None], NATIVE_CHANNELS)
        for start in range(0, len(frames), BLOCK):
            self.callback(frames[start : start + BLOCK], BLOCK, None, SimpleNamespace(input_overflow=False))
        return frames[:, -1]


class FakeSounddevice:
    """One USB speakerphone, which takes nothing but its own format."""

    PortAudioError = LookupError
    default = SimpleNamespace(device={"input": 0, "output": 0}, hostapi=0)

    def __init__(self):
        self.plugged = self.listed = True
        self.names = [(0, "USB speakerphone")]
        self.streams = []
        self.InputStream = self.OutputStream = self._open

    def query_devices(self):
        channels = dict.fromkeys(["max_input_channels", "max_output_channels"], NATIVE_CHANNELS)
        common = {"default_samplerate": NATIVE_RATE, **channels}
        return [{"name": name, "hostapi": api, **common} for api, name in self.names] * self.listed

    def _open(self, samplerate, channels, callback, **_):
        if not self.plugged or (samplerate, channels) != (NATIVE_RATE, NATIVE_CHANNELS):
            raise self.PortAudioError("refused")
        self.streams.append(FakeStream(callback))
        return self.streams[-1]

    def _terminate(self):
        pass

    def _initialize(self):
        self.listed = self.plugged


@pytest.fixture
def library(monkeypatch):
    fake = FakeSounddevice()
    monkeypatch.setitem(sys.modules, "sounddevice", fake)
    monkeypatch.setattr(portaudio, "has_appeared", lambda *_: fake.plugged)
    monkeypatch.setattr(portaudio, "_streams", weakref.WeakSet())
    monkeypatch.setattr("assistant.audio.link._PROBE_SECONDS", 0)
    monkeypatch.setattr("assistant.audio.link._STALL_SECONDS", 600)
    monkeypatch.setattr("assistant.audio.link._WAKING_SECONDS", 600)
    return fake


def read_all(microphone):
    blocks = [microphone.read(0)]
    while microphone.backlog:
        blocks.append(microphone.read(0))
    return np.concatenate(blocks)


def test_capture_falls_back_on_the_native_format(library):
    with closing(Microphone()) as microphone:
        library.streams[0].exchange(sine(440, 2, NATIVE_RATE))
        assert seconds_of(440, read_all(microphone)) == pytest.approx(2, abs=0.1)


def test_playback_falls_back_on_the_native_format(library):
    with closing(Loudspeaker()) as loudspeaker:
        loudspeaker.play(sine(440, 0.5))
        played = library.streams[0].exchange(np.ones(NATIVE_RATE, np.float32))
    expected = np.pad(sine(440, 0.5, NATIVE_RATE), (0, NATIVE_RATE // 2))
    assert np.abs(played - expected).max() < 0.02


def test_a_late_reader_loses_the_oldest_audio_but_no_time(library):
    with closing(Microphone(queue_seconds=1)) as microphone:
        library.streams[0].exchange(np.concatenate([sine(440, 29, NATIVE_RATE), sine(1000, 1, NATIVE_RATE)]))
        captured = microphone.backlog
        samples = read_all(microphone)
        assert microphone.dropped == pytest.approx(29)
    assert len(samples) / RATE == pytest.approx(captured, abs=0.05) and captured >= 29.99
    assert not samples[: 28 * RATE].any()
    assert seconds_of(1000, samples[-RATE:]) >= 0.95


def test_a_device_that_was_not_listed_is_found_once_plugged_in(library):
    library.plugged = library.listed = False
    with pytest.raises(DeviceError, match="No microphone was found"):
        Microphone()
    with closing(Microphone(wait=True)) as microphone:
        assert microphone.trouble is Trouble.NO_DEVICE
        wait_until(lambda: len(microphone.read(0.01)))  # Time passes all the same.
        library.plugged = True
        wait_until(lambda: library.streams and library.streams[0].active)
        wait_until(
            lambda: library.streams[0].exchange(sine(440, 0.02, NATIVE_RATE)).any() and microphone.level
        )
        assert microphone.trouble is None


def test_a_scan_that_fails_is_tried_again(library, monkeypatch):
    failures = [library.PortAudioError("the host is not ready")]

    def initialize():
        if failures:
            raise failures.pop()
        library.listed = True

    monkeypatch.setattr(library, "_initialize", initialize)
    library.listed = False
    with closing(Microphone(wait=True)):
        wait_until(lambda: library.streams)
    assert not failures


@pytest.mark.parametrize("ends", [True, False], ids=["stream ends", "stream hangs"])
def test_an_unplugged_device_is_reported(library, monkeypatch, ends):
    with closing(Microphone()) as microphone:
        library.plugged = False
        if ends:
            library.streams[0].active = False
        else:
            monkeypatch.setattr("assistant.audio.link._STALL_SECONDS", 0.1)
            library.streams[0].exchange(sine(440, 0.02, NATIVE_RATE))
        wait_until(lambda: microphone.trouble is Trouble.UNPLUGGED and library.streams[0].closed)


def test_the_default_device_cannot_be_the_earpiece(library):
    with pytest.raises(DeviceError, match="cannot carry secrets"):
        Earpiece("usb")


# As a French Windows lists two devices: through MME, DirectSound, WASAPI and WDM-KS.
WINDOWS = [
    (0, "Mappeur de sons Microsoft - Output"),
    (0, "Haut-parleurs (Realtek High Def"),
    (0, "Casque (Galaxy Buds Stereo Head"),
    (1, "Périphérique audio principal"),
    (1, "Haut-parleurs (Realtek High Definition Audio)"),
    (2, "Casque (Galaxy Buds Stereo Headset)"),
    (3, "Speakers (Realtek HD Audio output)"),
]


@pytest.mark.parametrize(
    ("earpiece", "loudspeaker", "private"),
    [
        ("buds", None, True),
        ("Stereo Headset", "Definition Audio", True),
        ("buds", "mappeur", True),
        ("Definition Audio", None, False),
        ("realtek", "Definition Audio", False),
        ("realtek", "mappeur", False),
        ("realtek", "principal", False),
        ("realtek", "speakers", False),
        ("speakers", None, False),
        ("mappeur", None, False),
        ("principal", None, False),
    ],
)
def test_on_windows_no_other_name_of_the_loudspeaker_is_an_earpiece(library, earpiece, loudspeaker, private):
    library.names = WINDOWS
    library.default = SimpleNamespace(device={"output": 1}, hostapi=0)
    with nullcontext() if private else pytest.raises(DeviceError, match="cannot carry secrets"):
        Earpiece(earpiece, loudspeaker=loudspeaker).close()
    assert bool(library.streams) is private


def test_missing_portaudio_comes_with_the_line_that_installs_it(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(DeviceError, match=r"(?i)install.*portaudio") as error:
        Microphone(wait=True)
    assert error.value.trouble is Trouble.NO_PORTAUDIO

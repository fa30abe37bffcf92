"""The microphone and the outputs, through a real sound server."""

import os
from contextlib import closing

import numpy as np
import pytest

from assistant.audio.loudspeaker import Earpiece, Loudspeaker
from assistant.audio.microphone import Microphone
from assistant.audio.routes import MicrophoneRoute, device_names
from assistant.audio.samples import RATE
from assistant.audio.trouble import DeviceError, Trouble
from tests.support.signals import seconds_of, sine
from tests.support.virtual_audio import on_both_servers, wait_until

pytestmark = [pytest.mark.slow, on_both_servers]


class Ear:
    """Keeps all that is read from a microphone."""

    def __init__(self, microphone):
        self.microphone = microphone
        self.samples = np.zeros(0, np.float32)

    def until(self, condition):
        def read_and_look():
            while len(block := self.microphone.read(timeout=0)) > RATE // 100:
                self.samples = np.concatenate([self.samples, block])
            self.samples = np.concatenate([self.samples, block])
            return condition()

        wait_until(read_and_look)

    def hears(self, hertz, seconds=0.3):
        self.until(lambda: seconds_of(hertz, self.samples) >= seconds)


@pytest.fixture
def headset(virtual_audio, monkeypatch):
    """A real microphone is the default. Without it, the server falls back on the loudspeaker's monitor."""
    monkeypatch.delenv("PULSE_SOURCE")
    virtual_audio.pactl("set-default-sink", "spk")
    return virtual_audio.add_microphone("headset")


def test_the_microphone_hears_and_shows_its_level(virtual_audio):
    with closing(Microphone()) as microphone:
        virtual_audio.speak(sine(440, 60), wait=False)
        Ear(microphone).hears(440)
        wait_until(lambda: microphone.level == pytest.approx(0.3, abs=0.03))
    assert microphone.read() is None


def test_a_tone_is_mixed_over_speech_at_the_volume_set(virtual_audio):
    recording = virtual_audio.record()
    with closing(Loudspeaker()) as loudspeaker:
        loudspeaker.volume = 0.5
        speech = loudspeaker.play(sine(300, 120), in_turn=True)
        waiting = loudspeaker.play(sine(2000, 0.5), in_turn=True)
        loudspeaker.play(sine(1000, 0.5))
        wait_until(lambda: seconds_of(1000, recording.samples) >= 0.3)
        assert waiting.start is None
        assert np.abs(recording.samples).max() == pytest.approx(0.3, abs=0.05)
        loudspeaker.stop(speech)
        wait_until(lambda: seconds_of(2000, recording.samples) >= 0.3)
        assert speech.cut and not waiting.cut


def test_a_device_is_chosen_by_name_and_a_wrong_name_lists_the_right_ones(virtual_audio):
    virtual_audio.add_sink("kitchen")
    recording = virtual_audio.record("kitchen.monitor")
    with closing(Loudspeaker("KITCH")) as loudspeaker:
        loudspeaker.play(sine(500, 0.5))
        wait_until(lambda: seconds_of(500, recording.samples) >= 0.3)
    assert os.environ["PULSE_SINK"] == "spk"
    with pytest.raises(DeviceError, match='No loudspeaker is named "garage"') as error:
        Loudspeaker("garage")
    assert "kitchen" in device_names("output")
    assert '"kitchen"' in error.value.remedy


def test_zeros_and_muting_are_reported_until_sound_returns(virtual_audio):
    with closing(Microphone()) as microphone:
        virtual_audio.add_room_noise(seconds=3).wait()
        wait_until(lambda: microphone.trouble is Trouble.SILENT)
        virtual_audio.add_room_noise()
        wait_until(lambda: microphone.trouble is None)
        virtual_audio.pactl("set-source-mute", "mic.monitor", "1")
        wait_until(lambda: microphone.trouble is Trouble.MUTED)
        virtual_audio.pactl("set-source-mute", "mic.monitor", "0")
        wait_until(lambda: microphone.trouble is None)


def test_an_unplugged_microphone_is_not_replaced_by_the_monitor(virtual_audio, headset):
    with closing(Loudspeaker()) as loudspeaker, closing(Microphone()) as microphone:
        ear = Ear(microphone)
        virtual_audio.speak(sine(440, 0.5))
        ear.hears(440)
        virtual_audio.unplug(headset)
        wait_until(lambda: microphone.trouble is Trouble.UNPLUGGED)
        sound = loudspeaker.play(sine(1000, 1))
        later = microphone.now() + 1.5
        ear.until(lambda: sound.end and len(ear.samples) / RATE > later)
        assert microphone.trouble is Trouble.UNPLUGGED

        virtual_audio.add_microphone("headset")
        virtual_audio.speak(sine(700, 60), wait=False)
        ear.hears(700)
        assert microphone.trouble is None
        assert seconds_of(1000, ear.samples) == 0


def test_the_monitor_is_no_microphone_unless_it_is_named(virtual_audio, monkeypatch):
    monkeypatch.delenv("PULSE_SOURCE")
    virtual_audio.pactl("set-default-source", "spk.monitor")
    for device in (None, "spk"):
        with pytest.raises(DeviceError, match="No microphone"):
            Microphone(device)
    with closing(Loudspeaker()) as loudspeaker, closing(Microphone("spk.monitor")) as microphone:
        loudspeaker.play(sine(1000, 60))
        Ear(microphone).hears(1000)


def test_the_monitor_of_a_loudspeaker_chosen_by_name_is_no_microphone_either(virtual_audio, monkeypatch):
    monkeypatch.delenv("PULSE_SOURCE")
    virtual_audio.add_sink("kitchen")
    virtual_audio.pactl("set-default-source", "kitchen.monitor")
    with closing(Loudspeaker("kitchen")), pytest.raises(DeviceError, match="No microphone"):
        Microphone()


def test_a_named_loudspeaker_is_played_to_again_once_plugged_back(virtual_audio):
    kitchen = virtual_audio.add_sink("kitchen")
    with closing(Loudspeaker("kitchen")) as loudspeaker:
        virtual_audio.unplug(kitchen)
        wait_until(lambda: loudspeaker.trouble is Trouble.UNPLUGGED)
        virtual_audio.add_sink("kitchen")
        recording = virtual_audio.record("kitchen.monitor")
        wait_until(lambda: loudspeaker.trouble is None)
        loudspeaker.play(sine(500, 60))
        wait_until(lambda: seconds_of(500, recording.samples) >= 0.3)


def test_the_dummy_output_of_a_server_with_no_device_is_no_loudspeaker(virtual_audio, monkeypatch):
    monkeypatch.delenv("PULSE_SINK")
    virtual_audio.add_sink("auto_null")
    virtual_audio.pactl("set-default-sink", "auto_null")
    with pytest.raises(DeviceError, match="No loudspeaker was found"):
        Loudspeaker()


def test_a_frozen_server_is_reported_until_it_thaws(virtual_audio):
    virtual_audio.add_room_noise()
    with closing(Microphone(report_zeros=False)) as microphone:
        wait_until(lambda: microphone.level)
        with virtual_audio.frozen():
            wait_until(lambda: microphone.trouble is Trouble.SERVER_DOWN)
        virtual_audio.speak(sine(700, 60), wait=False)
        Ear(microphone).hears(700)
        wait_until(lambda: microphone.trouble is None)


def test_a_microphone_may_be_waited_for(virtual_audio):
    with closing(Microphone("headset", wait=True)) as microphone:
        assert microphone.trouble is Trouble.NO_DEVICE
        virtual_audio.add_microphone("headset")
        virtual_audio.speak(sine(700, 60), wait=False)
        Ear(microphone).hears(700)


def test_waiting_for_a_microphone_does_not_cut_the_loudspeaker(virtual_audio, monkeypatch):
    arrivals, tries, open_route = [], [], MicrophoneRoute.open
    monkeypatch.setattr(MicrophoneRoute, "open", lambda *given: tries.append(1) or open_route(*given))
    with (
        closing(Loudspeaker()) as loudspeaker,
        closing(Microphone("headset", wait=True, on_arrival=lambda: arrivals.append(1))) as microphone,
    ):
        sound = loudspeaker.play(sine(300, 120))
        wait_until(lambda: len(tries) > 3)
        assert microphone.trouble is None and not arrivals
        virtual_audio.add_microphone("headset")
        wait_until(lambda: arrivals)
        assert not sound.cut


def test_both_devices_outlive_the_sound_server(virtual_audio):
    with closing(Loudspeaker()) as loudspeaker, closing(Microphone()) as microphone:
        sound = loudspeaker.play(sine(300, 120))
        virtual_audio.stop()
        wait_until(lambda: microphone.trouble is loudspeaker.trouble is Trouble.SERVER_DOWN)
        wait_until(lambda: sound.cut)

        virtual_audio.start()
        virtual_audio.speak(sine(700, 60), wait=False)
        Ear(microphone).hears(700)
        recording = virtual_audio.record()
        wait_until(lambda: loudspeaker.trouble is None)
        loudspeaker.play(sine(1000, 0.5))
        wait_until(lambda: seconds_of(1000, recording.samples) >= 0.3)


def test_a_secret_never_reaches_the_loudspeaker(virtual_audio):
    virtual_audio.pactl("set-default-sink", "spk")
    earbud = virtual_audio.add_sink("earbud")
    public, private = virtual_audio.record(), virtual_audio.record("earbud.monitor")
    with closing(Earpiece("earbud")) as earpiece:
        secret = earpiece.play(sine(800, 120))
        wait_until(lambda: seconds_of(800, private.samples) >= 0.3)
        virtual_audio.unplug(earbud)
        wait_until(lambda: earpiece.trouble is Trouble.UNPLUGGED and secret.cut)
        assert earpiece.play(sine(800, 1)).cut

        virtual_audio.add_sink("earbud")
        private = virtual_audio.record("earbud.monitor")
        wait_until(lambda: earpiece.trouble is None)
        earpiece.play(sine(1200, 0.5))
        wait_until(lambda: seconds_of(1200, private.samples) >= 0.3)
    assert not public.samples.any()


@pytest.mark.parametrize("device", ["spk", "default", "pulse"])
def test_the_loudspeaker_cannot_be_the_earpiece(virtual_audio, device):
    with pytest.raises(DeviceError, match="cannot carry secrets"):
        Earpiece(device)

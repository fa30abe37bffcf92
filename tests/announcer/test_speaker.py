import itertools
import threading
from contextlib import closing

import numpy as np
import pytest
import soundfile

from assistant.announcer.speaker import Speaker
from assistant.announcer.tones import TONES, tone
from assistant.audio.loudspeaker import Loudspeaker
from assistant.audio.playback import Nowhere, WavOutput
from assistant.audio.samples import RATE
from assistant.errors import ArbitreError
from tests.support.signals import seconds_of, sine
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow


class Hummer:
    """A voice that says "440 2" as 440 Hz for 2 s, once it is let go."""

    def __init__(self, held=False):
        self.rendered = []
        self.free = threading.Event()
        if not held:
            self.free.set()

    def render(self, text, speed):
        self.free.wait()
        self.rendered.append(text)
        if not text:
            return sine(0, 0)
        hertz, seconds = map(float, text.split())
        return sine(hertz, seconds / speed)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_wav_has_each_sound_at_its_audio_time_however_late_it_is_rendered(tmp_path):
    clock, voice = Clock(), Hummer(held=True)
    with (
        closing(WavOutput(tmp_path / "out.wav", clock)) as output,
        closing(Speaker(output, voice)) as speaker,
    ):
        clock.now = 1
        speaker.say("400 1")
        speaker.say("600 9")
        speaker.say("800 1")
        clock.now = 1.5
        speaker.tone("found")
        clock.now = 4
        speaker.interrupt()
        clock.now = 12
        speaker.replay(sine(1200, 1))
        clock.now = 20
        voice.free.set()
    wav = soundfile.read(tmp_path / "out.wav", dtype="float32")[0]
    assert len(wav) == 20 * RATE
    assert not wav[:RATE].any() and not wav[4 * RATE : 12 * RATE].any()
    assert seconds_of(400, wav[RATE : 2 * RATE]) == seconds_of(1200, wav[12 * RATE : 13 * RATE]) == 1
    assert seconds_of(600, wav) == pytest.approx(1.9, abs=0.1)
    assert seconds_of(800, wav) == 0
    over_speech = (wav[RATE : 2 * RATE] - sine(400, 1))[RATE // 2 :]
    assert np.allclose(over_speech[: len(tone("found"))], tone("found"), atol=1e-3)


def test_a_wav_that_cannot_be_written_fails_at_once(tmp_path):
    with pytest.raises(ArbitreError, match="Cannot write"):
        WavOutput(tmp_path / "missing" / "out.wav", Clock())


def test_a_line_is_reported_as_it_starts_and_as_it_ends():
    clock = Clock()
    with closing(Speaker(Nowhere(clock), Hummer(), rate=2)) as speaker:
        number = speaker.say("400 4")
        [started] = wait_until(speaker.poll)
        assert (started.line, started.text, started.start, started.finished) == (number, "400 4", 0, False)
        assert started.end == pytest.approx(2, abs=0.2)
        assert speaker.busy and not speaker.poll()
        clock.now = 3
        [ended] = speaker.poll()
        assert (ended.end, ended.finished, ended.interrupted) == (started.end, True, False)
        assert not speaker.busy


def test_with_no_voice_a_line_takes_no_time():
    with closing(Speaker(Nowhere(Clock()), None)) as speaker:
        speaker.say("Bonjour")
        wait_until(lambda: not speaker.busy)


def test_muted_a_line_keeps_its_tone_alone(tmp_path):
    with closing(WavOutput(tmp_path / "out.wav", Clock())) as output:
        speaker = Speaker(output, Hummer())
        assert speaker.speaks
        speaker.muted = True
        speaker.say("400 5", "bell")
        speaker.close()
    assert not speaker.speaks
    assert np.allclose(soundfile.read(tmp_path / "out.wav", dtype="float32")[0], tone("bell"), atol=1e-3)


def test_a_line_goes_before_those_rendered_ahead():
    voice = Hummer(held=True)
    with closing(Speaker(Nowhere(Clock()), voice)) as speaker:
        speaker.prepare(["100 1", "200 1", "300 1"])
        speaker.say("400 1")
        voice.free.set()
        wait_until(lambda: len(voice.rendered) == 4)
    assert voice.rendered.index("400 1") <= 1


def test_aloud_an_interruption_cuts_one_line_and_drops_the_next(virtual_audio):
    recording = virtual_audio.record()
    with closing(Loudspeaker()) as output, closing(Speaker(output, Hummer())) as speaker:
        speaker.say("400 100")
        speaker.say("600 1")
        wait_until(lambda: seconds_of(400, recording.samples) >= 0.2)
        speaker.interrupt()
        speaker.say("800 0.5")
        wait_until(lambda: not speaker.busy and seconds_of(800, recording.samples) >= 0.3)
        cut, dropped, said = (news for news in speaker.poll() if news.finished)
    assert cut.interrupted and 0 < cut.end - cut.start < 100
    assert dropped.interrupted and dropped.start == dropped.end
    assert not said.interrupted and said.start > cut.start
    assert seconds_of(600, recording.samples) == 0


def test_the_bell_does_not_wait_for_a_hung_voice(virtual_audio):
    recording, voice = virtual_audio.record(), Hummer(held=True)
    with closing(Loudspeaker()) as output, closing(Speaker(output, voice)) as speaker:
        speaker.say("400 1")
        speaker.interrupt()
        speaker.say("600 0.5", "bell")
        wait_until(lambda: seconds_of(880, recording.samples))
        assert speaker.busy and not voice.rendered
        voice.free.set()
        wait_until(lambda: seconds_of(600, recording.samples) >= 0.3)
    assert seconds_of(400, recording.samples) == 0


def test_a_slow_voice_starts_a_line_before_it_has_rendered_the_rest(virtual_audio):
    class Slow(Hummer):
        slow = True

        def render(self, text, speed):
            samples = super().render(f"{text[:3]} 0.5", speed)
            self.free.clear()
            return samples

    recording, voice = virtual_audio.record(), Slow()
    with closing(Loudspeaker()) as output, closing(Speaker(output, voice)) as speaker:
        speaker.say("400! 600!")
        wait_until(lambda: seconds_of(400, recording.samples) >= 0.3)
        [started] = speaker.poll()
        assert speaker.busy and started.end - started.start > 1
        voice.free.set()
        wait_until(lambda: not speaker.busy and seconds_of(600, recording.samples) >= 0.3)
        revised, ended = speaker.poll()
    assert (revised.text, revised.start, revised.finished) == ("400! 600!", started.start, False)
    assert ended.end == pytest.approx(revised.end) and ended.finished and not ended.interrupted


def test_nobody_waits_for_a_line_on_a_lost_loudspeaker(virtual_audio):
    with closing(Loudspeaker()) as output, closing(Speaker(output, Hummer())) as speaker:
        speaker.say("400 200")
        virtual_audio.stop()
        speaker.say("600 200")
        wait_until(lambda: not speaker.busy)
        assert [news.interrupted for news in speaker.poll() if news.finished] == [True, True]


def test_tones_are_distinct_and_do_not_click():
    def spectrum(name):
        magnitudes = np.abs(np.fft.rfft(tone(name), 2 * RATE))
        return magnitudes / np.linalg.norm(magnitudes)

    assert set(TONES) == {"found", "point", "foul", "pass", "suspect", "start", "tick", "bell", "win"}
    for one, other in itertools.combinations(["found", "point", "foul", "pass", "suspect", "bell"], 2):
        assert spectrum(one) @ spectrum(other) < 0.7, (one, other)
    for name in TONES:
        assert np.abs(tone(name)[[0, -1]]).max() < 0.001

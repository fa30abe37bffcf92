import sys
from contextlib import closing

import numpy as np
import pytest

from assistant.announcer.tones import TONES, tone
from assistant.announcer.voice import open_voice
from assistant.audio.echo import EchoCanceller
from assistant.audio.echo_delay import find_delay
from assistant.audio.loudspeaker import Loudspeaker
from assistant.audio.microphone import Microphone
from assistant.audio.samples import RATE
from tests.support.signals import decibels
from tests.support.speech import clip
from tests.support.virtual_audio import on_both_servers, wait_until

pytestmark = pytest.mark.slow

BLOCK = RATE // 50
LENGTH = 14 * RATE


@pytest.fixture(scope="module")
def line():
    with closing(open_voice("fr", pytest.fail)) as voice:
        return voice.render("Il reste trente secondes à l'équipe bleue, dépêchez-vous.")


def track(*placed):
    mix = np.zeros(LENGTH, np.float32)
    for start, samples in placed:
        mix[round(start * RATE) :][: len(samples)] += samples
    return mix


def hiss():
    return np.random.default_rng(1).normal(0, 0.001, LENGTH).astype(np.float32)


def echo_of(played, delay):
    """Through a loudspeaker that distorts a little, and a room that rings."""
    response = np.random.default_rng(0).normal(0, 0.04, 4000) * np.exp(-np.arange(4000) / 900)
    response[0] = 1
    size = 1 << 18
    rung = np.fft.irfft(np.fft.rfft(np.tanh(played), size) * np.fft.rfft(response, size))
    return np.pad(0.4 * rung, (round(delay * RATE), 0))[:LENGTH].astype(np.float32)


def cleaned(played, heard):
    canceller, blocks = EchoCanceller(), []
    for start in range(0, LENGTH, BLOCK):
        canceller.played(played[start : start + BLOCK], start / RATE)
        blocks.append(canceller.clean(heard[start : start + BLOCK]))
    return np.concatenate(blocks)


def during(start, samples):
    return slice(round(start * RATE), round(start * RATE) + len(samples))


@pytest.mark.parametrize(("delay", "library"), [(0.04, True), (0.3, True), (1.0, True), (0.3, False)])
def test_the_echo_goes_and_a_shout_over_it_stays(line, monkeypatch, delay, library):
    if not library:
        monkeypatch.setitem(sys.modules, "pywebrtc_audio", None)
    shout = clip("guesser", "vilain")
    played = track((0.5, line), (4, line), (7.5, line))
    heard = echo_of(played, delay) + track((8.5 + delay, shout)) + hiss()
    clean = cleaned(played, heard)

    echo_alone, both = during(4 + delay, line), during(8.5 + delay, shout)
    assert decibels(clean[echo_alone]) < decibels(heard[echo_alone]) - 20
    assert decibels(clean[both] - shout) < decibels(heard[both] - shout) - 10
    assert np.array_equal(clean[: RATE // 2], heard[: RATE // 2])
    assert np.array_equal(clean[-RATE:], heard[-RATE:])


def test_a_shout_over_a_faint_echo_stays_though_a_noisy_room_keeps_the_filter_from_learning(line):
    shout = clip("guesser", "vilain")
    played = track((0.5, line), (4, line), (7.5, line))
    heard = 0.15 * echo_of(played, 0.1) + track((8.6, shout)) + 5 * hiss()
    clean, echo_alone, both = cleaned(played, heard), during(4.1, line), during(8.6, shout)
    assert not np.array_equal(clean[echo_alone], heard[echo_alone])
    assert decibels(clean[both] - shout) < decibels(shout) - 15


def test_a_change_of_delay_is_followed(line):
    first, second = track((0.5, line)), track((5, line), (9, line))
    heard = echo_of(first, 0.1) + echo_of(second, 0.6) + hiss()
    last = during(9.6, line)
    assert decibels(cleaned(first + second, heard)[last]) < decibels(heard[last]) - 20


def test_with_no_echo_the_microphone_is_untouched_even_during_sounds(line):
    played = track((0, line), *((4 + number, tone(name)) for number, name in enumerate(TONES)))
    heard = track(*((start, clip("reader", "la nuit porte")) for start in range(12))) + hiss()
    assert np.array_equal(cleaned(played, heard), heard)


def test_an_echo_that_has_gone_is_forgotten(line):
    """As when a speakerphone that cancels its own takes the loudspeaker's place."""
    first, later = track((0.2, line)), track((3.6, line), (7, line), (10.4, line))
    heard = echo_of(first, 0.1) + track((11, clip("guesser", "vilain"))) + hiss()
    last = during(10.4, line)
    assert np.array_equal(cleaned(first + later, heard)[last], heard[last])


def test_the_cuts_at_the_ends_of_two_sounds_are_no_echo():
    """They stand out on a microphone with a noise gate, once a word's last sounds are all that is left."""
    word, line, longest = clip("guesser", "vilain"), clip("other", "le beau temps"), 2 * RATE
    played = np.pad(line[12_800:], (0, 3 * RATE))[: RATE // 2 + longest]
    for rest in range(400, 3000, 100):
        assert find_delay(np.pad(word[-rest:], (0, RATE))[: RATE // 2], played, None) != longest


def test_less_than_ten_milliseconds_are_held_back():
    canceller, given = EchoCanceller(), 0
    for count in range(1, 50):
        given += len(canceller.clean(np.ones(137, np.float32)))
        assert 0 <= count * 137 - given < RATE // 100


@on_both_servers
def test_a_loudspeaker_looped_into_the_microphone_is_not_heard(virtual_audio, line):
    virtual_audio.add_echo(300)
    with closing(Loudspeaker()) as loudspeaker, closing(Microphone(echo_of=loudspeaker)) as microphone:
        loudspeaker.play(np.tile(line, 30))
        heard = []

        def a_second_of_echo_is_gone():
            heard.append((microphone.read(), microphone.level))
            while microphone.backlog:
                heard.append((microphone.read(), microphone.level))
            loud = [block for block, level in heard if level > 0.2]
            last = np.concatenate(loud)[-RATE:] if loud else []
            return microphone.echo_delay and len(last) == RATE and decibels(last) < decibels(line) - 25

        wait_until(a_second_of_echo_is_gone)
        assert microphone.echo_delay > 0.15

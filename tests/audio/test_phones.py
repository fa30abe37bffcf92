"""Phones' packets, placed on the table's time line."""

import numpy as np
import pytest
import soundfile

from assistant.audio.phones import PhoneMicrophones, PhoneSound, joined
from assistant.audio.recordings import PlayersRecordings, Recordings
from assistant.audio.samples import RATE

PACKET = 0.06


class Network:
    """One phone sends `sound`, and the table's microphone hears silence. `delay` gives None for a loss."""

    def __init__(self, sound, rate=48_000, delay=lambda sent: 0.0, speed=1.0):
        self.now, self.waits, size = 0.0, [], round(PACKET * rate)
        microphones = PhoneMicrophones(lambda: self.now)
        self.stream = microphones.open("Léa", rate)
        packets, arrival, blocks, released = [], 0.0, [], 0
        for first in range(0, len(sound), size):
            sent = (first + size) / rate / speed
            if (late := delay(sent)) is not None:
                packets.append((arrival := max(arrival, sent + late), first))
        for tick in range(1, int(len(sound) / rate / speed * 50) + 25):
            self.now = tick / 50
            while packets and packets[0][0] <= self.now + 1e-9:
                first = packets.pop(0)[1]
                microphones.receive(self.stream, first, sound[first : first + size])
            table, phones = microphones.align(np.zeros(RATE // 50, np.float32))
            blocks.append((table, PhoneSound(phones)))
            released += len(table)
            self.waits.append(self.now - released / RATE)
        self.heard = joined(blocks)[1].by_player["Léa"]

    def clicks(self):
        return np.flatnonzero(np.diff(np.nan_to_num(self.heard) > 0.3, prepend=False))[::2] / RATE


def clicks(seconds, rate=48_000):
    """One each second, on the half."""
    sound = np.zeros(seconds * rate, np.float32)
    sound.reshape(seconds, rate)[:, rate // 2 : rate // 2 + rate // 500] = 0.8
    return sound


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_sound_keeps_its_time_at_any_rate_and_holds_the_table_up_by_little(rate):
    network = Network(clicks(3, rate), rate)
    assert network.clicks() == pytest.approx([0.5, 1.5, 2.5], abs=0.025)
    assert max(network.waits[:150]) < 0.12


def test_jitter_loses_nothing_and_moves_nothing():
    rng = np.random.default_rng(0)
    network = Network(clicks(8), delay=lambda _: rng.uniform(0, 0.2))
    assert network.clicks()[2:] == pytest.approx(np.arange(2, 8) + 0.5, abs=0.07)
    assert not np.isnan(network.heard[RATE : 7 * RATE]).any()


@pytest.mark.parametrize("speed", [0.99, 1.01])
def test_a_drifting_clock_is_followed(speed):
    network = Network(clicks(20, RATE), RATE, speed=speed)
    assert network.clicks()[-1] == pytest.approx(19.5 / speed, abs=0.08)


def test_a_lost_packet_is_filled_with_the_voice_before_it():
    voice = np.sin(np.arange(2 * RATE) * 2 * np.pi * 200 / RATE, dtype=np.float32) / 2
    network = Network(voice, RATE, lambda sent: None if 1.0 < sent < 1.05 else 0.0)
    gap = slice(int(0.96 * RATE), int(1.02 * RATE))
    assert network.stream.lost == pytest.approx(PACKET)
    assert np.corrcoef(network.heard[gap], voice[gap])[0, 1] > 0.95


def test_a_phone_that_falls_silent_is_missing_and_is_not_waited_for():
    network = Network(clicks(6), delay=lambda sent: None if 1 < sent < 4 else 0.0)
    assert np.isnan(network.heard[int(1.2 * RATE) : int(3.9 * RATE)]).all()
    assert max(network.waits) <= 0.36 and network.waits[150] == pytest.approx(0)
    assert network.clicks() == pytest.approx([0.5, 4.5, 5.5], abs=0.025)


def test_recordings_last_as_long_as_the_longest(tmp_path):
    soundfile.write(tmp_path / "short.wav", clicks(1), 48_000)
    soundfile.write(tmp_path / "long.flac", clicks(2, RATE), RATE)
    source = PlayersRecordings(Recordings({"Léa": tmp_path / "long.flac"}, tmp_path / "short.wav"))
    blocks = []
    while (block := source.read()) is not None:
        table, phones = source.phones.align(block)
        blocks.append((table, PhoneSound(phones)))
    source.close()
    table, phones = joined(blocks)
    assert len(table) == 2 * RATE and table[RATE // 2 + 16] > 0.5 and not table[RATE:].any()
    assert phones.by_player["Léa"][[RATE // 2 + 16, 3 * RATE // 2 + 16]].min() > 0.5

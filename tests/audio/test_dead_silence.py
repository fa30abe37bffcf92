import numpy as np
import pytest

from assistant.audio.dead_silence import DeadSilence
from assistant.audio.samples import RATE
from tests.support.speech import clip

BLOCK = RATE // 50


def hiss(seconds):
    return np.random.default_rng(0).normal(0, 3e-4, round(seconds * RATE)).astype(np.float32)


def is_fault(*sounds):
    silence, samples = DeadSilence(), np.concatenate([*sounds, np.zeros(2 * RATE, np.float32)])
    for start in range(0, len(samples) - BLOCK, BLOCK):
        silence.add(samples[start : start + BLOCK, None], RATE)
    return silence.is_fault


@pytest.mark.parametrize("hangover", [0, 0.3, 1.5])
def test_zeros_after_talk_through_a_noise_gate_are_no_fault(hangover):
    talk = [clip("reader", "jeux de mains jeux de vilain"), clip("guesser", "conseil")] * 3
    assert not is_fault(np.zeros(5 * RATE, np.float32), *talk, hiss(hangover))


def test_zeros_after_the_hiss_of_a_room_are_a_fault():
    assert is_fault(hiss(2.5), clip("guesser", "conseil"))

"""How measurements become advice."""

import numpy as np
import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.doctor.acoustics import judge_echo, judge_level
from assistant.doctor.trial import clips
from tests.support.speech import mix_lines

pytestmark = pytest.mark.slow

ENGLISH = Catalogue("en")


def talk(gain=1.0, noise=0.002):
    speech = mix_lines([(0.5, "reader", "Jeux de mains, jeux de vilain")], seconds=4, noise=0)
    return np.clip(gain * speech + hiss(noise), -1, 1)


def hiss(level):
    return np.random.default_rng(0).normal(0, level, 64_000).astype(np.float32)


@pytest.mark.parametrize(
    ("heard", "grade", "words"),
    [
        (talk(), "good", "above the room"),
        (talk(0.02, 1e-5), "warning", "faint"),
        (talk(12), "warning", "overloaded"),
        (talk(noise=0.04), "warning", "music"),
        (talk(0), "warning", "no voice stood out"),
        (talk(0, 0), "fault", "nothing at all"),
    ],
)
def test_the_level_of_a_voice(heard, grade, words):
    found = judge_level(heard, ENGLISH)
    assert (found.grade, words in found.spoken, bool(found.remedy)) == (grade, True, grade != "good")


@pytest.mark.parametrize(
    ("left", "delay", "cancelling", "grade", "words"),
    [
        (1, None, True, "good", "none reaches"),
        (0.01, 0.08, True, "good", "80 milliseconds"),
        (0.5, 0.08, True, "warning", "only take 6 decibels"),
        (0.01, 0.9, True, "warning", "cable"),
        (0.01, 0.08, False, "warning", "turned off"),
    ],
)
def test_what_is_left_of_an_echo(left, delay, cancelling, grade, words):
    found = judge_echo(np.tile(talk(), 2), np.tile(talk(left), 2), delay, cancelling, ENGLISH)
    assert (found.grade, words in found.spoken) == (grade, True)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_listed_clip_is_bundled(language):
    assert [clip.path.is_file() for clip in clips(language)] == [True] * 12

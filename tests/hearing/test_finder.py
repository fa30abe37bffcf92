"""A phrase with a pause in it, through the real recogniser."""

from functools import cache

import pytest

from assistant.audio.samples import RATE
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.rules.listening import Listening, Target
from benchmarks.simulation import rulings
from tests.support.speech import clip, mix_lines

pytestmark = pytest.mark.slow

HALVES = {"fr": ("fromage", "vilain"), "en": ("cheese", "never")}


@cache
def listener(language):
    return open_listener(HearingOptions(language, "whisper"), print)


def ruled(language, samples, listening):
    return [action.name for action in rulings(listener(language), samples, language, listening)]


def finds(language, pause, answer):
    first, second = HALVES[language]
    resumed = 1 + len(clip("other", first, language)) / RATE + pause
    samples = mix_lines([(1, "other", first), (resumed, "other", second)], language)
    return ruled(language, samples, Listening((Target("1", answer),))).count("found")


@pytest.mark.parametrize("language", HALVES)
def test_a_short_pause_does_not_spoil_an_answer_but_a_long_one_parts_two_guesses(language):
    answer = " ".join(HALVES[language])
    assert [finds(language, pause, answer) for pause in (0.7, 2.5)] == [1, 0]


@pytest.mark.parametrize("answer", ["vilain fromage", "fromage fondu", "nuage vilain"])
def test_both_halves_must_be_right_and_in_order(answer):
    assert finds("fr", 0.7, answer) == 0


@pytest.mark.parametrize(
    ("lines", "ruling"),
    [
        ([(3, "reader", "jeux de mains, jeux de vilain")], "foul"),
        ([(3, "reader", "jeux de mains, jeux de"), (5.2, "guesser", "vilain")], "found"),
    ],
)
def test_a_reader_may_draw_breath_in_an_opening(lines, ruling):
    paused = 2.4 - len(clip("reader", "après la pluie")) / RATE
    samples = mix_lines([(paused, "reader", "après la pluie"), *lines])
    target = Target("1", "vilain", opening="Après la pluie, jeux de mains, jeux de")
    assert ruled("fr", samples, Listening((target,), "Léa")) == ["opened", ruling]

"""An answer with a pause in it, through the real recogniser."""

from functools import cache

import pytest

from assistant.audio.samples import RATE
from assistant.games.listening import Listening, Target
from assistant.hearing.listener import HearingOptions, open_listener
from assistant.referee.referee import Referee
from tests.support.speech import clip, stage

HALVES = {"fr": ("fromage", "vilain"), "en": ("cheese", "never")}


@cache
def listener(language):
    return open_listener(HearingOptions(language, "whisper"), print)


def finds(language, pause, answer):
    first, second = HALVES[language]
    resumed = 1 + len(clip("other", first, language)) / RATE + pause
    samples = stage([(1, "other", first), (resumed, "other", second)], language)
    referee, listening = Referee(language), Listening((Target("1", answer),))
    listener(language).restart()
    heard = listener(language).feed(samples, referee.phrases(listening))
    return sum(action.name == "found" for one in heard for action in referee.weigh(one, listening))


@pytest.mark.parametrize("language", HALVES)
def test_a_short_pause_does_not_spoil_an_answer_but_a_long_one_parts_two_guesses(language):
    answer = " ".join(HALVES[language])
    assert [finds(language, pause, answer) for pause in (0.7, 2.5)] == [1, 0]


@pytest.mark.parametrize("answer", ["vilain fromage", "fromage fondu", "nuage vilain"])
def test_both_halves_must_be_right_and_in_order(answer):
    assert finds("fr", 0.7, answer) == 0

"""What the real model writes, once checked against the phonemes."""

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.parakeet.recogniser import ParakeetRecogniser
from assistant.hearing.parakeet.search import Search
from assistant.hearing.segmenter import Segmenter, Speech
from assistant.store import models
from tests.support.speech import mix_lines

pytestmark = [pytest.mark.slow, pytest.mark.parakeet]


@pytest.fixture(scope="module")
def recogniser():
    return ParakeetRecogniser(models.ensure("parakeet", print), "en")


def written(recogniser, speaker, text, noise=0.002):
    *_, speech = Segmenter().feed(mix_lines([(0.5, speaker, text)], "en", noise=noise))
    return " ".join(word.text for word in recogniser.recognise(speech).words)


def test_plain_words_are_written_even_where_the_model_would_rather_write_nothing(recogniser):
    assert written(recogniser, "guesser", "the worm") == "the worm"
    assert written(recogniser, "reader", "the early bird catches", noise=0.02) == "the early bird catches"


def test_noise_is_still_not_written(recogniser):
    hiss = np.random.default_rng(0).normal(0, 0.05, RATE).astype(np.float32)
    assert recogniser.recognise(Speech(hiss, 0, 0.2, 0.8)).text == ""


def test_words_that_the_model_adds_to_an_opening_are_dropped(recogniser, monkeypatch):
    likeliest, added = Search.likeliest, recogniser.model.tokens("something good")

    def finishing(*arguments):
        tokens, frames = likeliest(*arguments)
        return tokens + added, frames + [(frames[-1][1], frames[-1][1] + 1)] * len(added)

    monkeypatch.setattr(Search, "likeliest", finishing)
    assert written(recogniser, "reader", "every cloud has") == "every cloud has"

"""The trained networks on the real encoders."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.whisper.model import Vocabulary, WhisperModel
from assistant.hearing.whisper.phonemes import PHONEMES, in_context, network_for
from assistant.store import models
from tests.support.speech import clip, mix_lines

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["whisper-tiny", "whisper-base"])
def model(request):
    folder = models.ensure(request.param, print)
    return WhisperModel(folder, Vocabulary(folder, "fr"))


def track(model, samples):
    return network_for(model.silence, "fr").track(model.encode(samples))


def test_a_phoneme_knows_its_neighbours_within_its_word():
    rows = ["".join(PHONEMES["fr"][number] for number in row) for row in in_context("la ville", "fr")]
    assert rows == ["l#a", "al#", "v#i", "ivl", "li#"]


def test_a_word_is_spotted_where_it_is_said(model):
    heard = track(
        model, mix_lines([(0.2, "other", "passe-moi le sel"), (2, "guesser", "conseil")], seconds=3)
    )
    spot = heard.spot("conseil")
    assert spot.start == pytest.approx(2, abs=0.15)
    assert spot.end == pytest.approx(2 + len(clip("guesser", "conseil")) / RATE, abs=0.2)
    assert spot.fit > max(heard.spot(word).fit for word in ("fromage", "concert", "vilain")) + 0.5
    assert heard.spot("passe-moi").fit > heard.spot("passe-moi", since=1.8).fit + 2


def test_two_words_said_at_once_are_both_spotted(model):
    heard = track(model, mix_lines([(0.2, "other", "fromage"), (0.35, "guesser", "conseil")], seconds=1.4))
    said = min(heard.spot(word).fit for word in ("fromage", "conseil"))
    assert said > max(heard.spot(word).fit for word in ("vilain", "pluie", "tapis"))


def test_texts_that_cannot_be_spotted_get_the_worst_fit(model):
    heard = track(model, clip("guesser", "conseil")[: RATE // 10])
    nothing, too_long = heard.spot("?"), heard.spot("un poisson qui tire la langue")
    assert nothing.terms == {}
    assert nothing.fit == too_long.fit == heard.spot("on", since=5).fit
    assert np.isfinite(list(too_long.terms.values())).all()


def test_another_language_or_encoder_gets_no_network(model):
    assert network_for(model.silence, "en") is None
    assert network_for(replace(model.silence, states=model.silence.states[..., ::-1]), "fr") is None

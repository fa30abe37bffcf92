"""The trained networks on the real encoders."""

from types import SimpleNamespace

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.parakeet.recogniser import ParakeetRecogniser
from assistant.hearing.phonemes.spotting import PHONEMES, in_context
from assistant.hearing.whisper.recogniser import WhisperRecogniser, _network_for
from assistant.store import models
from tests.support.speech import clip, mix_lines

pytestmark = pytest.mark.slow


@pytest.fixture(
    scope="module",
    params=["whisper-tiny", "whisper-base", pytest.param("parakeet", marks=pytest.mark.parakeet)],
)
def track(request):
    folder = models.ensure(request.param, print)
    if request.param == "parakeet":
        large = ParakeetRecogniser(folder, "fr")
        return lambda samples: large.network.track(large.model.encode(samples, large.context).layers)
    small = WhisperRecogniser(folder, "fr")
    return lambda samples: small.network.track(small.model.encode(samples).frames)


def test_a_phoneme_knows_its_neighbours_within_its_word():
    rows = ["".join(PHONEMES[number] for number in row) for row in in_context("la ville", "fr")]
    assert rows == ["l#a", "al#", "v#i", "ivl", "li#"]


def test_a_word_is_spotted_where_it_is_said(track):
    heard = track(mix_lines([(0.2, "other", "passe-moi le sel"), (2, "guesser", "conseil")], seconds=3))
    spot = heard.spot("conseil")
    assert spot.start == pytest.approx(2, abs=0.15)
    assert spot.end == pytest.approx(2 + len(clip("guesser", "conseil")) / RATE, abs=0.2)
    assert spot.fit > max(heard.spot(word).fit for word in ("fromage", "concert", "vilain")) + 0.5
    assert heard.spot("passe-moi").fit > heard.spot("passe-moi", since=1.8).fit + 2


def test_two_words_said_at_once_are_both_spotted(track):
    heard = track(mix_lines([(0.2, "other", "fromage"), (0.35, "guesser", "conseil")], seconds=1.4))
    said = min(heard.spot(word).fit for word in ("fromage", "conseil"))
    assert said > max(heard.spot(word).fit for word in ("vilain", "pluie", "tapis"))


def test_texts_that_cannot_be_spotted_get_the_worst_fit(track):
    heard = track(clip("guesser", "conseil")[: RATE // 10])
    nothing, too_long = heard.spot("?"), heard.spot("un poisson qui tire la langue")
    assert nothing.terms == {}
    assert nothing.fit == too_long.fit == heard.spot("on", since=5).fit
    assert np.isfinite(list(too_long.terms.values())).all()


def test_no_text_fits_better_than_its_quick_bound(track):
    heard = track(mix_lines([(0.2, "guesser", "conseil")], seconds=1.4))
    texts = ("conseil", "seille con", "fromage")
    assert all(heard.spot(text).fit <= heard.best_possible(text) + 1e-5 for text in texts)
    assert heard.best_possible("conseil") > heard.best_possible("fromage")


def test_another_language_or_whisper_gets_no_network():
    english = WhisperRecogniser(models.ensure("whisper-tiny", print), "en")
    assert english.network is None
    assert _network_for(SimpleNamespace(signature=english.model.signature[::-1]), "fr") is None

"""The spotter on the real encoder, and the rulings that it brings forward."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.listener import HearingOptions, open_listener
from assistant.hearing.lookout import Lookout
from assistant.hearing.spotter import spotter_for
from assistant.hearing.whisper.model import Vocabulary, WhisperModel
from assistant.hearing.windows import Pace, Windower
from assistant.referee.referee import Referee
from assistant.rules.evidence import Phrase
from assistant.rules.listening import Listening, Target
from assistant.store import models
from tests.support.speech import clip, mix_lines

pytestmark = pytest.mark.slow


def model_named(name):
    folder = models.ensure(name, print)
    return WhisperModel(folder, Vocabulary(folder, "fr"))


@pytest.fixture(scope="module")
def listener():
    return open_listener(HearingOptions("fr", "whisper"), print)


def finds(listener, samples, target, block=RATE // 50):
    """How much sound had been heard at each find, in seconds."""
    referee, listening, times = Referee("fr"), Listening((target,), holder="Léa"), []
    listener.restart()
    for at in range(0, len(samples), block):
        for heard in listener.feed(samples[at : at + block], referee.phrases(listening)):
            times += [(at + block) / RATE for one in referee.weigh(heard, listening) if one.name == "found"]
    return times


def test_the_spotter_hears_a_word_under_another_and_finds_its_vowels():
    samples = mix_lines([(0.2, "other", "fromage"), (0.35, "guesser", "conseil")], seconds=1.4)
    track = spotter_for(model_named("whisper-tiny"), "fr").track(samples)
    spot = track.spot("conseil")
    assert min(spot.fit, track.spot("fromage").fit) > max(
        track.spot(word).fit for word in ("vilain", "tapis")
    )
    first, last = spot.syllables
    assert spot.start < first.at < last.at < spot.end
    assert (first.consonants, last.consonants) == (1, 1)


def test_another_encoder_language_or_file_format_gets_no_spotter(tmp_path):
    assert spotter_for(model_named("whisper-base"), "fr") is None
    tiny = model_named("whisper-tiny")
    assert spotter_for(tiny, "en") is None
    (tmp_path / "model.bin").write_bytes((7).to_bytes(4, "little"))
    tiny.folder = tmp_path
    assert spotter_for(tiny, "fr") is None


def test_a_lone_answer_is_found_once_and_often_before_its_window_closes(listener):
    early = 0
    for start, answer in product((1, 1.064), ("le beau temps", "conseil", "vilain")):
        samples = mix_lines([(start, "guesser", answer)])
        [found] = finds(listener, samples, Target("1", answer))
        [window] = Windower().feed(samples)
        assert window.speech_end - 0.15 < found < window.end + 0.03
        early += found < window.end
    assert early >= 3


def test_an_answer_does_not_wait_for_a_rival_to_stop(listener):
    answer = clip("guesser", "conseil")
    samples = mix_lines([(1, "guesser", "conseil"), (1.45, "other", "des poissons qui tirent la langue")])
    [found] = finds(listener, samples, Target("1", "conseil"))
    assert found < 1 + len(answer) / RATE + 0.4 < Windower().feed(samples)[0].end


@pytest.mark.parametrize(
    ("words", "answer"), [("vilain", "vie"), ("conseil", "concert"), ("fromage", "faux")]
)
def test_the_start_of_a_word_is_not_taken_for_an_answer(listener, words, answer):
    speaker = "other" if words == "fromage" else "guesser"
    samples = mix_lines([(1, speaker, words)])
    closes = Windower().feed(samples)[0].end
    assert all(found >= closes for found in finds(listener, samples, Target("1", answer)))


def test_an_engine_that_is_behind_still_finds_the_answer(listener):
    samples = np.pad(mix_lines([(1, "guesser", "conseil")]), (0, RATE))
    target = Target("1", "conseil")
    assert len(finds(listener, samples, target, block=2 * RATE)) == 1
    assert finds(listener, samples, replace(target, answer="fromage"), block=2 * RATE) == []


def test_an_ending_is_not_plain_after_speech_that_the_spotter_missed():
    """It may have been the reader's "oui"."""
    lookout, windower = Lookout(spotter_for(model_named("whisper-tiny"), "fr"), "fr"), Windower()
    windower.pace = Pace(glimpse=1)
    ending = [Phrase(("conseil",), follows="La nuit porte")]

    def is_plain(glimpse):
        sighting = lookout.sighting(glimpse, ending)
        return bool(sighting and sighting.plain)

    glimpse = next(filter(is_plain, windower.feed(mix_lines([(1, "guesser", "conseil")]))))
    assert not is_plain(replace(glimpse, speech_start=glimpse.speech_start - 0.3))

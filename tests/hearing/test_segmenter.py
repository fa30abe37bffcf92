from itertools import pairwise

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.segmenter import KEEN, UNHURRIED, Segmenter
from tests.support.speech import clip, mix_lines


def windows(samples, block=RATE // 10, pace=UNHURRIED):
    segmenter = Segmenter()
    segmenter.pace = pace
    fed = [segmenter.feed(samples[at : at + block]) for at in range(0, len(samples), block)]
    return [window for batch in fed for window in batch]


@pytest.mark.parametrize("gain", [1.0, 0.02])
def test_a_word_gets_one_window_that_closes_soon_after_it(gain):
    end = 1 + len(clip("guesser", "conseil")) / RATE
    [window] = windows(mix_lines([(1, "guesser", "conseil")]) * gain)
    assert window.start < 1 <= window.speech_start + 0.1
    assert end - 0.3 < window.end < end + 0.3


def test_the_size_of_the_blocks_changes_nothing():
    samples = mix_lines([(1, "guesser", "conseil"), (2.5, "other", "passe-moi le sel")])
    bounds = [[(one.speech_start, one.speech_end) for one in windows(samples, size)] for size in (97, RATE)]
    assert bounds[0] == bounds[1] != []


def test_unbroken_speech_is_covered_by_short_overlapping_windows():
    speech = np.tile(clip("guesser", "un poisson qui tire la langue sous un arbre"), 5)
    heard = windows(speech + np.roll(speech, RATE))
    assert heard[-1].speech_end > len(speech) / RATE - 2
    assert all(len(window.samples) <= 5 * RATE for window in heard)
    assert all(later.start < earlier.speech_end - 0.5 for earlier, later in pairwise(heard))


@pytest.mark.parametrize("start", [1, 1.032, 1.064])
def test_a_short_answer_is_foreseen_as_its_lull_sets_in_and_closes_as_it_would_have(start):
    samples = mix_lines([(start, "guesser", "conseil")])
    *_, foreseen, closed = windows(samples, pace=KEEN)
    [alone] = windows(samples)
    assert foreseen.foreseen and foreseen.end < closed.end
    assert (foreseen.start, foreseen.speech_end) == (closed.start, closed.speech_end)
    assert not closed.foreseen and np.array_equal(closed.samples, alone.samples)


def test_hiss_gets_no_window():
    assert windows(np.random.default_rng(0).normal(0, 0.02, 10 * RATE).astype(np.float32)) == []


def test_the_soft_end_of_a_long_sentence_is_not_taken_for_the_room():
    sentence = clip("guesser", "un poisson qui tire la langue sous un arbre")
    unbroken = np.tile(sentence, 3)[: 4 * RATE] + np.tile(sentence[::-1], 3)[: 4 * RATE]
    said = np.concatenate([np.zeros(RATE), unbroken, clip("guesser", "le beau temps") / 4])
    hiss = np.random.default_rng(0).normal(0, 3e-4, len(said) + RATE)
    heard = windows((np.pad(said, (0, RATE)) + hiss).astype(np.float32))
    assert heard[-1].speech_end > len(said) / RATE - 0.25

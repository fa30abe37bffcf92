"""The real models, on synthetic voices. This guards against regressions; it is no measure of accuracy."""

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.referee.voices import same_speaker
from assistant.rules.listening import Listening, Target
from benchmarks.simulation import at_the_table, hearings, repeated, rulings
from tests.support.speech import FACES, clip, mix_lines

pytestmark = pytest.mark.slow


LARGE = pytest.param("parakeet", marks=pytest.mark.parakeet)


@pytest.fixture(scope="module", params=["whisper", LARGE])
def listener(request):
    return open_listener(HearingOptions("fr", request.param), print)


def ruled(listener, samples, answer, language="fr", holder="", **card):
    listening = Listening((Target("1", answer, **card),), holder)
    actions = rulings(listener, np.asarray(samples, np.float32), language, listening)
    return [action.name for action in actions if action.name != "opened"]


def in_babble(samples, rng):
    """In a room, 12 dB over three people who speak backwards."""
    heard = at_the_table(np.pad(samples, RATE // 2), rng)
    talkers = [clip("reader", opening)[::-1] for opening, _ in FACES["fr"]]
    babble = sum(repeated(at_the_table(talker, rng), len(heard), rng) for talker in talkers)
    return (heard + babble / babble.std() / 4) / 20


@pytest.mark.parametrize("language", FACES)
@pytest.mark.parametrize("engine", ["whisper", "light", LARGE])
def test_accuracy_in_babble(language, engine):
    options = (
        HearingOptions(language, "whisper", "light")
        if engine == "light"
        else HearingOptions(language, engine)
    )
    listener, rng = open_listener(options, print), np.random.default_rng(1)
    endings = [ending for _, ending in FACES[language]]
    right, wrong = [], []
    for speaker in ("guesser", "other"):
        for number, ending in enumerate(endings):
            samples = in_babble(clip(speaker, ending, language), rng)
            right += ruled(listener, samples, ending, language)
            wrong += ruled(listener, samples, endings[number - 1], language)
    assert right.count("found") >= 5
    assert wrong == []


@pytest.mark.parametrize(
    ("words", "answer", "found"),
    [
        ("je crois que c'est vilain", "vilain", True),
        ("ville", "vilain", False),
        ("un poisson qui tire la langue sous un arbre", "**poissons** **tirer** **langue** **arbre**", True),
    ],
)
def test_sentences_and_sound_alikes(listener, words, answer, found):
    assert ruled(listener, mix_lines([(0.5, "guesser", words)]), answer) == ["found"] * found


def test_a_guess_short_of_a_bold_word_does_not_count(listener):
    samples = mix_lines([(0.5, "other", "des poissons qui tirent la langue")])
    assert ruled(listener, samples, "**poissons** **tirer** **langue** **arbre**") == []


@pytest.mark.parametrize(
    ("lines", "ruling"),
    [
        ([(0.5, "reader", "Jeux de mains, jeux de vilain")], ["foul"]),
        ([(0.5, "reader", "Jeux de mains, jeux de"), (1.9, "guesser", "vilain")], ["found"]),
        ([(0.5, "reader", "Jeux de mains, jeux de")], []),
    ],
)
def test_the_reader_runs_on_or_a_teammate_is_quick(listener, lines, ruling):
    assert (
        ruled(listener, mix_lines(lines), "vilain", holder="Léa", opening="Jeux de mains, jeux de") == ruling
    )


def _noises():
    rng, time = np.random.default_rng(2), np.arange(3 * RATE) / RATE
    beat = time % 0.75 < 0.45
    yield "silence", np.zeros(len(time))
    yield "hiss", rng.normal(0, 0.05, len(time))
    yield "clipping", np.sign(rng.normal(size=len(time))) * beat
    yield "music", sum(np.sin(2 * np.pi * hertz * time) for hertz in (220, 277, 330, 440)) * beat / 8
    yield "not numbers", np.full(len(time), np.nan)


@pytest.mark.parametrize(("name", "samples"), list(_noises()), ids=[name for name, _ in _noises()])
@pytest.mark.parametrize("answer", ["merci", "sous-titres"])
def test_what_is_invented_on_noise_never_scores(listener, name, samples, answer):
    assert ruled(listener, samples, answer) == []


def test_an_answer_is_heard_though_the_room_never_falls_silent(listener):
    talk = np.concatenate(
        [clip("other", "passe-moi le sel"), clip("reader", "c'est quand on n'est pas sage")]
    )
    samples = np.concatenate([talk, clip("guesser", "le beau temps"), talk, talk])
    listening = Listening((Target("1", "le beau temps"),))
    ends = [heard.end for heard, actions in hearings(listener, samples, "fr", listening) if actions]
    assert len(ends) == 1
    assert ends[0] < len(talk) / RATE + 3


def test_a_voice_is_more_like_itself_than_like_another(listener):
    def voice(speaker, words):
        heard = hearings(listener, mix_lines([(0.3, speaker, words)]), "fr", Listening())
        return [utterance.voice for utterance, _ in heard][-1]

    known = [voice("guesser", "je crois que c'est vilain")]
    assert (
        same_speaker(voice("guesser", "conseil"), known) > 0 > same_speaker(voice("reader", "vilain"), known)
    )


def test_a_machine_that_falls_behind_sheds_work_still_hears_and_recovers(listener):
    listener.restart()
    assert not listener.keep_up(0.2)
    assert listener.keep_up(3.0)
    assert ruled(listener, mix_lines([(0.5, "guesser", "le beau temps")]), "le beau temps") == ["found"]
    assert listener.keep_up(3.0)
    listener.feed(np.zeros(31 * RATE, np.float32), ())
    assert not listener.keep_up(0.1)

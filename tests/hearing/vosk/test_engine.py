"""The engine on the real library. The model is Korean; the engine only sees words and sounds."""

import shutil

import numpy as np
import pytest
import vosk

from assistant.audio.samples import RATE
from assistant.errors import ArbitreError
from assistant.hearing.engine import Query
from assistant.hearing.listener import Listener
from assistant.hearing.vosk.transcriber import VoskTranscriber
from assistant.rules.evidence import Phrase
from tests.support.korean import BUTTERFLY, DECOYS, FATHER, MOTHER, SONG, STORY, korean_model, spoken

pytestmark = pytest.mark.slow

ANSWER = Phrase((FATHER,))


@pytest.fixture(scope="module")
def loaded():
    return Listener("vosk", VoskTranscriber(korean_model(), "fr", DECOYS), "fr")


@pytest.fixture
def engine(loaded):
    loaded.restart()
    loaded.keep_up(0)
    return loaded


def room(*parts):
    """Words, and pauses in seconds, over a faint hiss."""
    sound = np.concatenate([spoken(p) if isinstance(p, str) else np.zeros(round(p * RATE)) for p in parts])
    return (sound + np.random.default_rng(0).normal(0, 0.0005, len(sound))).astype(np.float32)


def accepted(utterances):
    return [hit for utterance in utterances for hit in utterance.hits if hit.score >= 0]


def length(word):
    return len(spoken(word)) / RATE


def test_an_answer_is_found_and_placed_in_time(engine):
    utterances = engine.feed(room(2, MOTHER, 3, FATHER, 1), [ANSWER])

    assert [utterance.transcript for utterance in utterances] == [MOTHER, FATHER]
    [hit] = accepted(utterances)
    start = 5 + length(MOTHER)
    assert hit.phrase == ANSWER
    assert hit.start == pytest.approx(start, abs=0.3)
    assert hit.end == pytest.approx(start + length(FATHER), abs=0.15)


def test_wrong_guesses_land_on_decoys(engine):
    utterances = engine.feed(room(2, MOTHER, 1, STORY, 1, SONG, 1, BUTTERFLY, 1), [ANSWER])

    assert len(utterances) == 4
    assert not accepted(utterances)


def test_a_reading_with_unknown_speech_inside_a_phrase_is_a_rival_of_it():
    transcriber, text = VoskTranscriber(korean_model(), "fr", [MOTHER, FATHER]), f"{MOTHER} {FATHER}"

    def lead(*between):
        transcriber.restart()
        [heard] = transcriber.feed(room(2, MOTHER, 0.05, *between, FATHER, 1), [])
        return heard.transcription.score([Query(text)])[text].score

    assert lead("시계", 0.05) < 1 < lead()


def test_the_result_comes_within_half_a_second_of_audio(engine):
    assert accepted(engine.feed(room(2, FATHER, 0.5), [ANSWER]))


def test_speech_from_the_very_first_sample_is_heard(engine):
    assert accepted(engine.feed(room(FATHER, 1), [ANSWER]))


@pytest.mark.parametrize("size", [37, 512, 16001])
def test_the_size_of_the_blocks_changes_nothing(engine, size):
    sound = room(2, FATHER, 1)
    [whole] = accepted(engine.feed(sound, [ANSWER]))
    engine.restart()

    blocks = [sound[at : at + size] for at in range(0, len(sound), size)]
    [hit] = accepted([utterance for block in blocks for utterance in engine.feed(block, [ANSWER])])

    assert (hit.start, hit.end) == pytest.approx((whole.start, whole.end), abs=0.1)


def test_phrases_may_change_in_the_middle_of_a_word(engine):
    sound, middle = room(2, FATHER, 1), round((2 + length(FATHER) / 2) * RATE)

    utterances = engine.feed(sound[:middle], [Phrase((SONG,))]) + engine.feed(sound[middle:], [ANSWER])

    [hit] = accepted(utterances)
    assert (hit.phrase, hit.end) == (ANSWER, pytest.approx(2 + length(FATHER), abs=0.15))


def test_phrases_may_change_at_every_block(engine):
    sound = room(2, FATHER, 1)
    others = [MOTHER, STORY, SONG, BUTTERFLY]
    utterances = []
    for n, at in enumerate(range(0, len(sound), 2000)):
        utterances += engine.feed(sound[at : at + 2000], [ANSWER, Phrase((others[n % 4],))])

    assert [hit.phrase for hit in accepted(utterances)] == [ANSWER]


def test_flush_judges_at_once_and_the_stream_goes_on(engine):
    assert not engine.feed(room(2, FATHER, 0.1), [ANSWER])
    assert accepted(engine.flush([ANSWER]))
    assert engine.flush([ANSWER]) == []

    later = accepted(engine.feed(room(2, FATHER, 1), [ANSWER]))

    assert later[-1].end == pytest.approx(4.1 + 2 * length(FATHER), abs=0.15)


def test_a_flush_in_the_middle_of_a_word_does_not_lose_it(engine):
    sound, middle = room(2, FATHER, 1), round(2.25 * RATE)

    utterances = engine.feed(sound[:middle], [ANSWER]) + engine.flush([ANSWER])

    assert accepted(utterances + engine.feed(sound[middle:], [ANSWER]))


@pytest.mark.parametrize(("pause", "found"), [(0.6, True), (3, False)])
def test_a_command_may_run_over_a_short_pause(engine, pause, found):
    command = Phrase((f"{MOTHER} {FATHER}",), "command")

    assert bool(accepted(engine.feed(room(2, MOTHER, pause, FATHER, 1), [command]))) is found


def test_unbroken_talk_is_judged_as_it_goes_and_no_word_falls_in_a_cut(engine):
    talk = room(2, *[MOTHER, 0.05, FATHER, 0.05] * 8)

    utterances = engine.feed(talk, [ANSWER])

    assert len(utterances) >= 3
    assert any(utterance.unfinished for utterance in utterances)
    assert max(utterance.end - utterance.start for utterance in utterances) < 3.1
    utterances += engine.flush([ANSWER])
    assert " ".join(utterance.transcript for utterance in utterances).split().count(FATHER) == 8


def test_the_decoder_sleeps_in_a_quiet_room(engine, monkeypatch):
    engine.feed(room(4), [ANSWER])
    decoded = []
    monkeypatch.setattr(vosk.KaldiRecognizer, "AcceptWaveform", lambda _, data: decoded.append(data))

    assert engine.feed(room(20), [ANSWER]) == []
    assert not decoded


@pytest.mark.parametrize(("shedding", "decodes"), [(False, True), (True, False)])
def test_shedding_leaves_faint_sounds_undecoded(engine, monkeypatch, shedding, decodes):
    engine.transcriber.shedding = shedding
    engine.feed(room(4), [ANSWER])
    decoded = []
    monkeypatch.setattr(vosk.KaldiRecognizer, "AcceptWaveform", lambda _, data: decoded.append(data))

    engine.feed(2.5 * room(1), [ANSWER])

    assert bool(decoded) is decodes


@pytest.mark.parametrize("phrases", [[], [Phrase(())], [Phrase(("", '"\\\0[]', "zzzqqqxxx", "[unk] <eps>"))]])
def test_no_phrase_can_crash_the_library(engine, phrases):
    utterances = engine.feed(room(2, FATHER, 1), phrases)

    assert [utterance.transcript for utterance in utterances] == [FATHER]
    assert not accepted(utterances)


def test_senseless_samples_are_survived(engine):
    engine.feed(np.float32([np.nan, np.inf, -np.inf, 1e30] * 2000), [ANSWER])
    engine.feed(np.zeros(0, np.float32), [ANSWER])

    assert accepted(engine.feed(room(5, FATHER, 1), [ANSWER]))


def test_a_model_of_another_language_is_refused():
    with pytest.raises(ArbitreError, match="does not know the common words"):
        VoskTranscriber(korean_model(), "fr")


def test_a_damaged_model_is_refused(tmp_path):
    with pytest.raises(ArbitreError, match="no readable list of words"):
        VoskTranscriber(tmp_path, "fr", DECOYS)

    shutil.copytree(korean_model() / "conf", tmp_path / "conf")
    (tmp_path / "words.txt").write_text("".join(f"{word} 1\n" for word in DECOYS), encoding="utf-8")
    (tmp_path / "am").mkdir()
    (tmp_path / "am" / "final.mdl").write_bytes(b"not a model")
    with pytest.raises(ArbitreError, match="cannot be loaded"):
        VoskTranscriber(tmp_path, "fr", DECOYS)

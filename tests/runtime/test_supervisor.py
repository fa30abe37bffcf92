"""The real engine, in its worker process."""

import os
import signal
import sys
from contextlib import closing

import numpy as np
import pytest

from assistant.audio.phones import PhoneSound
from assistant.audio.samples import RATE
from assistant.errors import ArbitreError
from assistant.hearing.registry import ENGINES, HearingOptions
from assistant.rules.evidence import TABLE, YES, Phrase
from assistant.runtime import supervisor
from assistant.runtime.recognition import Hearing
from assistant.runtime.supervisor import WorkerRecognition
from tests.support import children
from tests.support.speech import mix_lines, round_the_table
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow

OPTIONS = HearingOptions("fr", engine="whisper", profile="light")
ANSWER = (Phrase(("conseil",)),)


def feed(recognition, samples):
    """Block by block, as a microphone would."""
    for block in np.array_split(samples, len(samples) // (RATE // 10)):
        recognition.hear(block, ANSWER)
        wait_until(lambda: not recognition._jobs)


def starts_heard(recognition):
    heard = [one for one in recognition.collect() if not one.unfinished]
    return [hit.start for one in heard for hit in one.hits if hit.score >= YES]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_an_engine_that_crashes_or_hangs_in_mid_word_loses_nothing_and_repeats_nothing():
    samples = mix_lines([(start, "guesser", "conseil") for start in (0.5, 3, 5.5)], seconds=6.5)
    first, *others = np.split(samples, [round(3.3 * RATE), round(5.8 * RATE)])
    with closing(WorkerRecognition(OPTIONS, print, patience=120)) as recognition:
        recognition.start(awaited=True)
        wait_until(recognition.started, timeout=600)
        feed(recognition, first)
        for fault, rest in zip((signal.SIGSEGV, signal.SIGSTOP), others, strict=True):
            failed, recognition.patience = recognition.process, 0.1
            os.kill(failed.pid, fault)
            recognition.hear(rest[:100], ANSWER)
            wait_until(lambda was=failed: recognition.process is not was)
            recognition.patience = 120
            feed(recognition, rest[100:])
        recognition.flush(ANSWER)
        wait_until(lambda: recognition.settled)
        assert starts_heard(recognition) == pytest.approx([0.5, 3, 5.5], abs=0.4)
        assert recognition.dropped == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_an_answer_spoken_while_the_engine_is_stalled_is_heard_late():
    with closing(WorkerRecognition(OPTIONS, print, patience=600)) as recognition:
        recognition.start(awaited=True)
        wait_until(recognition.started, timeout=600)
        os.kill(recognition.process.pid, signal.SIGSTOP)
        for block in np.split(mix_lines([(0.5, "guesser", "conseil")], seconds=12), 120):
            recognition.hear(block, ANSWER)
        recognition.flush(ANSWER)
        os.kill(recognition.process.pid, signal.SIGCONT)
        wait_until(lambda: recognition.settled)
        assert any(hit.score >= YES for utterance in recognition.collect() for hit in utterance.hits)
        assert recognition.dropped == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_an_answer_heard_late_is_named_though_the_referee_spoke_during_the_stall():
    heard = round_the_table([(2.5, "guesser", "conseil")], ["reader", "guesser"], seconds=4.5)
    table = heard.pop(TABLE)
    with closing(WorkerRecognition(OPTIONS, print, patience=600)) as recognition:
        recognition.start(awaited=True)
        wait_until(recognition.started, timeout=600)
        os.kill(recognition.process.pid, signal.SIGSTOP)
        for at in range(0, len(table), RATE // 10):
            block = slice(at, at + RATE // 10)
            recognition.hear(table[block], ANSWER, PhoneSound(heard, loudspeaker=at < 1.5 * RATE)[block])
        recognition.flush(ANSWER)
        os.kill(recognition.process.pid, signal.SIGCONT)
        wait_until(lambda: recognition.settled)
        assert {one.microphone for one in recognition.collect() if one.hits} == {"guesser"}


def test_an_engine_that_keeps_dying_is_given_up_without_holding_up_the_recap(monkeypatch, arbitre_home):
    monkeypatch.setattr(supervisor, "listen", children.fail_at_the_first_job)
    notices = []
    with closing(WorkerRecognition(OPTIONS, notices.append)) as recognition:
        recognition.start(awaited=True)
        wait_until(recognition.started)
        wait_until(lambda: recognition.flush(ANSWER) or recognition.state == Hearing.OFF, timeout=120)
        assert recognition.settled
    assert "ZeroDivisionError" in notices[0]
    assert "1 / 0" in (arbitre_home / "last-fault.txt").read_text()


def test_an_engine_that_dies_as_it_starts_is_an_error_with_a_remedy(monkeypatch):
    monkeypatch.setattr(supervisor, "listen", children.crash)
    with (
        closing(WorkerRecognition(OPTIONS, print)) as recognition,
        pytest.raises(ArbitreError, match="arbitre doctor"),
    ):
        recognition.start(awaited=True)
        wait_until(recognition.started)


@pytest.mark.parametrize("successor", ["Whisper", pytest.param("Parakeet", marks=pytest.mark.parakeet)])
def test_a_change_of_engine_in_mid_word_loses_nothing_and_repeats_nothing(successor):
    [engine] = [one for one in ENGINES if one.title == successor]
    samples = mix_lines([(0.5, "guesser", "conseil"), (3, "guesser", "conseil")], seconds=5)
    cut = round(3.3 * RATE)
    with closing(WorkerRecognition(OPTIONS, pytest.fail, patience=120)) as recognition:
        recognition.start(awaited=True)
        wait_until(recognition.started, timeout=600)
        first, recognition.may_switch = recognition.engine, False
        recognition.switch_to(engine)
        wait_until(lambda: recognition._next.process.has_news, timeout=600)
        feed(recognition, samples[:cut])
        assert recognition.engine == first
        recognition.may_switch = True
        feed(recognition, samples[cut:])
        recognition.flush(ANSWER)
        wait_until(lambda: recognition.settled)
        assert recognition.engine == engine
        assert starts_heard(recognition) == pytest.approx([0.5, 3], abs=0.4)


@pytest.mark.parametrize(("engine", "gives_way"), [("auto", True), ("whisper", False)])
def test_an_engine_that_is_always_late_gives_way_unless_it_was_asked_for(monkeypatch, engine, gives_way):
    monkeypatch.setattr(supervisor, "listen", children.hear_nothing)
    monkeypatch.setattr(supervisor, "_LATE_SECONDS", 0)
    monkeypatch.setattr(supervisor, "_LATE_IN_ALL", 0)
    with closing(WorkerRecognition(HearingOptions("fr", engine), print)) as recognition:
        recognition.start(awaited=True)
        wait_until(recognition.started)
        recognition.may_switch = False
        feed(recognition, np.zeros(RATE, np.float32))
        assert bool(recognition._next or recognition.engine.light) == gives_way
        if gives_way:
            wait_until(lambda: recognition.flush(ANSWER) or recognition.engine.title == "Whisper light")

"""The worker's loop, on the real engine."""

import subprocess
import sys

import pytest

from assistant.audio.samples import RATE
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.rules.evidence import YES, Phrase
from assistant.runtime.worker import Job, _serve
from tests.support.speech import mix_lines

pytestmark = pytest.mark.slow


def test_an_answer_is_told_before_the_rest_of_a_backlog_is_heard():
    samples = mix_lines([(0.5, "guesser", "conseil"), (3, "other", "fromage")])
    jobs, replies = iter([Job(10 * RATE, samples, (Phrase(("conseil",)),))]), []
    with pytest.raises(StopIteration):
        _serve(open_listener(HearingOptions("fr", "whisper", "light"), print), jobs.__next__, replies.append)
    [(reply, hit)] = [
        (reply, hit) for reply in replies for one in reply.utterances for hit in one.hits if hit.score >= YES
    ]
    assert reply.early
    assert hit.start == pytest.approx(10.5, abs=0.3)
    assert [reply.early for reply in replies].index(False) == len(replies) - 1


def test_the_hosts_own_process_loads_no_engines_library():
    script = (
        "import sys, assistant.cli.hosting; print(*{'onnx', 'onnxruntime', 'ctranslate2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == []

import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from assistant.child_process import ChildError, ChildProcess
from assistant.errors import ArbitreError
from tests.support import children

pytestmark = pytest.mark.slow


def test_messages_come_back_whole_whatever_the_child_prints():
    with closing(ChildProcess("It", children.echo)) as child:
        for message in (None, b"", bytes(1_000_000), {"é": 1}):
            child.send(message)
            assert child.receive(60) == message


@pytest.mark.parametrize(
    ("function", "seconds", "cause"),
    [
        (children.crash, 60, r"It stopped \(Killed"),
        (children.hang, 0.1, "It gave no answer"),
        (children.fail, 60, r"It failed \(ZeroDivisionError"),
        (children.refuse, 60, "No model. Fetch it."),
    ],
)
def test_each_way_of_failing_is_told(function, seconds, cause):
    with closing(ChildProcess("It", function)) as child, pytest.raises(ArbitreError, match=cause) as caught:
        child.receive(seconds)
    assert ("1 / 0" in getattr(caught.value, "trace", "")) == (function is children.fail)


def test_sending_to_a_frozen_child_does_not_block():
    with closing(ChildProcess("It", children.echo)) as child:
        os.kill(child.pid, signal.SIGSTOP)
        child.send(bytes(10_000_000))
        with pytest.raises(ChildError):
            child.receive(0.1)


def test_a_busy_child_ends_when_its_parent_is_killed():
    parent = (
        "from assistant.child_process import ChildProcess; from tests.support import children;"
        "ChildProcess('It', children.hang); ChildProcess('It', children.echo).send(1);"
        "import sys; sys.stdin.read(1); children.crash(None)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", parent], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as it:
        assert b"Native code" in it.stderr.readline()
        # The children share this pipe, which ends only when both have.
        it.communicate(b"x", timeout=60)
    assert it.returncode == -signal.SIGKILL

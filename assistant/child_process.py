"""Runs a function in a process of its own, so that its crashes and hangs stay there.

The two sides exchange pickles. The child ends when its parent does, however that happens.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from assistant.errors import ArbitreError
from assistant.languages.messages import host_language, say, set_host_language

# -P keeps the current folder, which may hold anything, out of the child's imports.
_COMMAND = (sys.executable, "-P", "-c", "from assistant.child_process import _main; _main()")


class ChildError(ArbitreError):
    """The child crashed, hung, or raised what nobody foresaw. `trace` is its traceback, if it left one."""

    trace = ""


class Parent:
    """The child's end of the exchange."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._outgoing = outgoing
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._read, args=[incoming], daemon=True).start()

    def receive(self) -> Any:
        return pickle.loads(self._inbox.get())

    def send(self, message: object) -> None:
        _write(pickle.dumps(message), self._outgoing)

    def _read(self, incoming: IO[bytes]) -> None:
        _read_all(incoming, self._inbox)
        os._exit(1)


class ChildProcess:
    """Starts `function(parent, *arguments)` at once. What it returns is its last message.

    `title` names it in errors. A `quiet` child prints nothing, and a `background` one gets only the
    processor time that nothing else wants.
    """

    def __init__(
        self,
        title: str,
        function: Callable[..., object],
        *arguments: object,
        quiet: bool = False,
        background: bool = False,
    ) -> None:
        self._title = title
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        try:
            self._process = subprocess.Popen(
                (*_COMMAND, function.__module__),  # The last only names it in a list of processes.
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet else None,
                process_group=0,  # Ctrl-C is for the parent.
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if background else 0,
            )
        except OSError as error:
            raise ChildError(*say.fault("process.not_started", title=title, reason=error)) from error
        self.pid = self._process.pid
        self.send((title, background, host_language()))
        self.send((function, arguments))
        threading.Thread(target=self._write, name=title, daemon=True).start()
        threading.Thread(target=self._read, name=title, daemon=True).start()

    @property
    def has_news(self) -> bool:
        """Whether `receive` would return, or raise, at once."""
        return not self._inbox.empty()

    def send(self, message: object) -> None:
        """Never waits, and never fails: `receive` tells of a child that has gone."""
        self._outbox.put(pickle.dumps(message))

    def receive(self, seconds: float | None = None) -> Any:
        """The child's next message. Raises its ArbitreError, or a ChildError. One that is late is killed."""
        try:
            data = self._inbox.get(timeout=seconds)
        except Empty:
            self.close()
            raise ChildError(*say.fault("process.late", title=self._title, seconds=seconds)) from None
        if not data:
            self._inbox.put(data)
            raise ChildError(
                *say.fault("process.stopped", title=self._title, how=_ending(self._process.wait()))
            )
        message = pickle.loads(data)
        if isinstance(message, ArbitreError):
            raise message
        return message

    def close(self) -> None:
        """Any thread may call it, and a `receive` that is waiting then raises."""
        self._process.kill()
        self._process.wait()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while data := self._outbox.get():
                _write(data, pipe)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            _read_all(pipe, self._inbox)
        self._outbox.put(b"")
        self._inbox.put(b"")


def _write(data: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(data, pipe)
    pipe.flush()


def _read_all(pipe: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Messages stay pickled, so that what they import is imported by the thread that receives them."""
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(pipe))


def _ending(status: int) -> str:
    return (signal.strsignal(-status) if status < 0 else None) or say("process.status", status=status)


def _main() -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # It may print, though it is not in the foreground.
    # Native code may print or read, so the messages move to descriptors of their own.
    parent = Parent(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    title, background, language = parent.receive()
    set_host_language(language)
    if background and sys.platform != "win32":
        os.nice(19)
    try:
        function, arguments = parent.receive()
        outcome = function(parent, *arguments)
    except ArbitreError as error:
        outcome = error
    except Exception as error:
        outcome = ChildError(*say.fault("process.failed", title=title, reason=f"{error!r:.300}"))
        outcome.trace = traceback.format_exc()
    with suppress(OSError):
        parent.send(outcome)
    os._exit(0)

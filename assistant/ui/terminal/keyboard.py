"""Read single keys from a terminal, or lines from whatever else is on standard input."""

import codecs
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENTER, BACKSPACE, ESCAPE, TAB, SPACE = "enter", "backspace", "escape", "tab", "space"
BACK, FORWARD = "back", "forward"

_LONGEST_LINE = 4096
_NAMES = {
    "\r": ENTER,
    "\n": ENTER,
    "\x7f": BACKSPACE,
    "\b": BACKSPACE,
    "\x1b": ESCAPE,
    "\t": TAB,
    " ": SPACE,
    # What a presentation clicker sends.
    "\x1b[5~": BACK,
    "\x1b[D": BACK,
    "\x1b[6~": FORWARD,
    "\x1b[C": FORWARD,
}
_KEY = re.compile(r"\x1b(?:\[[0-9;]*[~A-Za-z]|O[A-Z])|.", re.DOTALL)
_POLL_SECONDS = 0.1


def keys_in(text: str) -> list[str]:
    """Printable characters as themselves, known keys by name. Other control sequences are dropped."""
    return [_NAMES.get(key, key) for key in _KEY.findall(text) if key in _NAMES or key.isprintable()]


@contextmanager
def reading_keys(on_key: Callable[[str], None]) -> Iterator[None]:
    """Call `on_key` from another thread for each key, unechoed. The terminal is restored on leaving."""
    done = threading.Event()

    def read() -> None:
        for text in _typed(done):
            for key in keys_in(text):
                on_key(key)

    thread = threading.Thread(target=read, name="keyboard", daemon=True)
    with _unbuffered():
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def read_lines(on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
    """Call `on_line` from another thread for each line of standard input, then `on_end`."""

    def read() -> None:
        # Unbuffered: a thread left waiting inside sys.stdin's buffer can abort the interpreter at exit.
        try:
            with open(0, "rb", buffering=0, closefd=False) as stream:
                while line := stream.readline(_LONGEST_LINE):
                    on_line(line.decode(errors="replace").rstrip("\r\n"))
                    while len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
                        line = stream.readline(_LONGEST_LINE)  # The rest of a longer line is dropped.
        except OSError:
            pass  # A closed standard input has simply ended.
        on_end()

    threading.Thread(target=read, name="keyboard", daemon=True).start()


if sys.platform == "win32":
    import msvcrt

    _WINDOWS_KEYS = {"I": "\x1b[5~", "K": "\x1b[D", "Q": "\x1b[6~", "M": "\x1b[C"}

    @contextmanager
    def _unbuffered() -> Iterator[None]:
        yield

    def _typed(done: threading.Event) -> Iterator[str]:
        while not done.wait(_POLL_SECONDS / 5):
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                special = key in "\0\xe0" and msvcrt.kbhit()
                yield _WINDOWS_KEYS.get(msvcrt.getwch(), "") if special else key

else:
    import select
    import termios
    import tty
    from contextlib import suppress

    @contextmanager
    def _unbuffered() -> Iterator[None]:
        before = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield
        finally:
            with suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(0, termios.TCSADRAIN, before)

    def _typed(done: threading.Event) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        with suppress(OSError):
            while not done.is_set():
                if select.select([0], [], [], _POLL_SECONDS)[0]:
                    if not (data := os.read(0, 1024)):
                        return
                    yield decoder.decode(data)


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))

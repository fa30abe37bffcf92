"""Keys from Linux's input devices, which need no terminal and may be plugged in at any time.

Only the keys of a keypad or a clicker are passed on: any other key of a full keyboard is dropped.
"""

import os
import selectors
import struct
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path

DEVICES = Path("/dev/input")


class Key(StrEnum):
    """Beside the digits."""

    ENTER = "enter"
    ERASE = "erase"
    PLUS = "+"
    MINUS = "-"
    STAR = "*"
    MENU = "menu"
    PAUSE = "pause"
    FORWARD = "forward"
    BACK = "back"
    LOUDER = "louder"
    QUIETER = "quieter"


# `struct input_event`, and the codes of linux/input-event-codes.h.
EVENT = struct.Struct("llHHi")
_KEY_EVENT, _PRESSED = 1, 1
_CODES: dict[str, tuple[int, ...]] = {
    Key.ENTER: (28, 96),
    Key.ERASE: (14,),
    Key.PLUS: (78,),
    Key.MINUS: (74,),
    Key.STAR: (55,),
    # The keypad's slash. A clicker's "play" button sends F5 and Esc in turn.
    Key.MENU: (98, 63, 1),
    # The keypad's full stop. A clicker's "blank" button sends a full stop or a B.
    Key.PAUSE: (83, 52, 48),
    # Page down or up, and the arrows.
    Key.FORWARD: (109, 106, 108),
    Key.BACK: (104, 105, 103),
    Key.LOUDER: (115,),
    Key.QUIETER: (114,),
    **{
        digit: (row, pad)
        for digit, row, pad in zip(
            "1234567890", range(2, 12), (79, 80, 81, 75, 76, 77, 71, 72, 73, 82), strict=True
        )
    },
}
_KEYS = {code: key for key, codes in _CODES.items() for code in codes}
_SCAN_SECONDS = 1.0


@contextmanager
def reading_keypads(pressed: Callable[[str], None]) -> Iterator[None]:
    """Calls `pressed` from another thread. Where there are no such devices, it does nothing."""
    stopping = threading.Event()
    thread = threading.Thread(target=_watch, args=(pressed, stopping), name="keypad", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _watch(pressed: Callable[[str], None], stopping: threading.Event) -> None:
    opened: dict[Path, int] = {}
    scanned_at = -_SCAN_SECONDS
    with selectors.DefaultSelector() as selector:
        while not stopping.is_set():
            if time.monotonic() - scanned_at >= _SCAN_SECONDS:
                scanned_at = time.monotonic()
                for path in set(DEVICES.glob("event*")).difference(opened):
                    # A new device is given to the group "input" a moment after it appears.
                    with suppress(OSError):
                        opened[path] = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
                        selector.register(opened[path], selectors.EVENT_READ, path)
            if not opened:
                stopping.wait(_SCAN_SECONDS)
                continue
            for device, _ in selector.select(_SCAN_SECONDS / 2):
                if not _read(device.fd, pressed):
                    selector.unregister(device.fd)
                    os.close(opened.pop(device.data))
    for descriptor in opened.values():
        os.close(descriptor)


def _read(descriptor: int, pressed: Callable[[str], None]) -> bool:
    """Returns False once the device is unplugged."""
    try:
        events = os.read(descriptor, 64 * EVENT.size)
    except BlockingIOError:
        return True
    except OSError:
        return False
    for *_, kind, code, value in EVENT.iter_unpack(events[: len(events) - len(events) % EVENT.size]):
        if (kind, value) == (_KEY_EVENT, _PRESSED) and code in _KEYS:
            pressed(_KEYS[code])
    return bool(events)

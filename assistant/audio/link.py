"""Keeps a stream open: notices when its device or the sound server goes, and reopens it on their return."""

import contextlib
import threading
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from assistant.audio import portaudio
from assistant.audio.portaudio import Exchange, Stream
from assistant.audio.routes import Route
from assistant.audio.server import ServerHung, SoundServer
from assistant.audio.trouble import DeviceError, Trouble

_WATCH_SECONDS = 0.2
_STALL_SECONDS = 1.5
_SECOND_LOOK_SECONDS = 0.3
_WAKING_SECONDS = 4.0  # A suspended or wireless device takes a while to give its first block.
_RETRY_SECONDS = 0.3
_PROBE_SECONDS = 3.0


class Link:
    """`on_break` is called whenever the stream ends, once `exchange` no longer is."""

    def __init__(self, route: Route, exchange: Exchange, on_break: Callable[[], None]) -> None:
        self.latency = 0.0
        self._route = route
        self._exchange = exchange
        self._on_break = on_break
        self._server: SoundServer | None = None
        self._stream: Stream | None = None
        self._wanted = False
        self._lost: Trouble | None = None
        self._deadline = self._seen_late = self._next_probe = 0.0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, name=f"sound {route.direction}", daemon=True)

    def start(self, *, wait: bool) -> None:
        """Without `wait`, a device that is not there now is an error."""
        try:
            self._open()
        except DeviceError as error:
            if not wait or error.trouble is Trouble.NO_PORTAUDIO:
                self._disconnect()
                raise
            self._lost = error.trouble
        self._thread.start()

    @property
    def trouble(self) -> Trouble | None:
        if self._lost is None and self._wanted and self._stalled():
            # The watcher may be stuck in a call to a frozen server.
            return Trouble.SERVER_DOWN if self._route.through_server else Trouble.UNPLUGGED
        return self._lost

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=3)

    def _open(self) -> None:
        if self._server is None:
            try:
                self._server = SoundServer()
            except DeviceError as error:
                if self._route.through_server or isinstance(error, ServerHung):
                    raise
        self._deadline = time.monotonic() + _WAKING_SECONDS
        self._wanted = True
        try:
            self._stream = self._route.open(self._server, self._pass_on)
        finally:
            self._wanted = self._stream is not None
        self.latency = self._stream.latency

    def _pass_on(self, frames: NDArray[np.float32], rate: int, overflowed: bool) -> None:
        if self._wanted:
            self._deadline = time.monotonic() + _STALL_SECONDS
            self._lost = None
            self._exchange(frames, rate, overflowed)
        elif self._route.direction == "output":
            frames.fill(0)

    def _watch(self) -> None:
        while not self._closing.is_set():
            try:
                if self._stream:
                    self._check(self._stream)
                elif not self._closing.wait(_RETRY_SECONDS):
                    self._reopen()
            except DeviceError as error:
                self._break(self._diagnose(error.trouble))
        self._break(None)
        self._disconnect()

    def _check(self, stream: Stream) -> None:
        if self._server is None or not self._route.through_server:
            self._closing.wait(_WATCH_SECONDS)
        elif self._server.wait_for_change(_WATCH_SECONDS):
            self._route.check(self._server)
        active = stream.active
        if stream.closed:  # By a rescan, for another device's sake.
            self._break(None)
            self._open()
        elif not active or self._stalled():
            self._break(self._diagnose(Trouble.UNPLUGGED))

    def _stalled(self) -> bool:
        """It takes two looks: if the whole process was held up, the stream has had no chance to run yet."""
        now = time.monotonic()
        if self._seen_late <= self._deadline:
            self._seen_late = now
        return self._deadline < self._seen_late < now - _SECOND_LOOK_SECONDS

    def _reopen(self) -> None:
        if self._route.through_server or self._server:
            self._open()
        elif time.monotonic() > self._next_probe:
            self._next_probe = time.monotonic() + _PROBE_SECONDS
            with contextlib.suppress(DeviceError):
                self._open()
                return
            # A scan cuts every other stream.
            if portaudio.has_appeared(self._route.direction, self._route.wanted):
                self._next_probe += _PROBE_SECONDS
                portaudio.rescan()
                self._open()

    def _diagnose(self, trouble: Trouble) -> Trouble:
        # A frozen server never answers, and the stall must still be reported meanwhile.
        self._lost, self._wanted = self.trouble, False
        try:
            if self._server:
                self._server.default(self._route.direction)
        except DeviceError:
            self._disconnect()
            return Trouble.SERVER_DOWN
        return Trouble.UNPLUGGED if trouble is Trouble.NO_DEVICE and self._route.name else trouble

    def _break(self, trouble: Trouble | None) -> None:
        self._wanted = False
        self._lost = trouble
        self._on_break()
        if stream := self._stream:
            self._stream = None
            stream.close()

    def _disconnect(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

"""A stream to or from the sound server, through its own client library.

PortAudio would reach the server through an ALSA plug-in. That cannot forbid moving a secret to the
loudspeaker when the earpiece goes, and PipeWire's leaves PortAudio spinning for ever once the server dies.
"""

import ctypes
import functools
import threading
import time
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_void_p

import numpy as np

from assistant.audio.portaudio import Direction, Exchange
from assistant.audio.samples import RATE
from assistant.audio.server import CONNECT_SECONDS
from assistant.audio.sources import BLOCK_SECONDS
from assistant.audio.trouble import DeviceError, Trouble
from assistant.languages.messages import say

# From libpulse's def.h and sample.h.
_NO_AUTOSPAWN = 0x1
_DONT_MOVE, _ADJUST_LATENCY, _EARLY_REQUESTS = 0x200, 0x2000, 0x4000
_CONTEXT_READY, _STREAM_READY = 4, 2
_FLOAT32_LE = 5
_SERVER_CHOOSES = 0xFFFF_FFFF
# The server's own conversion dulls consonants, and lets two opposed channels cancel each other.
_FORMATS = {"input": (48_000, 2), "output": (RATE, 1)}
_BLOCKS_AHEAD = 3
_SIGNATURES = {
    "pa_mainloop_new": (c_void_p, []),
    "pa_mainloop_get_api": (c_void_p, [c_void_p]),
    "pa_mainloop_prepare": (c_int, [c_void_p, c_int]),
    "pa_mainloop_dispatch": (c_int, [c_void_p]),
    "pa_mainloop_free": (None, [c_void_p]),
    "pa_context_new": (c_void_p, [c_void_p, c_char_p]),
    "pa_context_connect": (c_int, [c_void_p, c_char_p, c_int, c_void_p]),
    "pa_context_get_state": (c_int, [c_void_p]),
    "pa_context_disconnect": (None, [c_void_p]),
    "pa_context_unref": (None, [c_void_p]),
    "pa_stream_new": (c_void_p, [c_void_p, c_char_p, c_void_p, c_void_p]),
    "pa_stream_connect_playback": (c_int, [c_void_p, c_char_p, c_void_p, c_int, c_void_p, c_void_p]),
    "pa_stream_connect_record": (c_int, [c_void_p, c_char_p, c_void_p, c_int]),
    "pa_stream_peek": (c_int, [c_void_p, c_void_p, c_void_p]),
    "pa_stream_drop": (c_int, [c_void_p]),
    "pa_stream_get_state": (c_int, [c_void_p]),
    "pa_stream_writable_size": (c_size_t, [c_void_p]),
    "pa_stream_write": (c_int, [c_void_p, c_char_p, c_size_t, c_void_p, c_int64, c_int]),
    "pa_stream_unref": (None, [c_void_p]),
}


class _SampleSpec(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", ctypes.c_uint32), ("channels", ctypes.c_uint8))


@functools.cache
def _libpulse() -> ctypes.CDLL:
    """Only the poll waits. The other calls keep Python's lock, which is slow to win back."""
    library = ctypes.PyDLL("libpulse.so.0")
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


@functools.cache
def _poll() -> Callable[[c_void_p], int]:
    return ctypes.CDLL("libpulse.so.0").pa_mainloop_poll


class ServerStream:
    """With no `device`, it follows the server's default. A `pinned` stream ends rather than be moved."""

    latency = (_BLOCKS_AHEAD + 1) * BLOCK_SECONDS

    def __init__(self, direction: Direction, device: str | None, exchange: Exchange, pinned: bool) -> None:
        self.closed = False
        self._exchange = exchange
        self._records = direction == "input"
        self._rate, channels = _FORMATS[direction]
        self._block = np.zeros((round(BLOCK_SECONDS * self._rate), channels), "<f4")
        self._unread = bytearray()
        self._pa = _libpulse()
        self._loop = self._pa.pa_mainloop_new()
        self._context = self._pa.pa_context_new(self._pa.pa_mainloop_get_api(self._loop), b"arbitre")
        self._stream = None
        if not self._connect(device.encode() if device else None, _DONT_MOVE * pinned):
            self._free()
            raise DeviceError(
                Trouble.NO_DEVICE,
                *say.fault("audio.server_refuses", device=device or say("audio.default_device")),
            )
        self._thread = threading.Thread(target=self._run, name=f"sound stream {direction}", daemon=True)
        self._thread.start()

    @property
    def active(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self.closed = True
        self._thread.join()

    def _connect(self, device: bytes | None, flags: int) -> bool:
        pa, deadline = self._pa, time.monotonic() + CONNECT_SECONDS
        if pa.pa_context_connect(self._context, None, _NO_AUTOSPAWN, None) < 0:
            return False
        while pa.pa_context_get_state(self._context) < _CONTEXT_READY and time.monotonic() < deadline:
            self._iterate()
        if pa.pa_context_get_state(self._context) != _CONTEXT_READY:
            return False
        spec, size = _SampleSpec(_FLOAT32_LE, self._rate, self._block.shape[1]), self._block.nbytes
        self._stream = stream = pa.pa_stream_new(self._context, b"Arbitre", ctypes.byref(spec), None)
        # In bytes: the longest and the usual queue, what starts playback, a request, and a recorded piece.
        buffer = (ctypes.c_uint32 * 5)(_SERVER_CHOOSES, _BLOCKS_AHEAD * size, _SERVER_CHOOSES, size, size)
        if self._records:
            refused = pa.pa_stream_connect_record(stream, device, buffer, flags | _ADJUST_LATENCY)
        else:
            refused = pa.pa_stream_connect_playback(
                stream, device, buffer, flags | _EARLY_REQUESTS, None, None
            )
        if refused:
            return False
        while pa.pa_stream_get_state(self._stream) < _STREAM_READY and time.monotonic() < deadline:
            self._iterate()
        return self._ready()

    def _run(self) -> None:
        try:
            while not self.closed and self._ready():
                self._record() if self._records else self._play()
                self._iterate()
        finally:
            self._free()

    def _play(self) -> None:
        block = self._block
        for _ in range(-(-self._pa.pa_stream_writable_size(self._stream) // block.nbytes)):
            self._exchange(block, self._rate, False)
            self._pa.pa_stream_write(self._stream, block.tobytes(), block.nbytes, None, 0, 0)

    def _record(self) -> None:
        data, length, size = c_void_p(), c_size_t(), self._block.nbytes
        while self._pa.pa_stream_peek(self._stream, ctypes.byref(data), ctypes.byref(length)) == 0 and length:
            self._unread += ctypes.string_at(data, length.value) if data else bytes(length.value)
            self._pa.pa_stream_drop(self._stream)
        while len(self._unread) >= size:
            self._exchange(
                np.frombuffer(self._unread[:size], "<f4").reshape(self._block.shape), self._rate, False
            )
            del self._unread[:size]

    def _ready(self) -> bool:
        return bool(self._pa.pa_stream_get_state(self._stream) == _STREAM_READY)

    def _iterate(self) -> None:
        self._pa.pa_mainloop_prepare(self._loop, 100_000)  # Microseconds.
        _poll()(c_void_p(self._loop))
        self._pa.pa_mainloop_dispatch(self._loop)

    def _free(self) -> None:
        self._pa.pa_context_disconnect(self._context)
        if self._stream:
            self._pa.pa_stream_unref(self._stream)
        self._pa.pa_context_unref(self._context)
        self._pa.pa_mainloop_free(self._loop)

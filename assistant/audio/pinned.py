"""A playback stream that the sound server may not move.

When a sink goes, the server sends its streams to the loudspeaker before anyone can object. Only a flag
given on connecting forbids it, and neither PortAudio nor the ALSA plug-in can pass that flag.
"""

import ctypes
import functools
import threading
import time
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_void_p

import numpy as np

from assistant.audio.portaudio import Exchange
from assistant.audio.samples import RATE
from assistant.audio.server import CONNECT_SECONDS
from assistant.audio.sources import BLOCK_SECONDS
from assistant.audio.trouble import DeviceError, Trouble

# From libpulse's def.h and sample.h.
_NO_AUTOSPAWN = 0x1
_DONT_MOVE, _ADJUST_LATENCY = 0x200, 0x2000
_CONTEXT_READY, _STREAM_READY = 4, 2
_FLOAT32_LE = 5
_SERVER_CHOOSES = 0xFFFF_FFFF
_SIGNATURES = {
    "pa_mainloop_new": (c_void_p, []),
    "pa_mainloop_get_api": (c_void_p, [c_void_p]),
    "pa_mainloop_prepare": (c_int, [c_void_p, c_int]),
    "pa_mainloop_poll": (c_int, [c_void_p]),
    "pa_mainloop_dispatch": (c_int, [c_void_p]),
    "pa_mainloop_free": (None, [c_void_p]),
    "pa_context_new": (c_void_p, [c_void_p, c_char_p]),
    "pa_context_connect": (c_int, [c_void_p, c_char_p, c_int, c_void_p]),
    "pa_context_get_state": (c_int, [c_void_p]),
    "pa_context_disconnect": (None, [c_void_p]),
    "pa_context_unref": (None, [c_void_p]),
    "pa_stream_new": (c_void_p, [c_void_p, c_char_p, c_void_p, c_void_p]),
    "pa_stream_connect_playback": (c_int, [c_void_p, c_char_p, c_void_p, c_int, c_void_p, c_void_p]),
    "pa_stream_get_state": (c_int, [c_void_p]),
    "pa_stream_writable_size": (c_size_t, [c_void_p]),
    "pa_stream_write": (c_int, [c_void_p, c_char_p, c_size_t, c_void_p, c_int64, c_int]),
    "pa_stream_unref": (None, [c_void_p]),
}


class _SampleSpec(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", ctypes.c_uint32), ("channels", ctypes.c_uint8))


@functools.cache
def _libpulse() -> ctypes.CDLL:
    library = ctypes.CDLL("libpulse.so.0")
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


class PinnedStream:
    latency = 0.1

    def __init__(self, sink: str, exchange: Exchange) -> None:
        self.closed = False
        self._exchange = exchange
        self._pa = _libpulse()
        self._loop = self._pa.pa_mainloop_new()
        self._context = self._pa.pa_context_new(self._pa.pa_mainloop_get_api(self._loop), b"arbitre")
        self._stream = None
        if not self._connect(sink):
            self._free()
            raise DeviceError(Trouble.NO_DEVICE, f'"{sink}" cannot be played to.', "Plug it in again.")
        self._thread = threading.Thread(target=self._play, name="earpiece", daemon=True)
        self._thread.start()

    @property
    def active(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self.closed = True
        self._thread.join()

    def _connect(self, sink: str) -> bool:
        pa, deadline = self._pa, time.monotonic() + CONNECT_SECONDS
        if pa.pa_context_connect(self._context, None, _NO_AUTOSPAWN, None) < 0:
            return False
        while pa.pa_context_get_state(self._context) < _CONTEXT_READY and time.monotonic() < deadline:
            self._iterate()
        if pa.pa_context_get_state(self._context) != _CONTEXT_READY:
            return False
        spec = _SampleSpec(_FLOAT32_LE, RATE, 1)
        self._stream = pa.pa_stream_new(self._context, b"secrets", ctypes.byref(spec), None)
        buffer = (ctypes.c_uint32 * 5)(*[_SERVER_CHOOSES] * 5)
        buffer[1] = round(self.latency * RATE) * 4  # The target length, in bytes.
        flags = _DONT_MOVE | _ADJUST_LATENCY
        if pa.pa_stream_connect_playback(self._stream, sink.encode(), buffer, flags, None, None) < 0:
            return False
        while pa.pa_stream_get_state(self._stream) < _STREAM_READY and time.monotonic() < deadline:
            self._iterate()
        return self._ready()

    def _play(self) -> None:
        block = np.zeros((round(BLOCK_SECONDS * RATE), 1), np.float32)
        while not self.closed and self._ready():
            for _ in range(-(-self._pa.pa_stream_writable_size(self._stream) // block.nbytes)):
                self._exchange(block, RATE, False)
                self._pa.pa_stream_write(
                    self._stream, block.astype("<f4").tobytes(), block.nbytes, None, 0, 0
                )
            self._iterate()
        self._free()

    def _ready(self) -> bool:
        return bool(self._pa.pa_stream_get_state(self._stream) == _STREAM_READY)

    def _iterate(self) -> None:
        self._pa.pa_mainloop_prepare(self._loop, 100_000)  # Microseconds.
        self._pa.pa_mainloop_poll(self._loop)
        self._pa.pa_mainloop_dispatch(self._loop)

    def _free(self) -> None:
        self._pa.pa_context_disconnect(self._context)
        if self._stream:
            self._pa.pa_stream_unref(self._stream)
        self._pa.pa_context_unref(self._context)
        self._pa.pa_mainloop_free(self._loop)

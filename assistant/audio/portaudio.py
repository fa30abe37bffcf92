"""Finds devices and opens streams with sounddevice, in whatever format they accept."""

import contextlib
import ctypes
import functools
import itertools
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant import system_packages
from assistant.audio.samples import RATE
from assistant.audio.sources import BLOCK_SECONDS
from assistant.audio.trouble import DeviceError, Trouble
from assistant.languages.messages import say

Direction: TypeAlias = Literal["input", "output"]
# Takes or fills frames, given their rate and whether the device lost some just before.
Exchange: TypeAlias = Callable[[NDArray[np.float32], int, bool], None]

# The capture buffer only has to outlast a stall, whereas the playback buffer delays every tone.
_BUFFER_SECONDS = {"input": 0.2, "output": 0.06}
_PROBE = "import sounddevice as s, sys; s.check_{}_settings(sys.argv[1] or None)"

_lock = threading.RLock()  # PortAudio is not thread-safe.
_streams: "weakref.WeakSet[Any]" = weakref.WeakSet()


class Stream(Protocol):
    @property
    def active(self) -> bool: ...

    @property
    def closed(self) -> bool: ...

    @property
    def latency(self) -> float: ...

    def close(self) -> None: ...


class _SharedStream:
    """A stream that `rescan` may close from another thread."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.latency: float = stream.latency
        _streams.add(stream)

    @property
    def active(self) -> bool:
        with _lock:
            return bool(self._stream.active)

    @property
    def closed(self) -> bool:
        return bool(self._stream.closed)

    def close(self) -> None:
        with _lock:
            self._stream.close()


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    rate: int
    channels: int
    is_default: bool
    in_main_list: bool  # Windows lists a device once for each of its sound interfaces.


def devices(direction: Direction) -> list[Device]:
    library = _library()
    with _lock, _explained(library):
        default, main = library.default.device[direction], library.default.hostapi
        return [
            Device(
                index,
                found["name"],
                round(found["default_samplerate"]),
                channels,
                is_default=index == default,
                in_main_list=found["hostapi"] == main,
            )
            for index, found in enumerate(library.query_devices())
            if (channels := found[f"max_{direction}_channels"])
        ]


def open_stream(direction: Direction, device: Device, exchange: Exchange) -> Stream:
    library = _library()
    opener = library.InputStream if direction == "input" else library.OutputStream
    refusal = None
    for rate, channels in _formats(direction, device):

        def callback(frames: NDArray[np.float32], _n: int, _t: object, status: Any, rate: int = rate) -> None:
            exchange(frames, rate, status.input_overflow)

        with _lock, contextlib.ExitStack() as on_failure:
            try:
                stream = opener(
                    device=device.index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * BLOCK_SECONDS),
                    latency=_BUFFER_SECONDS[direction],
                    callback=callback,
                )
                on_failure.callback(stream.close)
                stream.start()
            except library.PortAudioError as error:
                refusal = error
                continue
            on_failure.pop_all()
            return _SharedStream(stream)
    raise DeviceError(
        Trouble.NO_DEVICE,
        *say.fault("audio.cannot_open", noun=say(f"audio.{direction}"), name=device.name, reason=refusal),
    )


def has_appeared(direction: Direction, name: str | None) -> bool:
    """Whether a new process could use the device: this one's list dates from its last scan."""
    command = [sys.executable, "-P", "-c", _PROBE.format(direction), name or ""]
    try:
        probe = subprocess.run(command, capture_output=True, timeout=20, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return probe.returncode == 0 or b"ValueError: Multiple" in probe.stderr


def rescan() -> None:
    """List the devices anew. This closes every stream."""
    library = _library()
    with _lock:
        for stream in _streams:
            stream.close()
        with contextlib.suppress(library.PortAudioError):  # The last scan may have left it stopped.
            library._terminate()
        with _explained(library):
            library._initialize()


@contextlib.contextmanager
def _explained(library: Any) -> Iterator[None]:
    try:
        yield
    except library.PortAudioError as error:
        raise _cannot_start(error) from error


def _cannot_start(error: Exception) -> DeviceError:
    return DeviceError(Trouble.SERVER_DOWN, *say.fault("audio.cannot_start", reason=error))


def _formats(direction: Direction, device: Device) -> list[tuple[int, int]]:
    rates = [RATE, device.rate, 48_000, 44_100]
    counts = [1, min(2, device.channels), device.channels]
    if direction == "input":
        # The system's own conversion dulls consonants, and lets two opposed channels cancel each other.
        # An array is not mixed, since its first channel is often its best.
        rates.insert(0, max(device.rate, RATE))
        counts.insert(0, 2 if device.channels == 2 else 1)
    return list(dict.fromkeys(itertools.product(rates, counts)))


@functools.cache
def _silence_alsa() -> None:
    """It prints each underrun over the game's screen. Its handler becomes a C function that does nothing."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)


def _library() -> Any:
    _silence_alsa()
    try:
        import sounddevice
    except OSError as error:
        remedy = system_packages.advice([system_packages.PORTAUDIO])
        raise DeviceError(Trouble.NO_PORTAUDIO, say("audio.no_portaudio"), remedy) from error
    except Exception as error:  # Importing it starts PortAudio, whose error class is not there to catch.
        raise _cannot_start(error) from error
    return sounddevice

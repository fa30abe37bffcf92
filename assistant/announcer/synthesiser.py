"""A synthesiser in a worker process, killed if it hangs and started again when next needed."""

import contextlib
import io
import json
import struct
import subprocess
import threading
from collections.abc import Sequence

import numpy as np
import soundfile
import soxr

from assistant.audio.samples import RATE, Samples

_PEAK = 0.7
_QUIET = 0.005


class Synthesiser:
    """`patience` is how many seconds the worker may take over a short sentence."""

    def __init__(
        self, name: str, command: Sequence[str], *, patience: float = 10.0, reusable: bool = True
    ) -> None:
        self.name = name
        self._command = command
        self._patience = patience
        self._reusable = reusable
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        return self._process

    def render(self, text: str, speed: float) -> Samples | None:
        """None if the worker hung or crashed. The next call starts another."""
        try:
            samples = self._ask(self.start(), text, speed)
        except (OSError, ValueError, struct.error, soundfile.SoundFileError):
            self.stop()
            return None
        if not self._reusable:
            self.stop()
            with contextlib.suppress(OSError):
                self.start()
        return samples

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    def _ask(self, process: subprocess.Popen[bytes], text: str, speed: float) -> Samples:
        assert process.stdin and process.stdout
        watchdog = threading.Timer(self._patience * (1 + len(text) / 200), process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(json.dumps([text, speed]).encode() + b"\n")
            process.stdin.flush()
            (size,) = struct.unpack("<I", process.stdout.read(4))
            if len(file := process.stdout.read(size)) < size:
                raise ValueError("The worker stopped in mid-answer.")
            return _finished(file)
        finally:
            watchdog.cancel()


def _finished(file: bytes) -> Samples:
    """At our rate and one loudness, without the silence around it."""
    frames, rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)
    samples: Samples = soxr.resample(frames.mean(axis=1), rate, RATE)
    loud = np.flatnonzero(np.abs(samples) > _QUIET)
    if not len(loud):
        return samples[:0]
    samples = samples[loud[0] : loud[-1] + 1]
    return (samples * (_PEAK / float(np.abs(samples).max()))).astype(np.float32)

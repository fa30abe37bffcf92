"""A synthesiser in a worker process, killed if it hangs and started again when next needed."""

import io
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import soundfile
import soxr

from assistant.audio.samples import RATE, Samples
from assistant.child_process import ChildProcess
from assistant.errors import ArbitreError

_PEAK = 0.7
_QUIET = 0.005


class Synthesiser:
    """`serve(parent, *arguments)` runs in the worker. It may take `patience` seconds over a short line."""

    def __init__(
        self,
        name: str,
        serve: Callable[..., object],
        *arguments: object,
        patience: float = 10.0,
        reusable: bool = True,
    ) -> None:
        self.name = name
        self._serve = serve
        self._arguments = arguments
        self._patience = patience
        self._reusable = reusable
        self._process: ChildProcess | None = None

    def start(self) -> ChildProcess:
        if self._process is None:
            self._process = ChildProcess(self.name, self._serve, *self._arguments, quiet=True)
        return self._process

    def render(self, text: str, speed: float) -> Samples | None:
        """None if the worker hung or crashed. The next call starts another."""
        try:
            process = self.start()
            process.send((text, speed))
            samples = _finished(process.receive(self._patience * (1 + len(text) / 200)))
        except (ArbitreError, soundfile.SoundFileError):
            self.stop()
            return None
        if not self._reusable:
            self.stop()
            with suppress(ArbitreError):
                self.start()
        return samples

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()


def _finished(file: bytes) -> Samples:
    frames, rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)
    return levelled(frames.mean(axis=1), rate)


def levelled(sound: Samples, rate: int) -> Samples:
    """At our rate and one loudness, without the silence around it."""
    samples: Samples = soxr.resample(sound, rate, RATE)
    loud = np.flatnonzero(np.abs(samples) > _QUIET)
    if not len(loud):
        return samples[:0]
    samples = samples[loud[0] : loud[-1] + 1]
    return (samples * (_PEAK / float(np.abs(samples).max()))).astype(np.float32)

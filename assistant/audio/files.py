"""Recordings as a source, in any usual format, rate and channel count."""

import os
import struct
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

import numpy as np

from assistant.audio.decoders import DamagedError, Decoding, NotAudioError, decode
from assistant.audio.samples import RATE, Samples
from assistant.audio.sources import Converter, peak
from assistant.errors import ArbitreError
from assistant.languages.messages import say

MAX_MINUTES = 6 * 60
_LOWEST_RATE, _HIGHEST_RATE = 4_000, 768_000
_UNKNOWN_WAV_SIZE = 0x7FFF_0000  # Recorders that write to a pipe announce this much or more.
_MOST_WAV_CHUNKS = 1_000
_LARGEST_OGG_PAGE = 65_307
_OGG_HEADER = 27


class FileSource:
    """Streams a file as fast as it is read."""

    live = False
    backlog = 0.0
    trouble = None

    def __init__(self, path: Path, max_minutes: int = MAX_MINUTES) -> None:
        self.id = str(path)
        self.level = 0.0
        self._path = path
        with ExitStack() as stack:
            decoding = _open(path, stack, max_minutes)
            self._stack = stack.pop_all()
        self._blocks = decoding.blocks
        self._converter = Converter(decoding.rate)
        self._nothing = np.zeros((0, 1), np.float32)
        self._delivered = 0
        self._ended = False

    def now(self) -> float:
        return self._delivered / RATE

    def read(self, timeout: float = 0.1) -> Samples | None:
        if self._ended:
            return None
        try:
            frames = next(self._blocks, self._nothing)
        except DamagedError as error:
            raise _damaged(self._path) from error
        self._ended, self._nothing = not len(frames), frames[:0]
        samples = self._converter.convert(frames, last=self._ended)
        self._delivered += len(samples)
        self.level = peak(samples)
        return samples

    def close(self) -> None:
        self._ended = True
        self._stack.close()


def read_audio(path: Path) -> Samples:
    source = FileSource(path)
    try:
        blocks = []
        while (block := source.read()) is not None:
            blocks.append(block)
        return np.concatenate(blocks)
    finally:
        source.close()


def _open(path: Path, stack: ExitStack, max_minutes: int) -> Decoding:
    _check_bytes(path)
    try:
        decoding = decode(path, stack, max_minutes * 60)
    except NotAudioError as error:
        raise say.error("recording.not_audio", path=path) from error
    except DamagedError as error:
        raise _damaged(path) from error
    if not decoding.seconds:
        raise _empty(path)
    if not _LOWEST_RATE <= decoding.rate <= _HIGHEST_RATE:
        raise say.error(
            "recording.rate",
            path=path,
            rate=decoding.rate,
            lowest_rate=_LOWEST_RATE,
            highest_rate=_HIGHEST_RATE,
        )
    if decoding.seconds > max_minutes * 60:
        raise say.error("recording.too_long", path=path, max_minutes=max_minutes)
    return decoding


def _check_bytes(path: Path) -> None:
    """The decoder would take the half of a WAV or Ogg file for a whole one."""
    try:
        if path.exists() and not path.is_file():
            raise say.error("recording.not_a_file", path=path)
        with path.open("rb") as stream:
            size = path.stat().st_size
            magic = stream.read(12)
            if not magic:
                raise _empty(path)
            if magic.startswith(b"RIFF") and magic.endswith(b"WAVE"):
                _check_wav(path, stream, size)
            if magic.startswith(b"OggS") and not _whole_ogg(stream, size):
                raise _damaged(path)
    except FileNotFoundError as error:
        raise say.error("recording.absent", path=path) from error
    except (OSError, ValueError) as error:
        raise say.error("recording.unreadable", path=path, reason=error) from error


def _check_wav(path: Path, stream: BinaryIO, size: int) -> None:
    for _ in range(_MOST_WAV_CHUNKS):
        if len(header := stream.read(8)) < 8:
            raise _damaged(path) if header or stream.tell() > size else _empty(path)
        name, length = struct.unpack("<4sI", header)
        if name == b"data":
            if stream.tell() == size:
                raise _empty(path)
            if length >= _UNKNOWN_WAV_SIZE or stream.tell() + length <= size:
                return
            break
        stream.seek(length + length % 2, os.SEEK_CUR)
    raise _damaged(path)


def _whole_ogg(stream: BinaryIO, size: int) -> bool:
    """Its last page must be whole, but need not say that it is the last: some encoders never do."""
    stream.seek(max(0, size - _LARGEST_OGG_PAGE))
    tail = stream.read()
    page = tail[max(0, tail.rfind(b"OggS\0")) :]
    if len(page) < _OGG_HEADER:
        return False
    body = _OGG_HEADER + page[_OGG_HEADER - 1]
    return len(page) >= body + sum(page[_OGG_HEADER:body])


def _empty(path: Path) -> ArbitreError:
    return say.error("recording.empty", path=path)


def _damaged(path: Path) -> ArbitreError:
    return say.error("recording.damaged", path=path)

"""Audio files as a source: WAV, FLAC or Ogg, of any rate and channel count."""

import os
import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from assistant.audio.samples import RATE, Samples
from assistant.audio.sources import Converter, peak
from assistant.errors import ArbitreError

_READ_SECONDS = 0.1
_UNKNOWN_WAV_SIZE = 0x7FFF_0000  # Recorders that write to a pipe announce this much or more.
_LARGEST_OGG_PAGE = 65_307
_OGG_HEADER = 27


class FileSource:
    """Streams a file as fast as it is read."""

    live = False
    backlog = 0.0
    trouble = None

    def __init__(self, path: Path) -> None:
        self.id = str(path)
        self.level = 0.0
        self._path = path
        self._file = _open(path)
        self._converter = Converter(self._file.samplerate)
        self._delivered = 0
        self._ended = False

    def now(self) -> float:
        return self._delivered / RATE

    def read(self, timeout: float = 0.1) -> Samples | None:
        if self._ended:
            return None
        wanted = max(1, round(self._file.samplerate * _READ_SECONDS))
        try:
            frames = self._file.read(wanted, dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise _damaged(self._path) from error
        self._ended = len(frames) < wanted
        samples = self._converter.convert(frames, last=self._ended)
        self._delivered += len(samples)
        self.level = peak(samples)
        return samples

    def close(self) -> None:
        self._ended = True
        self._file.close()


def read_audio(path: Path) -> Samples:
    source = FileSource(path)
    try:
        blocks = []
        while (block := source.read()) is not None:
            blocks.append(block)
        return np.concatenate(blocks)
    finally:
        source.close()


def _open(path: Path) -> soundfile.SoundFile:
    _check_bytes(path)
    try:
        # Given a name, soundfile would guess the format from its extension, and trip on odd bytes in it.
        file = soundfile.SoundFile(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)))
    except soundfile.SoundFileError as error:
        raise ArbitreError(
            f"{path} is not an audio file, or is damaged.", "Give a WAV, FLAC or Ogg recording."
        ) from error
    if file.frames == 0:
        file.close()
        raise _empty(path)
    if file.format == "FLAC" and not _reaches_its_end(file):
        file.close()
        raise _damaged(path)
    return file


def _check_bytes(path: Path) -> None:
    """The decoder would take the half of a WAV or Ogg file for a whole one."""
    try:
        if path.exists() and not path.is_file():
            raise ArbitreError(f"{path} is not a file.", "Give a WAV, FLAC or Ogg recording.")
        with path.open("rb") as stream:
            size = path.stat().st_size
            magic = stream.read(12)
            if not magic:
                raise _empty(path)
            if magic.startswith(b"RIFF") and magic.endswith(b"WAVE") and not _whole_wav(stream, size):
                raise _damaged(path)
            if magic.startswith(b"OggS") and not _whole_ogg(stream, size):
                raise _damaged(path)
    except FileNotFoundError as error:
        raise ArbitreError(f"The audio file {path} does not exist.", "Check its path.") from error
    except (OSError, ValueError) as error:
        raise ArbitreError(
            f"The audio file {path} cannot be read ({error}).", "Check its path and permissions."
        ) from error


def _whole_wav(stream: BinaryIO, size: int) -> bool:
    while len(header := stream.read(8)) == 8:
        name, length = struct.unpack("<4sI", header)
        if name == b"data":
            return bool(length >= _UNKNOWN_WAV_SIZE or stream.tell() + length <= size)
        stream.seek(length + length % 2, os.SEEK_CUR)
    return False


def _whole_ogg(stream: BinaryIO, size: int) -> bool:
    """Its last page must be whole, but need not say that it is the last: some encoders never do."""
    stream.seek(max(0, size - _LARGEST_OGG_PAGE))
    tail = stream.read()
    page = tail[max(0, tail.rfind(b"OggS\0")) :]
    if len(page) < _OGG_HEADER:
        return False
    body = _OGG_HEADER + page[_OGG_HEADER - 1]
    return len(page) >= body + sum(page[_OGG_HEADER:body])


def _reaches_its_end(file: soundfile.SoundFile) -> bool:
    try:
        file.seek(file.frames - 1)
        last = file.read(1)
        file.seek(0)
    except soundfile.SoundFileError:
        return False
    return len(last) == 1


def _empty(path: Path) -> ArbitreError:
    return ArbitreError(f"The audio file {path} is empty.", "Record it again.")


def _damaged(path: Path) -> ArbitreError:
    return ArbitreError(f"The audio file {path} is truncated or damaged.", "Copy or record it again.")

"""The libraries that decode recordings: libsndfile where a header gives the length, and FFmpeg elsewhere."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import soundfile
from numpy.typing import NDArray

if TYPE_CHECKING:
    from av.container import InputContainer

_BLOCK_SECONDS = 0.1
_UNKNOWN_LENGTH = 2**63 - 1
# FFmpeg also reads playlists, which would open other files and addresses.
_CONTAINERS = "aac,aiff,amr,asf,caf,flac,matroska,mov,mp3,ogg,wav"


class NotAudioError(Exception):
    pass


class DamagedError(Exception):
    pass


@dataclass(frozen=True)
class Decoding:
    """Each block has a row for each instant and a column for each channel."""

    rate: int
    seconds: float
    blocks: Iterator[NDArray[np.float32]]


def decode(path: Path, stack: ExitStack, most_seconds: float) -> Decoding:
    """`stack` closes the file. A length that has to be counted is counted only just past `most_seconds`."""
    try:
        # Given a name, soundfile would guess the format from its extension, and trip on odd bytes in it.
        file = soundfile.SoundFile(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)))
    except soundfile.SoundFileError:
        return _by_ffmpeg(path, stack, most_seconds)
    stack.enter_context(file)
    # It would stop an MP3 at a length guessed from the first frame.
    if file.frames in (0, _UNKNOWN_LENGTH) or file.format == "MP3":
        return _by_ffmpeg(path, stack, most_seconds)
    seconds = file.frames / file.samplerate
    if file.format == "FLAC" and not _reaches_its_end(file):
        raise DamagedError
    return Decoding(file.samplerate, seconds, _blocks(file))


def _blocks(file: soundfile.SoundFile) -> Iterator[NDArray[np.float32]]:
    wanted = max(1, round(file.samplerate * _BLOCK_SECONDS))
    try:
        while len(frames := file.read(wanted, dtype="float32", always_2d=True)):
            yield frames
    except soundfile.SoundFileError as error:
        raise DamagedError from error


def _reaches_its_end(file: soundfile.SoundFile) -> bool:
    try:
        file.seek(file.frames - 1)
        last = file.read(1)
        file.seek(0)
    except soundfile.SoundFileError:
        return False
    return len(last) == 1


def _by_ffmpeg(path: Path, stack: ExitStack, most_seconds: float) -> Decoding:
    import av

    def opened() -> "InputContainer":
        stream = stack.enter_context(path.open("rb"))
        options = {"format_whitelist": _CONTAINERS}
        return stack.enter_context(av.open(stream, "r", container_options=options, metadata_errors="ignore"))

    try:
        container = opened()
        track = container.streams.audio[0]
        rate, unit, ticks = track.rate, float(track.time_base or 0), 0
        for packet in container.demux(track):
            ticks += packet.duration or 0
            if ticks * unit > most_seconds:
                break
        return Decoding(rate, ticks * unit, _frames(opened(), rate))
    except (av.FFmpegError, OSError, IndexError, AttributeError) as error:  # The last: an unknown codec.
        raise NotAudioError from error


def _frames(container: "InputContainer", rate: int) -> Iterator[NDArray[np.float32]]:
    import av

    to_floats = av.AudioResampler("flt", rate=rate, frame_size=round(rate * _BLOCK_SECONDS))
    try:
        for frame in chain(container.decode(audio=0), [None]):
            for block in to_floats.resample(frame):
                yield block.to_ndarray().reshape(block.samples, -1).astype(np.float32, copy=False)
    except (av.FFmpegError, ValueError) as error:
        raise DamagedError from error

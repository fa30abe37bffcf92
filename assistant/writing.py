"""The one way to write a file: whole or not at all, and never over somebody else's."""

import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from assistant.languages.messages import say


def is_stream(path: Path) -> bool:
    """A device, a pipe, or an open descriptor such as /dev/stdout, wherever that is redirected."""
    descriptor = path.absolute().parent.as_posix() in ("/dev", "/dev/fd", "/proc/self/fd")
    return path.exists() and (descriptor or not path.is_file())


def check_replaceable(path: Path, kind: str, is_ours: Callable[[Path], bool], force: bool = False) -> None:
    """Refuse a file that holds anything but an earlier `kind` of Arbitre's, such as "a PDF of cards"."""
    with explained(path):
        if force or not path.exists() or is_stream(path) or not path.stat().st_size or is_ours(path):
            return
    raise say.error("files.not_ours", path=path, kind=kind)


def holds(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and path.read_bytes() == data


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A draft that takes the file's place, and its mode, once the block has ended well.

    A link is followed. A new `private` file is for its owner alone. A stream is written directly.
    """
    if is_stream(path):
        with path.open("ab") as device:
            yield device
        return
    target, earlier = Path(os.path.realpath(path)), None
    with suppress(FileNotFoundError):
        earlier = target.stat()
        target.open("ab").close()  # A rename would get round a file's being read-only.
    draft = target.with_name(f".arbitre-{secrets.token_hex(6)}.draft")
    mode = 0o600 if private or earlier else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if earlier:
            _copy_access(earlier, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(target.parent)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    with replacing(path, private) as file:
        file.write(data)


@contextmanager
def explained(path: Path, message: str = "files.cannot_write") -> Iterator[None]:
    """Turn a failure to write `path` into a message for the user."""
    try:
        yield
    except OSError as error:
        raise say.error(message, path=path, reason=error) from error


def _copy_access(earlier: os.stat_result, draft: Path) -> None:
    # Only root may give a file away, and a memory stick has neither owners nor modes.
    with suppress(OSError, AttributeError):
        os.chown(draft, earlier.st_uid, earlier.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(earlier.st_mode))


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

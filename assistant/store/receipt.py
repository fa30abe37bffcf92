"""A record of an installed model's files, so that damage is caught before a native library trips on it.

CRC-32 is enough against accidents, and quick enough to check at every start on a Raspberry Pi.
"""

import json
import os
import zlib
from pathlib import Path

from assistant.languages.messages import say

_NAME = "receipt.json"


def write(folder: Path) -> None:
    """Record the files and push them to the disk, so that a power cut cannot leave them hollow."""
    (folder / _NAME).unlink(missing_ok=True)
    files = {
        path.relative_to(folder).as_posix(): _checksum(path) for path in folder.rglob("*") if path.is_file()
    }
    (folder / _NAME).write_text(json.dumps(files, indent=1, sort_keys=True), encoding="utf-8")
    for name in (*files, _NAME):
        with (folder / name).open("rb+") as stream:
            os.fsync(stream.fileno())


def exists(folder: Path) -> bool:
    return os.path.exists(folder / _NAME)  # noqa: PTH110 (Path.exists raises in a folder that cannot be read)


def damage(folder: Path) -> str | None:
    """What is wrong with the folder, in a few words, or None if it is as installed."""
    name = _NAME
    try:
        for name, checksum in json.loads((folder / _NAME).read_bytes()).items():
            if _checksum(folder / name) != checksum:
                return say("store.file_changed", name=name)
    except FileNotFoundError:
        return say("store.file_missing", name=name)
    except (OSError, ValueError, AttributeError):
        return say("store.file_unreadable", name=name)
    return None


def _checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            crc = zlib.crc32(block, crc)
        return f"{stream.tell()} bytes, CRC-32 {crc:08x}"

"""A file that is read while it is written, and so cannot wait in a draft until it is whole."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

from assistant.writing import explained, is_stream


@contextmanager
def growing_file(path: Path, append: bool) -> Iterator[Callable[[bytes], None]]:
    """Yields a way to add whole lines, which never raises: what does not fit is tried again with the next.

    If some never fitted, ArbitreError is raised at the end, and a file that was started afresh gets its
    earlier contents back.
    """
    with ExitStack() as stack:
        earlier = None
        with explained(path):
            regular = not is_stream(path)
            file = stack.enter_context(path.open("ab", buffering=0))
            if regular and append:
                file.truncate(path.read_bytes().rfind(b"\n") + 1)  # A power cut may have left half a line.
            elif regular and file.tell():
                earlier = path.resolve().with_name(f".{path.name}.earlier")
                stack.callback(earlier.unlink, missing_ok=True)
                shutil.copy2(path, earlier)
                file.truncate(0)
        lines = _Lines(file, regular)
        try:
            yield lines.add
        finally:
            lines.add(b"")
            file.close()
            if lines.fault:
                with explained(path):
                    if earlier:
                        earlier.replace(path.resolve())
                    raise lines.fault


class _Lines:
    def __init__(self, file: FileIO, regular: bool) -> None:
        self.fault: OSError | None = None
        self._file = file
        self._regular = regular
        self._waiting = bytearray()

    def add(self, lines: bytes) -> None:
        self._waiting += lines
        written, self.fault = 0, None
        try:
            while written < len(self._waiting):
                written += self._file.write(self._waiting[written:]) or 0
        except OSError as error:
            self.fault = error
            if self._regular:
                with suppress(OSError):
                    self._file.truncate(self._file.seek(-written, os.SEEK_END))
                    written = 0
        del self._waiting[:written]

"""Keeps the traceback of the last fault that nobody foresaw, for a user to attach to a report."""

from contextlib import suppress
from pathlib import Path

from assistant import paths
from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.writing import check_replaceable, write_whole


def keep_fault(trace: str) -> Path | None:
    """None if it could not be written."""
    path = paths.home() / "last-fault.txt"
    with suppress(OSError, ArbitreError):
        path.parent.mkdir(parents=True, exist_ok=True)
        check_replaceable(
            path, say("kinds.report"), lambda path: b"Traceback (most recent" in path.read_bytes()
        )
        write_whole(path, trace.encode(errors="backslashreplace"), private=True)
        return path
    return None

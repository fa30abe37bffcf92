"""Bytes as text, however they were saved."""

import chardet

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)".
_ENCODINGS = (*_UNICODE, "cp1252", "mac-roman", "cp850")


def decoded(data: bytes) -> str | None:
    """None if this is not text."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    return encoding and data.decode(encoding, errors="replace").lstrip("\ufeff")

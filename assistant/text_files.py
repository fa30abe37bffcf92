"""Reading a text file that somebody wrote, up to a limit."""

from pathlib import Path

from assistant.errors import ArbitreError
from assistant.languages.decoding import decoded


def read_text(path: Path, max_kilobytes: int, remedy: str) -> str:
    """Raises OSError. Every line ends in a line feed, however it was saved."""
    with path.open("rb") as file:
        data = file.read(max_kilobytes * 1000 + 1)
    if len(data) > max_kilobytes * 1000:
        raise ArbitreError(f"{path} is over the limit of {max_kilobytes:,} kB.", remedy)
    if (text := decoded(data)) is None:
        raise ArbitreError(f"{path} is not text.", "Save it as plain text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")

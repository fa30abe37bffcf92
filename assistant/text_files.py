"""Reading a text file that somebody wrote, up to a limit."""

from pathlib import Path

from assistant.languages.decoding import decoded
from assistant.languages.messages import say


def read_text(path: Path, max_kilobytes: int, too_large: str) -> str:
    """Every line ends in a line feed, however it was saved. Raises OSError, or the message `too_large`."""
    with path.open("rb") as file:
        data = file.read(max_kilobytes * 1000 + 1)
    if len(data) > max_kilobytes * 1000:
        raise say.error(too_large, path=path, limit=max_kilobytes)
    if (text := decoded(data)) is None:
        raise say.error("files.not_text", path=path)
    return text.replace("\r\n", "\n").replace("\r", "\n")

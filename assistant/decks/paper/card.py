"""What one printed card says."""

from collections.abc import Callable
from dataclasses import dataclass

# Gives the wording for a key of the catalogue, filled with these values.
Wording = Callable[..., str]


@dataclass(frozen=True)
class PaperCard:
    """Each of the `rows` is its parts, with `**` around the words to be guessed.

    `plain` is the whole card for a braille display: one fact a line, and no sign that is only for the eye.
    """

    number: int
    name: str
    heading: str
    rows: tuple[tuple[str, ...], ...]
    note: str
    plain: tuple[str, ...]

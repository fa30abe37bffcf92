"""The `**bold**` marks of a card's line."""

import re

_BOLD = re.compile(r"\*\*(.+?)\*\*")


def bold_words(text: str) -> list[str]:
    """Each bold stretch, in order. One may be a compound, such as "ice cream"."""
    return [stretch.strip() for stretch in _BOLD.findall(text) if stretch.strip()]


def plain(text: str) -> str:
    return text.replace("**", "")

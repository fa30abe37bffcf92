"""Words that the live screen and the plain lines share."""

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.phrasing import line_in_words
from assistant.languages.bold import plain
from assistant.rules.views import CardLine, RecapItem


def printable(text: str) -> str:
    """A deck's cell may hold control codes, which a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def spelt_out(line: CardLine, game: str, catalogue: Catalogue) -> str:
    return line_in_words(f"terminal.line.{game}", line, catalogue)


def recap_summary(item: RecapItem) -> str:
    return " · ".join(plain(line.answer) for line in item.lines)

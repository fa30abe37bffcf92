"""Words that the live screen and the plain lines share."""

from assistant.announcer.catalogue import Catalogue
from assistant.languages.bold import bold_words, plain
from assistant.rules.views import CardLine, RecapItem


def printable(text: str) -> str:
    """A deck's cell may hold control codes, which a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def spelt_out(line: CardLine, catalogue: Catalogue) -> str:
    """A secret line with no typography, for a screen reader or an earpiece."""
    if line.opening:
        return catalogue.text("terminal.expression", opening=line.opening.rstrip(" ,."), ending=line.answer)
    return catalogue.text("terminal.sign", sign=plain(line.answer), words=", ".join(bold_words(line.answer)))


def recap_summary(item: RecapItem) -> str:
    return " · ".join(plain(line.answer) for line in item.lines)

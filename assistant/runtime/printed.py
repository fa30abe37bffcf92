"""How printed sets of cards are named to the players."""

from assistant.announcer.catalogue import Catalogue
from assistant.decks.editions import Edition, marks
from assistant.rules.setup import Setup


def edition_label(edition: Edition, catalogue: Catalogue) -> str:
    """It starts with the four digits, so that they can be typed to choose it."""
    return catalogue.text("runtime.edition_label", edition=str(edition.number), deck=edition.name)


def digits_on_cards(setup: Setup, catalogue: Catalogue) -> str:
    return catalogue.text("runtime.or").join(marks(setup.deal, setup.game))

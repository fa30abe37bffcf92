"""What the printed cards say, and their plain-text edition."""

from dataclasses import dataclass

from assistant.decks.editions import Edition
from assistant.decks.formats import printing_of
from assistant.decks.paper.card import PaperCard, Wording
from assistant.errors import ArbitreError


@dataclass(frozen=True)
class Printout:
    """`source` names the deck and its edition."""

    edition: Edition
    source: str
    cards: tuple[PaperCard, ...]


def printout(edition: Edition, say: Wording) -> Printout:
    cards = tuple(printing_of(edition.game).cards(edition.deal, say))
    if not cards:
        raise ArbitreError(
            f"{edition.name} has too few rows to fill one card.",
            "Add rows: `arbitre deck check` says how many.",
        )
    return Printout(edition, say("paper.source", deck=edition.name, edition=str(edition.number)), cards)


def plain_text(paper: Printout, say: Wording) -> str:
    lines = [paper.source, say(f"paper.how.{paper.edition.game}")]
    for card in paper.cards:
        lines += ["", *card.plain]
    return "\n".join(lines) + "\n"

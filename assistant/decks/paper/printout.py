"""What the printed cards say, which of them are printed, and their plain-text edition."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.decks.columns import label
from assistant.decks.editions import Edition
from assistant.decks.formats import printing_of
from assistant.decks.paper.card import PaperCard, Wording
from assistant.languages.messages import Messages

say = Messages("printing")


@dataclass(frozen=True)
class Printout:
    """`source` names the deck and its edition."""

    edition: Edition
    source: str
    cards: tuple[PaperCard, ...]

    def only(self, wanted: str) -> "Printout":
        """`wanted` lists numbers, ranges and words of a heading, as in "3, 10-20, red"."""
        return self._with({card.number for item in wanted.split(",") for card in _named(item, self.cards)})

    def thinned(self, count: int) -> "Printout":
        """So many cards, with each heading in its proportion."""
        ordered = sorted(self.cards, key=lambda card: card.heading)
        count = min(count, len(ordered))
        return self._with({ordered[rank * len(ordered) // count].number for rank in range(count)})

    def _with(self, numbers: set[int]) -> "Printout":
        return replace(self, cards=tuple(card for card in self.cards if card.number in numbers))


def printout(edition: Edition, wording: Wording) -> Printout:
    cards = tuple(printing_of(edition.game).cards(edition.deal, wording))
    if not cards:
        raise say.error("too_few", name=edition.name)
    return Printout(edition, wording("paper.source", deck=edition.name, edition=str(edition.number)), cards)


def plain_text(paper: Printout, wording: Wording) -> str:
    lines = [paper.source, wording(f"paper.how.{paper.edition.game}")]
    for card in paper.cards:
        lines += ["", *card.plain]
    return "\n".join(lines) + "\n"


def _named(item: str, cards: Sequence[PaperCard]) -> list[PaperCard]:
    if ends := re.fullmatch(r"\s*(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?\s*", item):
        named = [card for card in cards if int(ends[1]) <= card.number <= int(ends[2] or ends[1])]
    else:
        named = [card for card in cards if label(item) in label(card.heading).split()]
    if not named:
        raise say.error("no_such_card", item=item.strip(), first=cards[0].number, last=cards[-1].number)
    return named

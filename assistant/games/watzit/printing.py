"""Watzit's hands on paper: their numbers and their words."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from assistant.decks.cards import Deck, identity
from assistant.decks.dealing import printed_deal
from assistant.decks.formats import Printing
from assistant.decks.numbering import numbers_for
from assistant.decks.paper.card import PaperCard, Wording
from assistant.decks.shuffling import Shuffler
from assistant.games.watzit.cards import PILES, Line, Piles
from assistant.games.watzit.dealing import EMPTY_LINE, in_hands, shuffled_piles
from assistant.languages.bold import bold_words, plain

if TYPE_CHECKING:
    from assistant.decks.paper.drawing import CardDrawing


class HandPrinting(Printing[Line, Piles]):
    def first(self, deck: Deck[Line], shuffler: Shuffler) -> Piles:
        return Piles(in_hands(shuffled_piles(deck, shuffler).cards))

    def fingerprint(self, deal: Piles) -> object:
        typed = [card.number for card in deal.cards if card.lines[0].number]
        return typed, [tuple(map(identity, card.lines)) for card in deal.cards]

    def on_paper(self, deal: Piles) -> Piles:
        """Whole hands only."""
        piles = Counter(card.number for card in deal.cards)
        return Piles(tuple(card for card in deal.cards if piles[card.number] == len(PILES)))

    def meanings(self, deal: Piles) -> dict[int, Hashable]:
        hands = _hands(self.on_paper(deal)).items()
        return {number: tuple(_shown(line) for lines in piles for line in lines) for number, piles in hands}

    def carried_over(self, earlier: Piles, deck: Deck[Line]) -> Piles:
        lines = {_shown(line): line for line in (EMPTY_LINE, *deck.rows)}
        broken = {card.number for card in earlier.cards for line in card.lines if _shown(line) not in lines}
        broken |= {
            card.number
            for card in earlier.cards
            for line in card.lines
            if line.text and card.number not in broken and line.number not in (0, lines[_shown(line)].number)
        }
        whole = (card for card in earlier.cards if card.number not in broken)
        return Piles(
            tuple(replace(card, lines=tuple(lines[_shown(one)] for one in card.lines)) for card in whole)
        )

    def extended(self, kept: Piles, deck: Deck[Line], after: int) -> Piles:
        held = set(map(_shown, kept.rows))
        # An empty line is like any other, so it goes with the rest of its written card.
        wanting = {(line.pile, line.card) for line in deck.rows if line.card and _shown(line) not in held}
        left = (line for line in deck.rows if _shown(line) not in held or (line.pile, line.card) in wanting)
        rest = replace(deck, rows=tuple(left))
        new = self.on_paper(cast(Piles, printed_deal(rest)))
        wanted = {card.number: card.lines[0].number for card in new.cards if card.pile == "A"}
        given = numbers_for([*wanted.values()], {card.number for card in kept.cards}, after)
        numbers = dict(zip(wanted, given, strict=True))
        return Piles(kept.cards + tuple(replace(card, number=numbers[card.number]) for card in new.cards))

    def cards(self, deal: Piles, say: Wording) -> Iterator[PaperCard]:
        for number, piles in _hands(deal).items():
            name = say("paper.hand", number=number)
            rows = tuple(tuple(line.text for line in sign) for sign in zip(*piles, strict=True))
            lines = (
                say("paper.sign", number=round_, sign=plain(sign), words=", ".join(bold_words(sign)))
                for round_, sign in enumerate((" / ".join(filter(None, row)) for row in rows), start=1)
            )
            yield PaperCard(number, name, say("paper.forbidden"), rows, say("paper.bold"), (name, *lines))

    def drawing(self) -> "type[CardDrawing[Any]]":
        from assistant.games.watzit.drawing import HandDrawing

        return HandDrawing


def _hands(deal: Piles) -> dict[int, list[tuple[Line, ...]]]:
    hands: dict[int, list[tuple[Line, ...]]] = {}
    for card in deal.cards:
        hands.setdefault(card.number, []).append(card.lines)
    return hands


def _shown(line: Line) -> Hashable:
    return line.pile, identity(line), *bold_words(line.text.casefold())

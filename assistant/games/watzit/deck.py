"""Watzit's decks: their columns, and what is checked in them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from assistant.decks.cards import Deck
from assistant.decks.columns import label, tidy
from assistant.decks.entries import items, unknown
from assistant.decks.formats import Column, DeckFormat, RowError
from assistant.decks.numbering import card_number
from assistant.decks.remarks import at, say
from assistant.decks.shuffling import Shuffler
from assistant.games.watzit.cards import LINES_PER_CARD, PILES, Line, Pile, Piles
from assistant.games.watzit.dealing import piles_as_written, piles_of_a_box, shuffled_piles
from assistant.games.watzit.printing import HandPrinting
from assistant.languages.bold import bold_words
from assistant.languages.language import LANGUAGES, Language
from assistant.languages.messages import Messages
from assistant.languages.spelling import fold

_PILES = {pile.lower(): pile for pile in PILES}
_say = Messages("watzit_deck", __package__)


def _pile_named(cell: str) -> Pile | None:
    return _PILES.get(label(cell).removeprefix("pile "))


class WatzitDeck(DeckFormat[Line, Piles]):
    columns = (
        Column("pile", required=True, choice=_pile_named, options=dict.fromkeys(LANGUAGES, PILES)),
        Column("text", {"fr": "texte"}, required=True, bold=True),
        Column("also", {"fr": "aussi"}, items=True),
        Column("card", {"fr": "carte"}, label=True),
    )
    deal_type = Piles
    printing = HandPrinting()

    def entry(self, values: dict[str, str]) -> Line | None:
        pile, text = _pile_named(values["pile"]), values["text"]
        if not text and pile is None:
            return None
        faults = [] if pile else [unknown(self.title("pile"), values["pile"], _say("piles"))]
        parts = text.split("**")
        if not text:
            if pile != "C":
                faults.append(_say("empty_text"))
        elif len(parts) % 2 == 0:
            faults.append(say("unbalanced", text=text))
        elif not any(map(str.isalnum, "".join(parts[1::2]))):
            faults.append(_say("no_bold", text=text))
        if faults or pile is None:
            raise RowError(*faults)
        # A selection made with the mouse often takes in the space next to the word.
        snug = re.sub(r"\*\*( ?)(.*?)( ?)\*\*", lambda m: f"{m[1]}**{m[2]}**{m[3]}" if m[2] else " ", text)
        card = values.get("card", "")
        return Line(pile, tidy(snug), items(values.get("also", "")), card, card_number(card))

    def released_entry(self, values: dict[str, str]) -> Line | None:
        return self.entry(values | {"card": ""})

    def mixed(self, row: Line, deck_number: int) -> Line:
        """Card 1 of one deck is not card 1 of the next."""
        return replace(row, card=f"{deck_number}/{row.card}") if row.card else row

    def alternatives(self, opening: str, answer: str, deck: Deck[Line]) -> Iterable[str]:
        sign = tidy(answer).lower()
        lines = () if opening else (line for line in deck.rows if line.text.lower() in sign)
        return [synonym for line in lines for synonym in line.synonyms]

    def problems(self, entries: Sequence[tuple[str, Line]], language: Language) -> Iterator[str]:
        for place, line in entries:
            yield from _stray_synonyms(place, line)

    def warnings(self, entries: Sequence[tuple[str, Line]], language: Language) -> Iterator[str]:
        cards: dict[str, list[str]] = {}
        for place, line in entries:
            if line.card:
                cards.setdefault(f"{line.pile} {line.card}", []).append(place)
        for name, places in cards.items():
            if len(places) != LINES_PER_CARD:
                yield at(places[0], _say("odd_card", card=name, count=len(places), usual=LINES_PER_CARD))

    def deal(self, deck: Deck[Line], shuffler: Shuffler) -> Piles:
        return shuffled_piles(deck, shuffler)

    def as_written(self, deck: Deck[Line]) -> Piles:
        return piles_as_written(deck)

    def from_box(self, deck: Deck[Line]) -> Piles:
        return piles_of_a_box(deck)

    def examples(self, deck: Deck[Line]) -> Iterable[Sequence[str]]:
        """One card of each pile."""
        for pile in PILES:
            for line in islice((line for line in deck.rows if line.pile == pile), LINES_PER_CARD):
                yield pile, line.text, "|".join(line.also), ""


def _stray_synonyms(place: str, line: Line) -> Iterator[str]:
    bold = set(map(fold, bold_words(line.text)))
    for item in line.also:
        word, sign, _ = item.partition("=")
        if sign and fold(word.strip()) not in bold:
            yield at(place, _say("stray_synonym", item=item, word=word))

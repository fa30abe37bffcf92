"""From a deck's rows to the cards of the three piles."""

from collections.abc import Iterable
from functools import cache

from assistant.decks.cards import Deck, identity
from assistant.decks.numbering import numbers_for
from assistant.decks.shuffling import Shuffler
from assistant.games.watzit.cards import LINES_PER_CARD, PILES, Line, Pile, Piles, WatzitCard
from assistant.languages.bold import bold_words
from assistant.languages.language import Language
from assistant.languages.sounds import sounds

EMPTY_LINE = Line("C", "")
# How far away a line to swap with is sought. The bound keeps dealing linear.
_REACH = 24
_HANDS_AT_A_TABLE = 8


def shuffled_piles(deck: Deck[Line], shuffler: Shuffler) -> Piles:
    piles = {
        pile: shuffler.rows(lines)[: shuffler.limit * LINES_PER_CARD]
        for pile, lines in _distinct_piles(deck).items()
    }
    written = _written_cards(deck.rows)
    cards = _cards(_separated(_with_empty_lines(piles, written), deck.language), written)
    if written:
        cards = tuple(shuffler.cards(cards, lambda card: card.lines))
    return Piles(cards)


def piles_as_written(deck: Deck[Line]) -> Piles:
    """A last card repeats its lines."""
    written = _written_cards(deck.rows)
    loose = {pile: [row for row in deck.rows if row.pile == pile and not row.card] for pile in PILES}
    piles = _with_empty_lines(loose, written)
    for lines in piles.values():
        while spare := len(lines) % LINES_PER_CARD:
            lines.append(lines[-spare])
    return Piles(_cards(piles, written))


def piles_of_a_box(deck: Deck[Line]) -> Piles:
    """The numbered cards, with the lines that were typed and no others."""
    numbered = (lines for lines in _written_cards(deck.rows) if lines[0].number)
    return Piles(tuple(WatzitCard(lines[0].number, lines[0].pile, lines) for lines in numbered))


def _written_cards(rows: Iterable[Line]) -> list[tuple[Line, ...]]:
    cards: dict[tuple[Pile, str], list[Line]] = {}
    for row in rows:
        if row.card:
            cards.setdefault((row.pile, row.card), []).append(row)
    return [tuple(lines[:LINES_PER_CARD]) for lines in cards.values()]


def _distinct_piles(deck: Deck[Line]) -> dict[Pile, list[Line]]:
    """Each pile's lines that are on no written card, each once, but for the empty ones."""
    loose = (line for line in deck.rows if not line.card)
    distinct = {(line.pile, identity(line) or index): line for index, line in enumerate(loose)}
    return {pile: [line for line in distinct.values() if line.pile == pile] for pile in PILES}


def _with_empty_lines(
    piles: dict[Pile, list[Line]], written: list[tuple[Line, ...]]
) -> dict[Pile, list[Line]]:
    held = {
        pile: len(piles[pile]) + LINES_PER_CARD * sum(one[0].pile == pile for one in written)
        for pile in PILES
    }
    missing = min(held["A"], held["B"]) - held["C"]
    return piles | {"C": piles["C"] + [EMPTY_LINE] * missing}


def _cards(piles: dict[Pile, list[Line]], written: list[tuple[Line, ...]]) -> tuple[WatzitCard, ...]:
    """A written card that is short repeats its lines."""
    cards: list[WatzitCard] = []
    for pile, loose in piles.items():
        groups = [(lines * LINES_PER_CARD)[:LINES_PER_CARD] for lines in written if lines[0].pile == pile]
        groups += zip(*[iter(loose)] * LINES_PER_CARD, strict=False)
        numbers = numbers_for([lines[0].number for lines in groups])
        cards += (WatzitCard(number, pile, lines) for number, lines in zip(numbers, groups, strict=True))
    return in_hands(cards)


def in_hands(cards: Iterable[WatzitCard]) -> tuple[WatzitCard, ...]:
    return tuple(sorted(cards, key=lambda card: (card.number, card.pile)))


def _separated(piles: dict[Pile, list[Line]], language: Language) -> dict[Pile, list[Line]]:
    """The piles, reordered so that no two bold words sound the same in one round at one table."""

    @cache
    def heard(line: Line) -> set[str]:
        return {sounds(word, language) for word in bold_words(line.text)}

    piles = {pile: list(lines) for pile, lines in piles.items()}
    settled: list[set[str]] = []
    for place in range(max(map(len, piles.values()))):
        taken = set[str]().union(
            *settled[-LINES_PER_CARD : -LINES_PER_CARD * _HANDS_AT_A_TABLE : -LINES_PER_CARD]
        )
        settled.append(set())
        for lines in (piles[pile] for pile in PILES if place < len(piles[pile])):
            ahead = range(place, min(place + _REACH, len(lines)))
            other = next((index for index in ahead if not heard(lines[index]) & (taken | settled[-1])), place)
            lines[place], lines[other] = lines[other], lines[place]
            settled[-1] |= heard(lines[place])
    return piles

"""From a deck's rows to the cards of the three piles."""

from functools import cache

from assistant.decks.cards import Deck, identity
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
        pile: shuffler.fresh_first(lines)[: shuffler.limit * LINES_PER_CARD]
        for pile, lines in _distinct_piles(deck).items()
    }
    return Piles(_cards(_separated(_with_empty_lines(piles), deck.language)))


def piles_as_written(deck: Deck[Line]) -> Piles:
    """A last card repeats its lines."""
    piles = _with_empty_lines({pile: [row for row in deck.rows if row.pile == pile] for pile in PILES})
    for lines in piles.values():
        while spare := len(lines) % LINES_PER_CARD:
            lines.append(lines[-spare])
    return Piles(_cards(piles))


def _distinct_piles(deck: Deck[Line]) -> dict[Pile, list[Line]]:
    """Each pile's lines, each once, but for the empty ones."""
    distinct = {(line.pile, identity(line) or index): line for index, line in enumerate(deck.rows)}
    return {pile: [line for line in distinct.values() if line.pile == pile] for pile in PILES}


def _with_empty_lines(piles: dict[Pile, list[Line]]) -> dict[Pile, list[Line]]:
    missing = min(len(piles["A"]), len(piles["B"])) - len(piles["C"])
    return piles | {"C": piles["C"] + [EMPTY_LINE] * missing}


def _cards(piles: dict[Pile, list[Line]]) -> tuple[WatzitCard, ...]:
    cards = [
        WatzitCard(index + 1, pile, tuple(lines[index * LINES_PER_CARD : (index + 1) * LINES_PER_CARD]))
        for pile, lines in piles.items()
        for index in range(len(lines) // LINES_PER_CARD)
    ]
    return tuple(sorted(cards, key=lambda card: card.number))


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

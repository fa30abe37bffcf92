"""Turn a deck's rows into the cards of one game, or into the numbered cards that are printed."""

import random
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from assistant.decks.cards import (
    FACE_SIZES,
    LINES_PER_CARD,
    PILES,
    Challenge,
    Deal,
    Deck,
    Expression,
    Face,
    Level,
    Line,
    Pile,
    WatzitCard,
    identity,
)
from assistant.decks.clashes import separate_expressions, separate_lines

_Item = TypeVar("_Item")
_Entry = TypeVar("_Entry", Expression, Line)

_PAWN_SHARES: dict[Level, int] = {"easy": 35, "medium": 35, "hard": 30}
_FACES_PER_SYMBOL = 5
# Of each colour or pile: more than any game uses, and it keeps a huge deck's saved games small.
_CARDS_PER_GAME = 200
_EMPTY_LINE = Line("C", "")


def deal(deck: Deck, seed: int, in_order: bool = False, seen: Sequence[str] = ()) -> Deal:
    """The cards of one game. Those in `seen` (identities, oldest first) come after the fresh ones."""
    if in_order:
        return _as_written(deck)
    return _Dealer(deck, seed, seen, _CARDS_PER_GAME).deal()


def printed_deal(deck: Deck) -> Deal:
    """The cards of a deck's first printing.

    Version 0.1.0 kept no editions, so the sets that it printed are found again only by dealing them this way.
    """
    return _Dealer(deck, seed=0, seen=(), limit=len(deck.expressions) + len(deck.lines)).deal(for_paper=True)


def edition(printed: Deal) -> str:
    """Four digits that follow from the numbered cards."""
    faces = [(face.pawn, face.challenge, *map(identity, face.expressions)) for face in printed.faces]
    cards = [tuple(map(identity, card.lines)) for card in printed.cards]
    return str(1000 + zlib.crc32(repr((faces, cards)).encode()) % 9000)


class _Dealer:
    def __init__(self, deck: Deck, seed: int, seen: Sequence[str], limit: int) -> None:
        self._deck = deck
        self._random = random.Random(seed)
        self._staleness = {key: rank for rank, key in enumerate(seen, start=1)}
        self._limit = limit

    def deal(self, for_paper: bool = False) -> Deal:
        if self._deck.game == "watzit":
            return Deal(cards=self._watzit_cards())
        groups = self._groups()
        if for_paper:
            groups.sort(key=lambda group: FACE_SIZES[group[0].level])
            # The referee tells a printed face by its first opening, and a long one is the surest.
            for group in groups:
                if not group[0].card:
                    group.sort(key=lambda row: -len(row.opening))
        return Deal(faces=self._with_pawns(_faces(groups)), challenges=self._challenges())

    def _shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        # Python promises the sequence of random(), not that of shuffle(), and printed numbers must last.
        return sorted(items, key=lambda _: self._random.random())

    def _age(self, entry: Expression | Line) -> int:
        return self._staleness.get(identity(entry), 0) if self._staleness else 0

    def _fresh_first(self, entries: Iterable[_Entry]) -> list[_Entry]:
        return sorted(self._shuffled(entries), key=self._age)

    def _groups(self) -> list[list[Expression]]:
        groups = written_cards(self._deck.expressions)
        last_resort: list[list[Expression]] = []
        loose = self._fresh_first(_loose_expressions(self._deck))
        for level, size in FACE_SIZES.items():
            rows = [row for row in loose if row.level == level][: self._limit * size]
            clear, clashing = separate_expressions(rows, size, self._deck.language)
            groups += clear
            last_resort += clashing
        return sorted(self._shuffled(groups), key=lambda group: max(map(self._age, group))) + last_resort

    def _with_pawns(self, faces: list[Face]) -> tuple[Face, ...]:
        # A pawn never sends a team to a colour that the deck lacks.
        levels = {face.level for face in faces}
        wheel = [level for level, share in _PAWN_SHARES.items() if level in levels for _ in range(share)]
        count = len(faces)
        pawns = self._shuffled(wheel[(2 * index + 1) * len(wheel) // (2 * count)] for index in range(count))
        symbols = self._shuffled(index < round(count / _FACES_PER_SYMBOL) for index in range(count))
        return tuple(
            replace(face, pawn=pawn, challenge=symbol)
            for face, pawn, symbol in zip(faces, pawns, symbols, strict=True)
        )

    def _challenges(self) -> tuple[Challenge, ...]:
        cards = self._shuffled(dict.fromkeys(challenge.card for challenge in self._deck.challenges))
        return tuple(sorted(self._deck.challenges, key=lambda challenge: cards.index(challenge.card)))

    def _watzit_cards(self) -> tuple[WatzitCard, ...]:
        piles = {
            pile: self._fresh_first(lines)[: self._limit * LINES_PER_CARD]
            for pile, lines in _distinct_piles(self._deck).items()
        }
        return _cards(separate_lines(_with_empty_lines(piles), self._deck.language))


def _loose_expressions(deck: Deck) -> list[Expression]:
    """The rows that no `card` cell assigns to a face, each once."""
    placed = {identity(row) for row in deck.expressions if row.card}
    distinct = {identity(row): row for row in deck.expressions if not row.card}
    return [row for key, row in distinct.items() if key not in placed]


def _distinct_piles(deck: Deck) -> dict[Pile, list[Line]]:
    """Each pile's lines, each once, but for the empty ones."""
    distinct = {(line.pile, identity(line) or index): line for index, line in enumerate(deck.lines)}
    return {pile: [line for line in distinct.values() if line.pile == pile] for pile in PILES}


def written_cards(expressions: Iterable[Expression]) -> list[list[Expression]]:
    cards: dict[str, list[Expression]] = {}
    for row in expressions:
        if row.card:
            cards.setdefault(row.card, []).append(row)
    return list(cards.values())


def _faces(groups: list[list[Expression]]) -> list[Face]:
    return [Face(number, group[0].level, tuple(group)) for number, group in enumerate(groups, start=1)]


def _with_empty_lines(piles: dict[Pile, list[Line]]) -> dict[Pile, list[Line]]:
    missing = min(len(piles["A"]), len(piles["B"])) - len(piles["C"])
    return piles | {"C": piles["C"] + [_EMPTY_LINE] * missing}


def _cards(piles: dict[Pile, list[Line]]) -> tuple[WatzitCard, ...]:
    cards = [
        WatzitCard(index + 1, pile, tuple(lines[index * LINES_PER_CARD : (index + 1) * LINES_PER_CARD]))
        for pile, lines in piles.items()
        for index in range(len(lines) // LINES_PER_CARD)
    ]
    return tuple(sorted(cards, key=lambda card: card.number))


def _as_written(deck: Deck) -> Deal:
    """Nothing is shuffled or left out: a last face may be short, and a last card repeats its lines."""
    if deck.game == "watzit":
        piles = _with_empty_lines({pile: [row for row in deck.lines if row.pile == pile] for pile in PILES})
        for lines in piles.values():
            while spare := len(lines) % LINES_PER_CARD:
                lines.append(lines[-spare])
        return Deal(cards=_cards(piles))

    groups: list[list[Expression]] = []
    filling: dict[str, list[Expression]] = {}
    for row in deck.expressions:
        key = f"card {row.card}" if row.card else row.level
        if key not in filling:
            groups.append(filling.setdefault(key, []))
        filling[key].append(row)
        if not row.card and len(filling[key]) == FACE_SIZES[row.level]:
            del filling[key]
    faces = _faces(groups)
    # Each pawn leads to the colour that is written next.
    led = (replace(face, pawn=(after or face).level) for face, after in zip_longest(faces, faces[1:]))
    return Deal(faces=tuple(led), challenges=deck.challenges)

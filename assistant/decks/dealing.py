"""Turn a deck's rows into the cards of one game, or into the numbered cards that are printed."""

import zlib
from collections.abc import Sequence
from typing import Any

from assistant.decks.cards import Deal, Deck
from assistant.decks.formats import FORMATS, printing_of
from assistant.decks.shuffling import Shuffler

# Of each sort: more than any game uses, and it keeps a huge deck's saved games small.
_CARDS_PER_GAME = 200


def deal(deck: Deck[Any], seed: int, in_order: bool = False, seen: Sequence[str] = ()) -> Deal:
    """The cards of one game. Those in `seen` (identities, oldest first) come after the fresh ones."""
    form, shuffler = FORMATS[deck.game], Shuffler(seed, seen, _CARDS_PER_GAME, deck.favourites)
    dealt: Deal = form.as_written(deck) if in_order else form.deal(deck, shuffler)
    return dealt


def printed_deal(deck: Deck[Any], seed: int = 0) -> Deal:
    """The cards of a deck's first printing.

    Version 0.1.0 kept no editions, so the sets that it printed are found again only by dealing them this way.
    """
    dealt: Deal = printing_of(deck.game).first(deck, Shuffler(seed, seen=(), limit=len(deck.rows)))
    return dealt


def edition(game: str, printed: Deal) -> str:
    """Four digits that follow from the numbered cards."""
    return str(1000 + zlib.crc32(repr(printing_of(game).fingerprint(printed)).encode()) % 9000)

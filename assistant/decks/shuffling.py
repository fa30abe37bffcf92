"""The chance in a deal."""

import random
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from assistant.decks.cards import Entry, EntryT, identity

_Item = TypeVar("_Item")
_OTHERS_PER_FAVOURITE = 2


class Shuffler:
    """No more than `limit` cards of one sort are to be dealt.

    Rows are named by their identities. Those `seen`, oldest first, come late, and `favourites` early.
    """

    def __init__(self, seed: int, seen: Sequence[str], limit: int, favourites: Collection[str] = ()) -> None:
        self.limit = limit
        self._random = random.Random(seed)
        self._staleness = {key: rank for rank, key in enumerate(seen, start=1)}
        self._favourites = favourites

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        # Python promises the sequence of random(), not that of shuffle(), and printed numbers must last.
        return sorted(items, key=lambda _: self._random.random())

    def rows(self, entries: Iterable[EntryT]) -> list[EntryT]:
        """The favourites are scattered among the first, so that they are shared out over several cards."""
        ordered = sorted(self.shuffled(entries), key=self._age)
        favourites = [entry for entry in ordered if self._is_favourite(entry)]
        others = [entry for entry in ordered if not self._is_favourite(entry)]
        few = min(len(others), _OTHERS_PER_FAVOURITE * len(favourites))
        turns = self.shuffled([iter(favourites)] * len(favourites) + [iter(others)] * few)
        return [*map(next, turns), *others[few:]]

    def cards(self, cards: Iterable[_Item], rows: Callable[[_Item], Sequence[Entry]]) -> list[_Item]:
        def rank(card: _Item) -> tuple[bool, int]:
            return not any(map(self._is_favourite, rows(card))), max(map(self._age, rows(card)))

        return sorted(self.shuffled(cards), key=rank)

    def _age(self, entry: Entry) -> int:
        return self._staleness.get(identity(entry), 0) if self._staleness else 0

    def _is_favourite(self, entry: Entry) -> bool:
        return bool(self._favourites) and identity(entry) in self._favourites

"""The chance in a deal."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from assistant.decks.cards import Entry, EntryT, identity

_Item = TypeVar("_Item")


class Shuffler:
    """`seen` are identities, oldest first. No more than `limit` cards of one sort are to be dealt."""

    def __init__(self, seed: int, seen: Sequence[str], limit: int) -> None:
        self.limit = limit
        self._random = random.Random(seed)
        self._staleness = {key: rank for rank, key in enumerate(seen, start=1)}

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        # Python promises the sequence of random(), not that of shuffle(), and printed numbers must last.
        return sorted(items, key=lambda _: self._random.random())

    def age(self, entry: Entry) -> int:
        return self._staleness.get(identity(entry), 0) if self._staleness else 0

    def fresh_first(self, entries: Iterable[EntryT]) -> list[EntryT]:
        return sorted(self.shuffled(entries), key=self.age)

"""What decks hold, once read. Each game has its own kind of row and of deal."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from assistant.languages.language import Language

# The lines of a recap, each as its opening and its answer.
Shown: TypeAlias = Sequence[tuple[str, str]]


class Entry(ABC):
    """A row of a deck: a frozen dataclass with a field for each column. Any other has no `repr`."""

    @property
    @abstractmethod
    def parts(self) -> tuple[str, ...]:
        """The texts that make the card, in reading order."""

    @property
    @abstractmethod
    def answers(self) -> list[str]:
        """What has to be said to find it."""

    @property
    def is_fixed(self) -> bool:
        """Whether it says something of its card, such as its number, that is otherwise dealt."""
        return False

    @abstractmethod
    def is_among(self, shown: Shown) -> bool: ...


EntryT = TypeVar("EntryT", bound=Entry)


@dataclass(frozen=True)
class Deck(Generic[EntryT]):
    """The rows of one or more files, as written.

    Where the built-in deck is one of them, the `favourites` are the identities of the others' rows.
    """

    name: str
    game: str
    language: Language
    rows: tuple[EntryT, ...] = ()
    favourites: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Deal:
    """Every card of one game, in drawing order. With the seed and the log, this is the whole game.

    A game adds its fields, each with an empty default. Their names are part of the saved format.
    """

    @property
    def rows(self) -> tuple[Entry, ...]:
        return ()


DealT = TypeVar("DealT", bound=Deal)


def identity(entry: Entry) -> str:
    """What makes two rows the same card, whatever their case, punctuation or level."""
    return " ".join(re.findall(r"\w+|\|", "|".join(entry.parts).replace("*", "").casefold()))


def identities(rows: Iterable[Entry]) -> set[str]:
    return set(filter(None, map(identity, rows)))

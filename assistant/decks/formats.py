"""What a game tells of its decks: their columns and checks, and how they are dealt and printed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeAlias

from pydantic import AfterValidator, TypeAdapter

from assistant.decks.cards import Deal, DealT, Deck, EntryT
from assistant.decks.paper.card import PaperCard, Wording
from assistant.decks.shuffling import Shuffler
from assistant.languages.language import Language
from assistant.languages.messages import host_language, say
from assistant.paths import bundled

if TYPE_CHECKING:
    from assistant.decks.paper.drawing import CardDrawing


class RowError(Exception):
    """Its arguments are everything that is wrong with one row."""


@dataclass(frozen=True)
class Column:
    """`names` are its headings in each language, where they are not `name`. The `aliases` are read too.

    A cell with a `choice` holds one of a few words, which that function recognises. A `label` may be a date
    or a number. Real bold is kept in a `bold` column. One with `items` holds a list, whose items may be
    punctuated `like` another column. The page offers its `options`, in each language.
    """

    name: str
    names: Mapping[Language, str] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    required: bool = False
    choice: Callable[[str], object] | None = None
    label: bool = False
    bold: bool = False
    items: bool = False
    like: str = ""
    options: Mapping[Language, tuple[str, ...]] = field(default_factory=dict)

    def heading(self, language: Language) -> str:
        return self.names.get(language, self.name)

    @property
    def title(self) -> str:
        """What a message calls it."""
        return self.heading(host_language())


class Printing(ABC, Generic[EntryT, DealT]):
    """Numbered cards on paper. A number that was printed must never come to mean another card."""

    @abstractmethod
    def first(self, deck: Deck[EntryT], shuffler: Shuffler) -> DealT:
        """The cards of a deck's first printing."""

    @abstractmethod
    def fingerprint(self, deal: DealT) -> object:
        """An edition's digits follow from its `repr`, which must therefore never change."""

    @abstractmethod
    def on_paper(self, deal: DealT) -> DealT:
        """What of a deal is printed."""

    def for_play(self, printed: DealT, language: Language) -> DealT:
        """With what play needs besides."""
        return printed

    @abstractmethod
    def meanings(self, deal: DealT) -> dict[int, Hashable]:
        """What each number stands for, as far as the paper shows it."""

    @abstractmethod
    def carried_over(self, earlier: DealT, deck: Deck[EntryT]) -> DealT:
        """The earlier cards whose rows are all still in the deck, with those rows as they are now."""

    @abstractmethod
    def extended(self, kept: DealT, deck: Deck[EntryT], after: int) -> DealT:
        """The `kept` cards, then those that the deck's other rows make, numbered from `after` + 1."""

    @abstractmethod
    def cards(self, deal: DealT, say: Wording) -> Iterable[PaperCard]: ...

    @abstractmethod
    def drawing(self) -> "type[CardDrawing[Any]]":
        """Import it in here, so that play does not wait for the PDF library."""


class DeckFormat(ABC, Generic[EntryT, DealT]):
    columns: tuple[Column, ...]
    deal_type: type[DealT]
    printing: Printing[EntryT, DealT] | None = None

    @property
    def required(self) -> list[str]:
        return [column.name for column in self.columns if column.required]

    def title(self, column: str) -> str:
        return next(each.title for each in self.columns if each.name == column)

    def built_in(self, game: str, language: Language) -> Path:
        return bundled(f"cards/{language}/{game}.csv")

    @abstractmethod
    def entry(self, values: dict[str, str]) -> EntryT | None:
        """A row, from its tidied cells by column. None if it holds no card. Raises RowError."""

    def released_entry(self, values: dict[str, str]) -> EntryT | None:
        """The row as version 0.1.0 read it, which its printed sets were dealt from."""
        return self.entry(values)

    def mixed(self, row: EntryT, deck_number: int) -> EntryT:
        """The row as it stands among those of other decks."""
        return row

    def alternatives(self, opening: str, answer: str, deck: Deck[EntryT]) -> Iterable[str]:
        """What else the deck accepts for an answer that is judged alone, if it is one of its own."""
        return ()

    def problems(self, entries: Sequence[tuple[str, EntryT]], language: Language) -> Iterable[str]:
        """What should be mended. Each entry comes with its place, and each message starts with one."""
        return ()

    def warnings(self, entries: Sequence[tuple[str, EntryT]], language: Language) -> Iterable[str]:
        return ()

    @abstractmethod
    def deal(self, deck: Deck[EntryT], shuffler: Shuffler) -> DealT: ...

    @abstractmethod
    def as_written(self, deck: Deck[EntryT]) -> DealT:
        """Nothing is shuffled or left out."""

    def from_box(self, deck: Deck[EntryT]) -> DealT:
        """What the referee knows of a box whose owner has typed these rows, which may be few or none."""
        return self.deal_type()

    @abstractmethod
    def examples(self, deck: Deck[EntryT]) -> Iterable[Sequence[str]]:
        """The cells of a few rows, for a new deck to start from."""


# By game. `rules.registry.register` fills it.
FORMATS: dict[str, DeckFormat[Any, Any]] = {}


def _known(game: str) -> str:
    if game not in FORMATS:
        raise ValueError(f"there is no game called {game!r}")
    return game


GameName: TypeAlias = Annotated[str, AfterValidator(_known)]


def printing_of(game: str) -> Printing[Any, Any]:
    if printing := FORMATS[game].printing:
        return printing
    raise say.error("editions.unprintable", game=game.title())


def deal_fields(game: str, deal: Deal, brief: bool = False) -> object:
    """For JSON. If `brief`, defaults are left out."""
    return _adapter(game).dump_python(deal, mode="json", exclude_defaults=brief)


def deal_from(game: str, fields: object) -> Deal:
    """Raises ValueError if they are not a deal of that game."""
    return _adapter(game).validate_python(fields)


@cache
def _adapter(game: str) -> TypeAdapter[Deal]:
    return TypeAdapter(FORMATS[game].deal_type)

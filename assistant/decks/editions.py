"""Printed sets of cards. Each is kept as it was printed, under the four digits that its cards bear."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from pydantic import TypeAdapter

from assistant.decks.cards import Deal, Deck, GameName
from assistant.decks.dealing import edition, printed_deal
from assistant.decks.numbering import carried_over, extended, identities, meanings, on_paper
from assistant.decks.reading import Upload, built_in, load_decks
from assistant.errors import ArbitreError
from assistant.paths import bundled, home
from assistant.text.language import Language
from assistant.writing import explained, write_whole

FORMAT = 1
NUMBERS = range(1000, 10_000)


@dataclass(frozen=True)
class Edition:
    """`name` is the deck's, as on the cards. `sources` tells which decks it was last printed from."""

    number: int
    name: str
    game: GameName
    language: Language
    sources: frozenset[str]
    deal: Deal

    @cached_property
    def cards(self) -> dict[int, object]:
        """What each number stands for."""
        return dict(meanings(self.deal))

    @property
    def is_built_in(self) -> bool:
        return self.sources == _sources((), self.game, self.language)


class WhichEditionError(ArbitreError):
    """Several printed sets could be on the table. Ask, and try again with the `number` of one."""

    def __init__(self, editions: Sequence[Edition]) -> None:
        listed = ", ".join(f"{each.number} ({each.name})" for each in editions)
        super().__init__(
            f"Which printed cards are on the table? They could be edition {listed}.",
            "Add --edition and the four digits at the foot of a card.",
        )
        self.editions = tuple(editions)


def edition_named(number: int) -> Edition | None:
    for folder in (_folder(), _pinned_folder()):
        if (path := folder / f"{number}.json").exists():
            return _read(path)
    return None


def candidates(game: GameName, language: Language, decks: Sequence[Path | Upload] = ()) -> list[Edition]:
    """The sets that could be meant, the last printed first. One that another only adds to is left out."""
    kept, sources = _all_in(_folder(), game), _sources(decks, game, language)
    found = [each for each in kept if each.sources == sources]
    pinned = [] if found else [each for each in _all_in(_pinned_folder(), game) if each.sources == sources]
    if not decks:
        found = [each for each in kept if each.language == language]
    elif not found and not pinned:
        found = [each for each in kept if each.sources & sources and not each.is_built_in]
        if not found:
            rows = identities(load_decks(decks, game, language))
            found = [each for each in kept if not each.is_built_in and _mostly(identities(each.deal), rows)]
    found += pinned
    return [each for each in found if not any(each.cards.items() < other.cards.items() for other in found)]


def edition_on_the_table(
    game: GameName, language: Language, decks: Sequence[Path | Upload] = (), number: int | None = None
) -> Edition:
    """The set with that `number`, or else the only one that can be meant."""
    found = candidates(game, language, decks) if number is None else [*filter(None, [edition_named(number)])]
    if len(found) > 1:
        raise WhichEditionError(found)
    chosen = found[0] if found else _printed_elsewhere(game, language, decks, number)
    if chosen.game != game:
        raise ArbitreError(
            f"Edition {number} is a set of {chosen.game.title()} cards: {chosen.name}.",
            f"Play {chosen.game}, or check the four digits at the foot of a card.",
        )
    if chosen.is_built_in and chosen.language != language:
        raise ArbitreError(f"Edition {number} is {chosen.name}.", f"Play it with --lang {chosen.language}.")
    return chosen


def next_edition(deck: Deck, decks: Sequence[Path]) -> tuple[Edition, Edition | None]:
    """What printing `deck`, read from `decks`, gives now, and the earlier set whose numbers that keeps."""
    sources = _sources(decks, deck.game, deck.language)
    known = [*_all_in(_folder(), deck.game), *_all_in(_pinned_folder(), deck.game)]
    related: list[tuple[Edition, Deal]] = []
    for each in known:
        same = each.sources == sources
        if same or not each.is_built_in:
            kept = carried_over(each.deal, deck)
            if same or _mostly(each.cards, meanings(kept)):
                related.append((each, kept))
    earlier, kept = max(related, key=lambda pair: len(meanings(pair[1])), default=(None, Deal()))
    if kept == Deal():
        earlier, deal = None, printed_deal(deck)
    else:
        deal = extended(kept, deck, after=max(max(each.cards) for each, _ in related))
    return _numbered(deck, sources, deal, known), earlier


def keep(printed: Edition) -> None:
    path = _folder() / f"{printed.number}.json"
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, to_json(printed), private=True)


def to_json(printed: Edition) -> bytes:
    fields = _EDITION.dump_python(printed, mode="json", exclude_defaults=True)
    return json.dumps({"format": FORMAT, **fields}, separators=(",", ":")).encode() + b"\n"


def marks(deal: Deal, game: GameName) -> tuple[str, ...]:
    """The digits that the cards of a game may bear: its set's, then those of the sets that it adds to."""
    cards = meanings(deal).items()
    known = (*_all_in(_folder(), game), *_all_in(_pinned_folder(), game))
    within = sorted(
        (each for each in known if each.cards.items() <= cards), key=lambda each: -len(each.cards)
    )
    return tuple(dict.fromkeys(str(each.number) for each in within)) or (edition(deal),)


def _printed_elsewhere(
    game: GameName, language: Language, decks: Sequence[Path | Upload], number: int | None
) -> Edition:
    """A set that was not kept here can be dealt again from its deck, and is kept from then on."""
    deck = load_decks(decks, game, language)
    found = _numbered(deck, _sources(decks, game, language), printed_deal(deck), known=())
    if number not in (None, found.number):
        raise ArbitreError(
            f"Edition {number} was not printed on this computer, and {deck.name} does not make it.",
            "Check the four digits at the foot of a card. Or name with --deck the deck as it was when "
            f"printed, or copy {number}.json from the computer that printed it to {_folder()}.",
        )
    if found.cards:
        keep(found)
    return found


def _numbered(deck: Deck, sources: frozenset[str], deal: Deal, known: Iterable[Edition]) -> Edition:
    """The same cards keep their digits, and other cards never get them."""
    made = Edition(int(edition(deal)), deck.name, deck.game, deck.language, sources, on_paper(deal))
    if same := next((each for each in known if each.cards == made.cards), None):
        return replace(made, number=same.number)
    taken = {path.stem for folder in (_folder(), _pinned_folder()) for path in _files(folder)}
    free = (each for each in chain(range(made.number, NUMBERS.stop), NUMBERS) if str(each) not in taken)
    return replace(made, number=next(free))


def _mostly(part: Iterable[object], whole: Iterable[object]) -> bool:
    items = set(part)
    return 2 * len(items.intersection(whole)) > len(items)


def _sources(decks: Sequence[Path | Upload], game: GameName, language: Language) -> frozenset[str]:
    """The built-in deck is named apart, as it moves with each installation."""
    ours = built_in(game, language).resolve()
    places = (deck.resolve() if isinstance(deck, Path) else f"upload {deck.name}" for deck in decks or [ours])
    return frozenset(f"built-in {language}" if place == ours else str(place) for place in places)


def _folder() -> Path:
    return home() / "editions"


def _pinned_folder() -> Path:
    """The built-in decks as earlier releases printed them."""
    return bundled("cards/editions")


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]" * 4 + ".json"), key=lambda path: -path.stat().st_mtime_ns)


def _all_in(folder: Path, game: GameName) -> list[Edition]:
    return [each for each in map(_read, _files(folder)) if each.game == game]


def _read(path: Path) -> Edition:
    remedy = "Restore that file. If you no longer have those cards, remove it."
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise ArbitreError(f"{path} was printed by a newer Arbitre.", "Upgrade Arbitre to play it.")
        return _EDITION.validate_python(fields)
    except OSError as error:
        raise ArbitreError(f"Cannot read the printed edition {path}: {error.strerror}.", remedy) from None
    except (ValueError, KeyError, TypeError):
        raise ArbitreError(f"The printed edition {path} is damaged.", remedy) from None


_EDITION = TypeAdapter(Edition)

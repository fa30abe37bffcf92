"""Printed sets of cards. Each is kept as it was printed, under the four digits that its cards bear."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from assistant.decks.cards import Deal, Deck, identities
from assistant.decks.dealing import edition, printed_deal
from assistant.decks.formats import GameName, deal_fields, deal_from, printing_of
from assistant.decks.reading import Upload, built_in, load_decks
from assistant.decks.unrecorded import dealt_again, digits_of_printout
from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.paths import bundled, home
from assistant.writing import explained, write_whole

FORMAT = 1
NUMBERS = range(1000, 10_000)


@dataclass(frozen=True)
class Edition:
    """`name` is the deck's, as on the cards. `sources` tells which decks it was last printed from.

    Sets with different seeds group the same rows differently, and share no numbers.
    """

    number: int
    name: str
    game: GameName
    language: Language
    sources: frozenset[str]
    deal: Deal
    seed: int = 0

    @cached_property
    def cards(self) -> dict[int, object]:
        """What each number stands for."""
        return dict(printing_of(self.game).meanings(self.deal))

    @property
    def is_built_in(self) -> bool:
        return self.sources == _sources((), self.game, self.language)


class WhichEditionError(ArbitreError):
    """Several printed sets could be on the table. Ask, and try again with the `number` of one.

    Where nobody can be asked, `assumed` is the one to play, if there is any.
    """

    def __init__(self, editions: Sequence[Edition], assumed: Edition | None = None) -> None:
        listed = ", ".join(f"{each.number} ({each.name})" for each in editions)
        super().__init__(*say.fault("editions.which", listed=listed))
        self.editions = tuple(editions)
        self.assumed = assumed


def edition_named(number: int) -> Edition | None:
    for folder in (_folder(), _pinned_folder()):
        if (path := folder / f"{number}.json").exists():
            return _read(path)
    return None


def own_editions(game: GameName) -> list[Edition]:
    """Those printed here from the players' own decks, the latest first."""
    return [each for each in _all_in(_folder(), game) if not each.is_built_in]


def was_printed(game: GameName, language: Language, decks: Sequence[Path | Upload]) -> bool:
    return bool(_candidates(game, language, decks) or _unrecorded_number(decks))


def edition_on_the_table(
    game: GameName,
    language: Language,
    decks: Sequence[Path | Upload] = (),
    number: int | None = None,
    notify: Callable[[str], None] | None = None,
) -> Edition:
    """The set with that `number`, or else the only one that can be meant."""
    if number is None:
        found = _candidates(game, language, decks)
        if len(found) > 1:
            kept_here = [each for each in found if _path(each.number).exists()]
            plain = not kept_here[1:] and all(each.is_built_in for each in kept_here)
            raise WhichEditionError(found, found[0] if plain else None)
        if found:
            return found[0]
        number = _unrecorded_number(decks)
    chosen = edition_named(number) if number else None
    if not chosen:
        deck = load_decks(decks, game, language, notify, literal=True)
        if number is None and decks:
            _ask_if_numbered_anew(deck, decks)
        chosen = _not_kept(deck, decks, number)
    _check_game(chosen, game)
    if chosen.is_built_in and chosen.language != language:
        raise say.error("editions.other_language", number=number, name=chosen.name, language=chosen.language)
    return chosen


def next_edition(
    deck: Deck[Any], decks: Sequence[Path | Upload], adding_to: int | None = None, seed: int = 0
) -> tuple[Edition, Edition | None]:
    """What printing `deck`, read from `decks`, gives now, and the earlier set whose numbers that keeps."""
    if adding_to:
        named = edition_named(adding_to) or _not_kept(_literal(deck, decks), decks, adding_to)
        _check_game(named, deck.game)
        return _reprint(deck, decks, named)
    made, earlier = _reprint(deck, decks, seed=seed)
    if not (earlier or seed) and (number := _unrecorded_number(decks)):
        with suppress(ArbitreError):  # Then that set cannot be added to, and this one starts afresh.
            return _reprint(deck, decks, _not_kept(_literal(deck, decks), decks, number))
    return made, earlier


def keep(printed: Edition) -> None:
    path = _path(printed.number)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, to_json(printed), private=True)


def to_json(printed: Edition) -> bytes:
    fields = _EDITION.dump_python(printed, mode="json", exclude={"deal"})
    fields["deal"] = deal_fields(printed.game, printed.deal, brief=True)
    return json.dumps({"format": FORMAT, **fields}, separators=(",", ":")).encode() + b"\n"


def marks(deal: Deal, game: GameName) -> tuple[str, ...]:
    """The digits that the cards of a game may bear: its set's, then those of the sets that it adds to."""
    cards = printing_of(game).meanings(deal).items()
    within = sorted(
        (each for each in _known(game) if each.cards.items() <= cards), key=lambda each: -len(each.cards)
    )
    if not within or within[0].cards.items() != cards:
        return (edition(game, deal), *(str(each.number) for each in within))
    return tuple(dict.fromkeys(str(each.number) for each in within))


def _candidates(game: GameName, language: Language, decks: Sequence[Path | Upload]) -> list[Edition]:
    """The sets that could be meant. One that another only adds to is left out."""
    kept, sources = _all_in(_folder(), game), _sources(decks, game, language)
    found = [each for each in kept if each.sources == sources]
    if all(each.seed for each in found) and sources == _sources((), game, language):
        # The built-in cards may have been printed anywhere, by any release.
        pinned = (each for each in _all_in(_pinned_folder(), game) if each.sources == sources)
        found += sorted(pinned, key=lambda each: max(each.cards))
        found.append(_reprint(load_decks([], game, language), [])[0])
    own = [each for each in kept if not each.is_built_in]
    if not decks:
        found += [each for each in own if each.language == language]
    elif not found:
        found = [each for each in own if each.sources & sources]
        if own and not found:
            rows = identities(load_decks(decks, game, language, notify=lambda _: None).rows)
            found = [each for each in own if _mostly(identities(each.deal.rows), rows)]
    found = [each for each in found if each is next(one for one in found if one.number == each.number)]
    return [each for each in found if not any(each.cards.items() < other.cards.items() for other in found)]


def _reprint(
    deck: Deck[Any], decks: Sequence[Path | Upload], named: Edition | None = None, seed: int = 0
) -> tuple[Edition, Edition | None]:
    sources, known = _sources(decks, deck.game, deck.language), _known(deck.game)
    printing, seed = printing_of(deck.game), named.seed if named else seed
    related: list[tuple[Edition, Deal]] = []
    for each in known:
        same = each.sources == sources
        if each.seed == seed and (same or not each.is_built_in):
            kept = printing.carried_over(each.deal, deck)
            if same or _mostly(each.cards, printing.meanings(kept)):
                related.append((each, kept))
    earlier, kept = max(related, key=lambda pair: len(printing.meanings(pair[1])), default=(None, Deal()))
    if named:
        earlier, kept = named, printing.carried_over(named.deal, deck)
        related.append((named, kept))
    elif not kept.rows:
        return _numbered(deck, sources, printed_deal(deck, seed), known, seed), None
    deal = printing.extended(kept, deck, after=max(max(each.cards) for each, _ in related))
    return _numbered(deck, sources, deal, known, seed), earlier


def _unrecorded_number(decks: Sequence[Path | Upload]) -> int | None:
    number = digits_of_printout(decks[0]) if decks and isinstance(decks[0], Path) else None
    return number if number and not edition_named(number) else None


def _literal(deck: Deck[Any], decks: Sequence[Path | Upload]) -> Deck[Any]:
    return load_decks(decks, deck.game, deck.language, notify=lambda _: None, literal=True)


def _ask_if_numbered_anew(literal: Deck[Any], decks: Sequence[Path | Upload]) -> None:
    """Version 0.1.0 printed numbers and pawns of its own, whatever the deck said of them."""
    deck = load_decks(decks, literal.game, literal.language, notify=lambda _: None)
    if any(row.is_fixed for row in deck.rows):
        today, released = _reprint(deck, decks)[0], _reprint(literal, decks)[0]
        if today.cards != released.cards:
            raise WhichEditionError([today, released], today)


def _not_kept(deck: Deck[Any], decks: Sequence[Path | Upload], number: int | None) -> Edition:
    """A set printed elsewhere, or by version 0.1.0, is dealt again from its deck, and kept from then on.

    `deck` is read literally, as that version did. Later ones print no faulty row, but split typed lists.
    """
    found = _reprint(deck, decks)[0]
    if number and number != found.number:
        with suppress(ArbitreError):
            later = _reprint(load_decks(decks, deck.game, deck.language, notify=lambda _: None), decks)[0]
            found = later if later.number == number else found
    if number and number != found.number:
        deal = dealt_again(deck, number)
        if not deal:
            raise say.error("editions.unknown", number=number, name=deck.name, folder=_folder())
        found = replace(found, number=number, deal=printing_of(deck.game).on_paper(deal))
    if found.cards:
        with suppress(ArbitreError):  # A full or read-only disk is no reason to stop a game.
            keep(found)
    return found


def _check_game(chosen: Edition, game: GameName) -> None:
    if chosen.game != game:
        raise say.error(
            "editions.other_game", number=chosen.number, game=chosen.game.title(), name=chosen.name
        )


def _numbered(
    deck: Deck[Any], sources: frozenset[str], deal: Deal, known: Sequence[Edition], seed: int
) -> Edition:
    """The same cards keep their digits, and other cards never get them."""
    name = next((each.name for each in known if each.is_built_in and each.sources == sources), deck.name)
    made = Edition(
        int(edition(deck.game, deal)),
        name,
        deck.game,
        deck.language,
        sources,
        printing_of(deck.game).on_paper(deal),
        seed,
    )
    if same := next((each for each in known if each.cards == made.cards), None):
        return replace(made, number=same.number, seed=same.seed)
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


def _path(number: int) -> Path:
    return _folder() / f"{number}.json"


def _pinned_folder() -> Path:
    """The built-in decks as earlier releases printed them."""
    return bundled("cards/editions")


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]" * 4 + ".json"), key=lambda path: -path.stat().st_mtime_ns)


def _known(game: GameName) -> list[Edition]:
    return [*_all_in(_folder(), game), *_all_in(_pinned_folder(), game)]


def _all_in(folder: Path, game: GameName) -> list[Edition]:
    return [each for each in map(_read, _files(folder)) if each.game == game]


def _read(path: Path) -> Edition:
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise say.error("editions.newer", path=path)
        return replace(_EDITION.validate_python(fields), deal=deal_from(fields["game"], fields["deal"]))
    except OSError as error:
        raise say.error("editions.unreadable", path=path, reason=error) from None
    except (ValueError, KeyError, TypeError):
        raise say.error("editions.damaged", path=path) from None


_EDITION = TypeAdapter(Edition)

"""The decks and the printed sets that are on this machine."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from assistant.decks.editions import own_editions
from assistant.decks.own import own_folder
from assistant.decks.reading import read_deck
from assistant.errors import ArbitreError
from assistant.rules.registry import GAMES

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True)
class Cards:
    """A deck's file or a printed set. The `usual` ones are played unless the table chooses others.

    One that was asked for and cannot be read has no `game`. The built-in deck has no `name`.
    """

    name: str
    game: str
    path: Path | None = None
    edition: int | None = None
    usual: bool = False


def built_in_cards(game: str) -> Cards:
    return Cards("", game, Path(game), usual=True)


def own_cards(named: Sequence[str], notify: Callable[[str], None]) -> tuple[Cards, ...]:
    """The files that are `named`, those in the folders named and in Arbitre's own, then the printed sets."""
    folder = own_folder()
    places = [folder / Path(name).expanduser() for name in named if name not in GAMES]
    usual = [place for place in places if not place.is_dir()]
    others = (path for place in (*places, folder) for path in sorted(place.glob("[!.~]*")))
    paths = dict.fromkeys([*usual, *(path for path in others if path.suffix.lower() in _SUFFIXES)])
    found = [cards for path in paths for cards in _decks_in(path, path in usual, notify)]
    for game in GAMES:
        found += [built_in_cards(game)] * (game in named)
        try:
            found += (Cards(_sayable(one.name), game, edition=one.number) for one in own_editions(game))
        except ArbitreError as error:
            notify(str(error))
    return tuple(found)


def _decks_in(path: Path, usual: bool, notify: Callable[[str], None]) -> Iterator[Cards]:
    """A workbook may have a sheet for each game."""
    name = _sayable(path.name)
    try:
        games = {parsed.game for game in GAMES if (parsed := read_deck(path, game)).entries}
    except ArbitreError as error:
        notify(str(error))
        games = set()
    yield from (Cards(name, game, path, usual=usual) for game in sorted(games) or [""] * usual)


def _sayable(file_name: str) -> str:
    for suffix in _SUFFIXES:
        file_name = file_name.replace(suffix, "")
    return " ".join(file_name.replace("_", " ").replace("-", " ").split())

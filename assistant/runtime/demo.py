"""Short recorded games in synthetic voices, with their decks. tools/make_demos.py makes them."""

from functools import partial
from pathlib import Path

from assistant.decks.cards import GameName
from assistant.decks.dealing import deal
from assistant.decks.reading import load_decks
from assistant.languages.language import Language
from assistant.rules.options import KonitoOptions, Options, WatzitOptions
from assistant.rules.setup import Setup

_FOLDER = Path(__file__).resolve().parent
_PLAYERS = {"fr": ("Léa", "Hugo", "Camille", "Nicolas"), "en": ("Lucy", "Oliver", "Sarah", "Ben")}


def recording_of(game: GameName, language: Language) -> Path:
    return _FOLDER / language / f"{game}.opus"


def setup_of(game: GameName, language: Language) -> Setup:
    """The game that was recorded, whatever the user's own rules."""
    players = _PLAYERS[language]
    deck = load_decks([_FOLDER / language / f"{game}.csv"], game, language)
    options = Options(
        konito=KonitoOptions(turn_seconds=45, first_reader=players[0]),
        watzit=WatzitOptions(rounds=1),
        verbosity="brief",
    )
    setup = partial(
        Setup, language=language, options=options, deal=deal(deck, 0, in_order=True), in_order=True
    )
    if game == "watzit":
        return setup(game, "classic", players[:3])
    return setup(game, "teams", players, teams=(players[:2], players[2:]), turns=1)

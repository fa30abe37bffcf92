"""Short recorded games in synthetic voices, with their decks. tools/make_demos.py makes them."""

from pathlib import Path

from assistant.announcer.catalogue import Catalogue
from assistant.decks.dealing import deal
from assistant.decks.reading import load_decks
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.paths import package_folder
from assistant.rules.registry import GAMES
from assistant.rules.setup import Setup
from assistant.settings.rules import Options


def recording_of(game: str, language: Language) -> Path:
    return _folder(game) / f"{language}.opus"


def setup_of(game: str, language: Language) -> Setup:
    """The game that was recorded, whatever the user's own rules."""
    kind = GAMES[game]
    if kind.demo is None:
        raise say.error("cli.no_demo", game=game.title())
    cards = deal(load_decks([_folder(game) / f"{language}.csv"], game, language), 0, in_order=True)
    options = Options(verbosity="brief")
    return kind.demo(
        Setup(
            game,
            kind.default_mode,
            Catalogue(language).texts("demo.players"),
            0,
            language,
            options=options,
            deal=cards,
            in_order=True,
        )
    )


def _folder(game: str) -> Path:
    return package_folder(GAMES[game].package) / "demo"

"""The words of a game's crib. Its rules and phrases are those of play, so it cannot fall behind them."""

from typing import cast

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.phrasing import phrased
from assistant.decks.paper.crib import Crib, Section
from assistant.rules.actions import Action
from assistant.rules.game import Game


def crib_of(game: Game) -> Crib:
    setup = game.setup
    catalogue = Catalogue(setup.language)
    rules = next(effect for effect in game.apply(Action("rules")) if effect.type == "rules")
    # A rule that the referee fits to the players present is worded again for paper.
    keys = (f"rules.{setup.game}.{part}" for part in cast(tuple[str, ...], rules.fields["parts"]))
    sentences = (
        phrased(f"crib.{key}" if f"crib.{key}" in catalogue else key, rules.fields, catalogue) for key in keys
    )
    mode = catalogue.text(f"mode.{setup.game}.{setup.mode}")
    own = (f"{setup.game}.any", f"{setup.game}.{setup.mode}", *[f"{setup.game}.box"] * setup.box)
    return Crib(
        catalogue.text("crib.title", game=setup.game.title(), mode=mode),
        setup.language,
        (
            Section(catalogue.text("crib.rules"), tuple(sentences)),
            Section(catalogue.text("crib.playing"), (catalogue.text("crib.how"),), _phrases(own, catalogue)),
            Section(catalogue.text("crib.any_time"), phrases=_phrases(("shared",), catalogue)),
        ),
    )


def _phrases(tables: tuple[str, ...], catalogue: Catalogue) -> tuple[tuple[str, str], ...]:
    """`crib.<table>.<choice>` tells what that choice does."""
    examples = {name: catalogue.text("crib.example_name") for name in ("player", "name")}
    examples |= dict.fromkeys(("number", "value", "amount"), "2")
    rows = []
    for prefix in (f"crib.{table}." for table in tables):
        for key in (key for key in catalogue.entries if key.startswith(prefix)):
            said = catalogue.text(f"choice.{key.removeprefix(prefix)}.phrases", **examples)
            rows.append((catalogue.text("crib.quoted", text=said), catalogue.text(key)))
    return tuple(rows)

"""All that the rest of the program knows of Konito."""

from dataclasses import replace

from assistant.games.konito.box_follower import BoxRulings
from assistant.games.konito.deck import KonitoDeck
from assistant.games.konito.modes import MODES, parts_for
from assistant.games.konito.options import KonitoOptions
from assistant.games.konito.sentences import TELLING
from assistant.rules.kind import Controls, Form, GameKind, SpokenOption
from assistant.rules.setup import Setup


def _check_deal(setup: Setup) -> None:
    parts = parts_for(setup)
    parts.goal.check_deal(setup, len(parts.sides(setup)))


def _demo(setup: Setup) -> Setup:
    players = setup.players
    options = setup.options.with_section(setup.game, KonitoOptions(turn_seconds=45, first_reader=players[0]))
    return replace(setup, options=options, teams=(players[:2], players[2:]), turns=1)


GAME = GameKind(
    name="konito",
    package=__package__,
    rulings=BoxRulings(),
    modes=MODES,
    options=KonitoOptions,
    deck=KonitoDeck(),
    check_deal=_check_deal,
    telling=TELLING,
    controls=Controls({"hint": "i", "answer": "e"}, host_only=("arrive",)),
    form=Form(
        tuple(
            name
            for name in KonitoOptions.model_fields
            if name not in ("pass_after_seconds", "hint_seconds", "non_readers")
        ),
        marks={"non_reader": "non_readers"},
        cleared=("first_reader",),
        spoken=(
            SpokenOption("ending", ("faces", "red"), ("teams",)),
            SpokenOption("faces_to_win", (5, 10, 20), ("teams",)),
            SpokenOption("challenges", (True, False), ("teams", "board")),
            SpokenOption("turn_seconds", (30, 60, 90), tuple(MODES)),
        ),
    ),
    demo=_demo,
)

"""All that the rest of the program knows of Watzit."""

from collections import Counter
from dataclasses import replace

from assistant.games.watzit.cards import PILES, Piles
from assistant.games.watzit.classic import Classic
from assistant.games.watzit.deck import WatzitDeck
from assistant.games.watzit.duos import Duos
from assistant.games.watzit.options import WatzitOptions
from assistant.games.watzit.rulings import RULINGS
from assistant.games.watzit.sentences import TELLING
from assistant.games.watzit.together import Coop, Teams
from assistant.languages.messages import say
from assistant.rules.checks import check_enough
from assistant.rules.kind import Controls, Form, GameKind, Mode, SpokenOption
from assistant.rules.setup import Setup


def _check_deal(setup: Setup) -> None:
    piles = Counter(card.pile for card in setup.dealt(Piles).cards)
    pile = min(PILES, key=piles.__getitem__)
    hands = (len(setup.teams) or len(setup.players) // 2) if setup.mode == "duos" else len(setup.players)
    # A deck played as written starts again when it runs out, but two players cannot hold one printed hand.
    needed = 1 if setup.in_order and not setup.options.printed else hands
    check_enough(piles[pile], needed, say("setup.pile_cards", pile=pile))


def _demo(setup: Setup) -> Setup:
    options = setup.options.with_section(setup.game, WatzitOptions(rounds=1))
    return replace(setup, players=setup.players[:3], options=options)


_MODES = {
    "classic": Mode(range(3, 9), Classic.opening, "each"),
    "duos": Mode(range(8, 17), Duos.opening, "each", "duos"),
    "teams": Mode(range(4, 17), Teams.opening, "each", "teams"),
    "coop": Mode(range(2, 3), Coop.opening, "each"),
}

GAME = GameKind(
    name="watzit",
    package=__package__,
    rulings=RULINGS,
    modes=_MODES,
    options=WatzitOptions,
    deck=WatzitDeck(),
    check_deal=_check_deal,
    telling=TELLING,
    controls=Controls(
        {"give_up": "a", "next_timer": "y", "no_timer": "n", "swap_all": "d"},
        private=("redraw", "keep"),
        awaited=("keep",),
    ),
    form=Form(
        ("rounds", "drawing_seconds", "guessing_seconds", "finisher_points", "describe"),
        marks={"child": "children", "pro": "pros", "non_drawer": "non_drawers"},
        kept=("describe", "finisher_points"),
        cleared=("best_drawer", "shyest_drawer"),
        spoken=(
            SpokenOption("describe", (True, False), tuple(_MODES)),
            SpokenOption("rounds", (1, 2, 3), tuple(_MODES)),
        ),
    ),
    demo=_demo,
)

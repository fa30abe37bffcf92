"""From what the dialogue settled to a game's setup."""

import random
from collections.abc import Callable
from dataclasses import replace

from assistant.rules.game import Game
from assistant.rules.registry import GAMES
from assistant.rules.setup import Setup
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from assistant.ui.handsfree.plan import Plan


def setup_for(plan: Plan, settings: Settings, notify: Callable[[str], None] = lambda _: None) -> Setup:
    assert plan.game
    secrets, mode = plan.secrets if plan.has_secrets else "", plan.mode_rules
    changes = {"language": plan.language, "rules.printed": secrets == "printed"}
    settings = settings.overridden(changes | _chosen_rules(plan, settings))
    enough = len(plan.names) == plan.count >= mode.fewest(mode.team_count(settings.rules))
    request = Request(
        plan.game,
        plan.mode,
        plan.names if enough else (),
        teams=plan.teams,
        decks=tuple(cards.path for cards in plan.cards_in_play if cards.path),
        in_order=plan.as_written,
        box=secrets == "box",
        edition=plan.edition if secrets == "printed" else None,
        notify=notify,
    )
    setup = prepare(request, settings)
    return _drawn_by_lot(setup) if plan.by_lot else setup


def _chosen_rules(plan: Plan, settings: Settings) -> dict[str, object]:
    """Players are added to those whom the settings name."""
    assert plan.game
    rules, mode = settings.rules, plan.mode_rules
    chosen: dict[str, object] = {f"{plan.game}.{option}": value for option, value in plan.values}
    chosen["extra_seconds"] = rules.extra_seconds | dict(plan.extra)
    for mark, option in GAMES[plan.game].form.marks.items():
        key = f"{plan.game}.{option}"
        chosen[key] = (*rules.value(key), *(name for its, name in plan.marks if its == mark))
    if plan.team_count and mode.groups_option:
        chosen[mode.groups_option] = True
    if mode.count_option:
        # The settings may be those of a larger table.
        usual = min(rules.value(mode.count_option), max(2, plan.count // mode.smallest_team))
        chosen[mode.count_option] = plan.team_count or usual
    return {f"rules.{key}": value for key, value in chosen.items()}


def _drawn_by_lot(setup: Setup) -> Setup:
    shuffled = random.Random(setup.seed).sample(setup.players, len(setup.players))
    sides = Game(replace(setup, players=tuple(shuffled))).table_view(0).sides
    return replace(setup, teams=tuple(side.players for side in sides))

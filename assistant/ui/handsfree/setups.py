"""From what the dialogue settled to a game's setup."""

from assistant.rules.registry import GAMES
from assistant.rules.setup import Setup
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from assistant.ui.handsfree.script import Plan


def setup_for(plan: Plan, settings: Settings) -> Setup:
    assert plan.game
    secrets = plan.secrets if plan.has_secrets else ""
    mode = GAMES[plan.game].modes[plan.mode]
    enough = len(plan.names) == plan.count >= mode.fewest(mode.team_count(settings.rules))
    changes = {"language": plan.language, "rules.printed": secrets == "printed"}
    request = Request(
        plan.game, plan.mode, plan.names if enough else (), box=secrets == "box", edition=plan.edition
    )
    return prepare(request, settings.overridden(changes))

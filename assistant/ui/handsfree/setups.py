"""From what the dialogue settled to a game's setup."""

from assistant.announcer.catalogue import Catalogue
from assistant.rules.setup import Setup
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from assistant.ui.handsfree.script import Plan


def setup_for(plan: Plan, settings: Settings) -> Setup:
    assert plan.game
    quiz, rules = plan.mode == "quiz", settings.rules
    players = plan.names if len(plan.names) == plan.count else ()
    if quiz and rules.konito.quiz_teams and len(players) < 2:
        players = Catalogue(plan.language).texts("default_names")[:2]
    changes = {"language": plan.language, "rules.printed": plan.secrets == "printed" and not quiz}
    request = Request(
        plan.game, plan.mode, players, box=plan.secrets == "box" and not quiz, edition=plan.edition
    )
    return prepare(request, settings.overridden(changes))

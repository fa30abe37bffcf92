"""Konito's modes, each put together from a reader, a goal and a way to make sides."""

from assistant.games.konito.goals import FinishLine, MostFaces, Race, RedFaces, Together
from assistant.games.konito.options import KonitoOptions
from assistant.games.konito.player_reads import PlayerReads
from assistant.games.konito.referee_reads import RefereeReads
from assistant.games.konito.rules import Konito
from assistant.games.konito.state import Parts
from assistant.rules.kind import Mode
from assistant.rules.setup import Setup
from assistant.rules.sides import Side, two_teams


def parts_for(setup: Setup) -> Parts:
    options = setup.options.of(KonitoOptions)
    race = RedFaces() if options.ending == "red" else Race()
    return {
        "teams": Parts(PlayerReads(), race, two_teams, challenges=True),
        "coop": Parts(PlayerReads(), Together(), _one_team),
        "board": Parts(PlayerReads(), FinishLine(), two_teams, pawns=False, challenges=True),
        "quiz": Parts(
            RefereeReads(), MostFaces(), two_teams if setup.teams or options.quiz_teams else _one_team
        ),
    }[setup.mode]


def _one_team(setup: Setup) -> tuple[Side, ...]:
    return (Side(0, setup.players),)


def _opening(setup: Setup) -> Konito:
    return Konito.opening(setup, parts=parts_for(setup))


MODES = {
    "teams": Mode(range(4, 17), _opening, "reader", "teams"),
    "coop": Mode(range(2, 4), _opening, "reader"),
    "board": Mode(range(4, 17), _opening, "reader", "teams"),
    "quiz": Mode(range(1, 17), _opening, "none", "teams", groups_option="konito.quiz_teams"),
}

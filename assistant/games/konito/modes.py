"""Konito's modes, each put together from a reader, a goal and a way to make sides."""

from assistant.games.konito.box import BoxReads
from assistant.games.konito.goals import FinishLine, MostFaces, Race, RedFaces, Together
from assistant.games.konito.options import KonitoOptions
from assistant.games.konito.player_reads import PlayerReads
from assistant.games.konito.referee_reads import RefereeReads
from assistant.games.konito.rules import Konito
from assistant.games.konito.state import Parts
from assistant.rules.kind import Mode
from assistant.rules.setup import Setup
from assistant.rules.sides import Side, teams

_TEAM_COUNT = "konito.team_count"


def parts_for(setup: Setup) -> Parts:
    options = setup.options.of(KonitoOptions)
    race = RedFaces() if options.ending == "red" else Race()
    reader = BoxReads() if setup.box else PlayerReads()
    return {
        "teams": Parts(reader, race, _teams, challenges=True),
        "coop": Parts(reader, Together(), _one_team),
        "board": Parts(reader, FinishLine(), _teams, pawns=False, challenges=True),
        "quiz": Parts(RefereeReads(), MostFaces(), _teams if setup.team_count else _one_team),
    }[setup.mode]


def _teams(setup: Setup) -> tuple[Side, ...]:
    return teams(setup, spread=setup.options.of(KonitoOptions).non_readers)


def _one_team(setup: Setup) -> tuple[Side, ...]:
    return (Side(0, setup.players),)


def _opening(setup: Setup) -> Konito:
    return Konito.opening(setup, parts=parts_for(setup))


MODES = {
    "teams": Mode(range(4, 17), _opening, "reader", "teams", count_option=_TEAM_COUNT),
    "coop": Mode(range(2, 4), _opening, "reader"),
    "board": Mode(range(4, 17), _opening, "reader", "teams", count_option=_TEAM_COUNT),
    "quiz": Mode(range(1, 17), _opening, "none", "teams", "konito.quiz_teams", _TEAM_COUNT),
}

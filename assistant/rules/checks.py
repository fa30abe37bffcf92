"""What is caught before play: a wrong number of players, confusable names, too few cards."""

from collections.abc import Sequence

from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.languages.names import is_name, name_key, same_aloud
from assistant.rules.actions import Effect, Value
from assistant.rules.setup import Setup, those_named

_LONGEST_NAME = 30


class SetupError(ArbitreError):
    """A game that cannot be played as set up. `refusal` lets the announcer say why, in any language."""

    def __init__(self, cause: str, remedy: str, reason: str = "setup", **fields: Value) -> None:
        super().__init__(cause, remedy)
        self.refusal = Effect("refused", 0.0, {"reason": reason, **fields})


class TooFewCards(SetupError):
    def __init__(self, cause: str, remedy: str, held: int, needed: int) -> None:
        super().__init__(cause, remedy, "small_deck")
        self.counts = {"held": held, "needed": needed}


def check_setup(setup: Setup) -> None:
    """Raise SetupError unless the game can be played."""
    _check_mode(setup)
    mode = setup.mode_rules
    teams = min(setup.team_count, mode.most_teams)
    check_headcount(setup, len(setup.players), range(mode.fewest(teams), mode.players.stop))
    for index, name in enumerate(setup.players):
        check_name(name, setup.players[:index], setup.language)
    if setup.teams:
        _check_teams(setup)
    if not setup.box:
        setup.kind.check_deal(setup)


def check_headcount(setup: Setup, count: int, allowed: range) -> None:
    if count in allowed:
        return
    least = allowed[0]
    wanted = say("setup.range", least=least, most=allowed[-1]) if least < allowed[-1] else str(least)
    fitting = say("setup.or").join(mode for mode in setup.kind.modes_for(count) if mode != setup.mode)
    teams = say("setup.with_teams", count=setup.team_count) if setup.team_count > 2 else ""
    raise SetupError(
        say("setup.headcount", game=setup.game.title(), mode=setup.mode + teams, wanted=wanted, count=count),
        say("setup.name_or_choose" if fitting else "setup.name_players", wanted=wanted, modes=fitting),
        "too_few" if count < least else "too_many",
        count=least if count < least else allowed[-1],
    )


def check_name(name: str, others: Sequence[str], language: Language) -> None:
    if len(name) > _LONGEST_NAME or not is_name(name):
        raise SetupError(
            *say.fault("setup.bad_name", name=name[:_LONGEST_NAME], longest_name=_LONGEST_NAME), "bad_name"
        )
    for other in others:
        if name_key(name) == name_key(other):
            raise SetupError(*say.fault("setup.same_name", name=name), "same_name", player=name)
        if same_aloud(name, other, language):
            raise SetupError(
                *say.fault("setup.alike_names", other=other, name=name), "alike_names", players=(other, name)
            )


def check_playing(names: Sequence[str], players: Sequence[str]) -> None:
    """For names given for this one game, where an unknown one is a typing mistake."""
    for name in names:
        if not those_named(players, [name]):
            raise SetupError(*say.fault("setup.not_playing", name=name, players=", ".join(players)))


def _check_mode(setup: Setup) -> None:
    modes = setup.kind.modes
    if setup.mode not in modes:
        raise SetupError(
            *say.fault("setup.no_mode", game=setup.game.title(), mode=setup.mode, modes=", ".join(modes))
        )
    if setup.box and setup.mode_rules.secrets == "none":
        raise SetupError(*say.fault("setup.box_unread", mode=setup.mode))
    if setup.turns is not None and setup.turns < 1:
        raise SetupError(*say.fault("setup.no_turns", turns=setup.turns))


def _check_teams(setup: Setup) -> None:
    sizes = sorted(map(len, setup.teams))
    if sorted(name for team in setup.teams for name in team) != sorted(setup.players):
        raise SetupError(*say.fault("setup.teams_and_players"))
    if not setup.mode_rules.groups:
        raise SetupError(*say.fault("setup.no_teams", mode=setup.mode))
    if setup.mode_rules.groups == "duos":
        if sizes[0] < 2 or sizes[-1] > 3:
            raise SetupError(*say.fault("setup.duos"))
    elif not 2 <= len(sizes) <= setup.mode_rules.most_teams or sizes[-1] - sizes[0] > 1:
        wanted = say("setup.two_to_four" if setup.mode_rules.count_option else "setup.two")
        raise SetupError(*say.fault("setup.uneven", wanted=wanted))


def check_enough(held: int, needed: int, what: str) -> None:
    if held < needed:
        raise TooFewCards(*say.fault("setup.small_deck", needed=needed, what=what, held=held), held, needed)

"""What is caught before play: a wrong number of players, confusable names, too few cards."""

from collections.abc import Sequence

from assistant.errors import ArbitreError
from assistant.languages.language import Language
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
    wanted = f"{least} to {allowed[-1]}" if least < allowed[-1] else str(least)
    fitting = [mode for mode in setup.kind.modes_for(count) if mode != setup.mode]
    instead = f", or choose the mode {' or '.join(fitting)}" if fitting else ""
    teams = f" with {setup.team_count} teams" if setup.team_count > 2 else ""
    raise SetupError(
        f"{setup.game.title()} in mode {setup.mode}{teams} takes {wanted} players, not {count}.",
        f"Name {wanted} players{instead}.",
        "too_few" if count < least else "too_many",
        count=least if count < least else allowed[-1],
    )


def check_name(name: str, others: Sequence[str], language: Language) -> None:
    if len(name) > _LONGEST_NAME or not is_name(name):
        raise SetupError(
            f"{name[:_LONGEST_NAME]!r} cannot be a player's name.",
            f"Give a name that can be said aloud, of at most {_LONGEST_NAME} characters.",
            "bad_name",
        )
    for other in others:
        if name_key(name) == name_key(other):
            raise SetupError(
                f"Two players are called {name}.", "Give one of them a nickname.", "same_name", player=name
            )
        if same_aloud(name, other, language):
            raise SetupError(
                f"{other} and {name} sound too alike for the referee to tell apart.",
                "Give one of them a nickname.",
                "alike_names",
                players=(other, name),
            )


def check_playing(names: Sequence[str], players: Sequence[str]) -> None:
    """For names given for this one game, where an unknown one is a typing mistake."""
    for name in names:
        if not those_named(players, [name]):
            raise SetupError(
                f"The options name {name}, who is not playing.", f"Choose among {', '.join(players)}."
            )


def _check_mode(setup: Setup) -> None:
    modes = setup.kind.modes
    if setup.mode not in modes:
        raise SetupError(f"{setup.game.title()} has no mode {setup.mode!r}.", f"Choose {', '.join(modes)}.")
    if setup.box and setup.mode_rules.secrets == "none":
        raise SetupError(
            "The referee cannot read out the cards of your box.",
            f"Play the {setup.mode} with a deck, without --box.",
        )
    if setup.turns is not None and setup.turns < 1:
        raise SetupError(f"A game cannot last {setup.turns} turns.", "Ask for at least one turn.")


def _check_teams(setup: Setup) -> None:
    sizes = sorted(map(len, setup.teams))
    if sorted(name for team in setup.teams for name in team) != sorted(setup.players):
        raise SetupError("The teams do not match the players.", "Put each player in exactly one team.")
    if not setup.mode_rules.groups:
        raise SetupError(f"The mode {setup.mode} has no teams.", "Leave them out, or choose the mode teams.")
    if setup.mode_rules.groups == "duos":
        if sizes[0] < 2 or sizes[-1] > 3:
            raise SetupError("A duo is two players, or three for an odd one out.", "Pair the players again.")
    elif not 2 <= len(sizes) <= setup.mode_rules.most_teams or sizes[-1] - sizes[0] > 1:
        wanted = "two to four" if setup.mode_rules.count_option else "two"
        raise SetupError(
            f"There must be {wanted} teams, as equal as can be.", "Move players to even them out."
        )


def check_enough(held: int, needed: int, what: str) -> None:
    if held < needed:
        raise TooFewCards(
            f"The deck is too small: this game needs {needed} {what}, and the deck makes {held}.",
            "Add rows, mix in another deck with --deck, or play a shorter or smaller game.",
            held,
            needed,
        )

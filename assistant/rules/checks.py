"""What is caught before play: a wrong number of players, confusable names, too few cards."""

from collections import Counter
from collections.abc import Sequence

from assistant.decks.cards import PILES
from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.languages.sounds import sound_alike
from assistant.languages.spelling import fold
from assistant.rules.actions import Effect, Value
from assistant.rules.setup import MODES, Setup, those_named

_LONGEST_NAME = 30


class SetupError(ArbitreError):
    """A game that cannot be played as set up. `refusal` lets the announcer say why, in any language."""

    def __init__(self, cause: str, remedy: str, reason: str = "setup", **fields: Value) -> None:
        super().__init__(cause, remedy)
        self.refusal = Effect("refused", 0.0, {"reason": reason, **fields})


def check_setup(setup: Setup) -> None:
    """Raise SetupError unless the game can be played."""
    _check_mode(setup)
    check_headcount(setup, len(setup.players))
    for index, name in enumerate(setup.players):
        check_name(name, setup.players[:index], setup.language)
    if setup.teams:
        _check_teams(setup)
    if not setup.box:
        _check_deck(setup)


def check_headcount(setup: Setup, count: int) -> None:
    allowed = MODES[setup.game][setup.mode]
    least = 2 if _is_team_quiz(setup) else allowed[0]
    if least <= count <= allowed[-1]:
        return
    wanted = f"{least} to {allowed[-1]}" if least < allowed[-1] else str(least)
    fitting = [mode for mode, counts in MODES[setup.game].items() if count in counts and mode != setup.mode]
    instead = f", or choose the mode {' or '.join(fitting)}" if fitting else ""
    raise SetupError(
        f"{setup.game.title()} in mode {setup.mode} takes {wanted} players, not {count}.",
        f"Name {wanted} players{instead}.",
        "too_few" if count < least else "too_many",
        count=least if count < least else allowed[-1],
    )


def check_name(name: str, others: Sequence[str], language: Language) -> None:
    if len(name) > _LONGEST_NAME or not name.isprintable() or not any(map(str.isalnum, name)):
        raise SetupError(
            f"{name[:_LONGEST_NAME]!r} cannot be a player's name.",
            f"Give a name that can be said aloud, of at most {_LONGEST_NAME} characters.",
            "bad_name",
        )
    for other in others:
        if fold(name).split() == fold(other).split():
            raise SetupError(
                f"Two players are called {name}.", "Give one of them a nickname.", "same_name", player=name
            )
        if sound_alike(name, other, language):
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


def _is_team_quiz(setup: Setup) -> bool:
    return setup.mode == "quiz" and (setup.options.konito.quiz_teams or bool(setup.teams))


def _check_mode(setup: Setup) -> None:
    modes = MODES[setup.game]
    if setup.mode not in modes:
        raise SetupError(f"{setup.game.title()} has no mode {setup.mode!r}.", f"Choose {', '.join(modes)}.")
    if setup.box and setup.mode == "quiz":
        raise SetupError(
            "The referee cannot read out the cards of your box.", "Play the quiz with a deck, without --box."
        )
    if setup.turns is not None and setup.turns < 1:
        raise SetupError(f"A game cannot last {setup.turns} turns.", "Ask for at least one turn.")


def _check_teams(setup: Setup) -> None:
    sizes = sorted(map(len, setup.teams))
    if sorted(name for team in setup.teams for name in team) != sorted(setup.players):
        raise SetupError("The teams do not match the players.", "Put each player in exactly one team.")
    if setup.mode in ("classic", "coop"):
        raise SetupError(f"The mode {setup.mode} has no teams.", "Leave them out, or choose the mode teams.")
    if setup.mode == "duos":
        if sizes[0] < 2 or sizes[-1] > 3:
            raise SetupError("A duo is two players, or three for an odd one out.", "Pair the players again.")
    elif len(sizes) != 2 or sizes[1] - sizes[0] > 1:
        raise SetupError("There must be two teams, as equal as can be.", "Move players to even them out.")


def _check_deck(setup: Setup) -> None:
    if setup.game == "konito":
        what, held = "faces", len(setup.deal.faces)
    else:
        piles = Counter(card.pile for card in setup.deal.cards)
        pile = min(PILES, key=piles.__getitem__)
        what, held = f"cards of three lines in pile {pile}", piles[pile]
    # A deck played as written starts again when it runs out, but two players cannot hold one printed hand.
    printed_hands = setup.game == "watzit" and setup.options.printed
    needed = 1 if setup.in_order and not printed_hands else cards_needed(setup)
    if held < needed:
        raise SetupError(
            f"The deck is too small: this game needs {needed} {what}, and the deck makes {held}.",
            "Add rows, mix in another deck with --deck, or play a shorter or smaller game.",
            "small_deck",
        )
    red_ending = setup.game == "konito" and setup.mode == "teams" and setup.options.konito.ending == "red"
    if red_ending and not setup.in_order and not setup.turns:
        reds = sum(face.level == "hard" for face in setup.deal.faces)
        if reds < (needed := setup.options.konito.red_faces_to_stop):
            raise SetupError(
                f"The game stops at {needed} red faces, and the deck makes {reds}.",
                'Add hard expressions, or set ending to "faces".',
                "small_deck",
            )


def cards_needed(setup: Setup) -> int:
    """The fewest Konito faces, or Watzit cards in each pile, with which the game can reach its end."""
    if setup.game == "watzit":
        return (len(setup.teams) or len(setup.players) // 2) if setup.mode == "duos" else len(setup.players)
    options = setup.options.konito
    if setup.turns:
        return setup.turns
    if setup.mode == "coop":
        return max(options.coop_faces_to_win, options.coop_turns)
    if setup.mode == "quiz":
        return options.quiz_turns_each * (2 if _is_team_quiz(setup) else 1)
    return options.faces_to_win if setup.mode == "teams" and options.ending == "faces" else 2

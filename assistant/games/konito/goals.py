"""The ways in which a Konito game ends."""

from collections.abc import Iterator, Mapping

from assistant.games.konito.cards import Faces, Level
from assistant.games.konito.options import KonitoOptions
from assistant.games.konito.records import Turn, won_cards
from assistant.games.konito.state import Goal, KonitoState
from assistant.languages.messages import say
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.checks import TooFewCards, check_enough
from assistant.rules.setup import Setup

# So many faces are often won in one turn.
_WITHIN_REACH = 2


class Race(Goal):
    """The first team to a number of faces wins."""

    def reached(self, game: KonitoState) -> bool:
        return any(side.score >= game.options.faces_to_win for side in game.sides)

    def match_point(self, game: KonitoState) -> int:
        to_go = game.options.faces_to_win - game.side(game.turn.side).score
        return to_go if game.played and to_go <= _WITHIN_REACH else 0

    def check_deal(self, setup: Setup, sides: int) -> None:
        _check_faces(setup, setup.options.of(KonitoOptions).faces_to_win)

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield from (*_pawn_rules(game), "faces_ending")


class RedFaces(Goal):
    """Once a team has enough red faces, the one with the most faces wins."""

    def reached(self, game: KonitoState) -> bool:
        return _stopping_turn(game) is None and _enough_reds(game, game.cards_held(game.turn.side))

    def ended(self, game: KonitoState) -> bool:
        faces = [len(won_cards(game.played, side.id)) + side.bonus for side in game.sides]
        return _is_reckoning(game) and faces.count(max(faces)) == 1

    def before_turn(self, game: KonitoState) -> None:
        if _is_reckoning(game):
            game.tell("extra_turns")

    def tie_break(self, game: KonitoState) -> bool:
        return _stopping_turn(game) is not None and not game.is_over

    def closing_turn(self, game: KonitoState) -> None:
        game.reds_reached = _stopping_turn(game)

    def standing(self, game: KonitoState, turn: Turn) -> Mapping[str, Value]:
        reds, goal = won_cards(game.played, turn.side).count("hard"), game.options.red_faces_to_stop
        gained = any(play.face.level == "hard" for play in turn.won)
        return {"reds": reds, "goal": goal} if gained and reds <= goal else {}

    def check_deal(self, setup: Setup, sides: int) -> None:
        _check_faces(setup, sides)
        reds = sum(face.level == "hard" for face in setup.dealt(Faces).faces)
        needed = setup.options.of(KonitoOptions).red_faces_to_stop
        if reds < needed and not (setup.in_order or setup.turns):
            raise TooFewCards(*say.fault("setup.red_faces", needed=needed, reds=reds), reds, needed)

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield from (*_pawn_rules(game), "red_ending")


class Together(Goal):
    """One team has a few turns to win enough faces."""

    def planned_turns(self, game: KonitoState) -> int:
        return game.options.coop_turns

    def standing(self, game: KonitoState, turn: Turn) -> Mapping[str, Value]:
        return {"goal": game.options.coop_faces_to_win}

    def match_point(self, game: KonitoState) -> int:
        to_go = game.options.coop_faces_to_win - game.sides[0].score
        return to_go if game.played and 0 < to_go <= _WITHIN_REACH else 0

    def winners(self, game: KonitoState) -> tuple[int, ...]:
        return (0,) if game.sides[0].score >= game.options.coop_faces_to_win else ()

    def result(self, game: KonitoState) -> Effect:
        goal = game.options.coop_faces_to_win
        return game.game_over("success" if game.winners else "failure", count=game.sides[0].score, goal=goal)

    def check_deal(self, setup: Setup, sides: int) -> None:
        options = setup.options.of(KonitoOptions)
        _check_faces(setup, max(options.coop_faces_to_win, options.coop_turns))

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield from (*_pawn_rules(game), "coop")


class FinishLine(Goal):
    """The score is the squares moved on the board, and the table tells who reached the finish."""

    def standing(self, game: KonitoState, turn: Turn) -> Mapping[str, Value]:
        return {"squares": len(turn.won), "tips": ("recap", "arrive") if turn.won else ()}

    def choices(self, game: KonitoState) -> Iterator[Choice]:
        if game.phase not in ("over", "review", "empty") and any(side.score for side in game.sides):
            for side in game.sides:
                yield Choice(Action("arrive", value=str(side.team)), "manage", wording=f"arrive_{side.team}")

    def winners(self, game: KonitoState) -> tuple[int, ...]:
        return game.leaders() if game.arrived is None else (game.arrived,)

    def check_deal(self, setup: Setup, sides: int) -> None:
        _check_faces(setup, sides)

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield "board"


class MostFaces(Goal):
    """Each side has a few turns. A single side is just told its total."""

    def planned_turns(self, game: KonitoState) -> int:
        return game.options.quiz_turns_each * len(game.sides)

    def result(self, game: KonitoState) -> Effect:
        return super().result(game) if game.sides[1:] else game.game_over("total", count=game.sides[0].score)

    def check_deal(self, setup: Setup, sides: int) -> None:
        _check_faces(setup, setup.options.of(KonitoOptions).quiz_turns_each * sides)

    def rule_parts(self, game: KonitoState) -> Iterator[str]:
        yield "quiz_teams" if game.sides[1:] else "quiz_alone"


def _check_faces(setup: Setup, needed: int) -> None:
    """A deck played as written starts again when it runs out."""
    check_enough(
        len(setup.dealt(Faces).faces), 1 if setup.in_order else setup.turns or needed, say("setup.faces")
    )


def _pawn_rules(game: KonitoState) -> tuple[str, ...]:
    return ("pawn", "challenge") if game.parts.challenges and game.options.challenges else ("pawn",)


def _enough_reds(game: KonitoState, cards: tuple[Level, ...]) -> bool:
    return cards.count("hard") >= game.options.red_faces_to_stop


def _stopping_turn(game: KonitoState) -> int | None:
    """The number of the turn played in which a team first had enough red faces."""
    if game.reds_reached or not game.played:
        return game.reds_reached
    return len(game.played) if _enough_reds(game, won_cards(game.played, game.played[-1].side)) else None


def _is_reckoning(game: KonitoState) -> bool:
    """Faces are counted once the reds are reached and, while tied, after one more turn each."""
    stop = _stopping_turn(game)
    return stop is not None and (len(game.played) - stop) % len(game.sides) == 0

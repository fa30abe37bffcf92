"""Before a Konito turn: who reads, which colour, and the challenge."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from assistant.games.konito.cards import FACE_SIZES, Challenge, Level
from assistant.games.konito.records import Turn
from assistant.games.konito.state import KonitoState
from assistant.games.konito.turn_end import close_turn
from assistant.rules.actions import Action, Choice

BEFORE_A_TURN = ("colour", "symbol", "call", "ready")
_MOST_MOVES = 3


def line_up(game: KonitoState, first_reader: str) -> None:
    first = game.players.index(first_reader)
    game.readers = game.players[first:] + game.players[:first]
    prepare(game, game.side_of(first_reader).id)


def on_first_reader(game: KonitoState, action: Action) -> None:
    line_up(game, action.players[0])


def prepare(game: KonitoState, side: int) -> None:
    game.parts.goal.before_turn(game)
    previous = next((turn for turn in reversed(game.played) if turn.side == side), None)
    level, symbol = pawn_after(game, previous)
    reader, seen = game.next_reader(side), game.previewed()
    if seen and (reader, level) != (game.turn.reader, seen.level):
        _put_back_preview(game)
    game.turn = Turn(side, reader, level, symbol if may_challenge(game) else False)
    # A turn that is prepared anew loses the moves of its first challenge.
    game.rescore("correction", "adjusted")
    _ask_what_is_missing(game)


def reseated(game: KonitoState) -> None:
    turn = game.turn
    if game.is_over:
        game.carry_on()
    elif all(side.id != turn.side for side in game.sides):
        prepare(game, game.side_after(turn.side))
    else:
        reader = game.next_reader(turn.side)
        if reader != turn.reader and turn.reader in game.players and game.setup.revision > 1:
            _put_back_preview(game)
        game.turn = replace(turn, reader=reader)
        game.enter(game.phase)


def _put_back_preview(game: KonitoState) -> None:
    """Whoever previewed this face might now have to guess it."""
    if (seen := game.previewed()) and not game.setup.in_order:
        game.pile = (*(face for face in game.pile if face is not seen), seen)


def pawn_after(game: KonitoState, previous: Turn | None) -> tuple[Level | None, bool | None]:
    """The colour of a team's turn and whether it has a challenge; None where the table must tell."""
    if not game.parts.pawns:
        return None, None
    if previous is None or previous.challenge:
        return "easy", False
    if not previous.won:
        return previous.level, False
    face = previous.won[-1].face
    return face.typed_foot if game.setup.box else (face.pawn, face.challenge)


def may_challenge(game: KonitoState) -> bool:
    wanted = game.parts.challenges and game.options.challenges
    return wanted and (game.setup.box or bool(_challenge_cards(game)))


def _ask_what_is_missing(game: KonitoState) -> None:
    turn = game.turn
    if turn.level is None:
        game.enter("colour")
    elif turn.symbol is None:
        game.enter("symbol")
    elif turn.symbol and not turn.challenge and game.setup.box:
        game.turn = replace(turn, challenge=Challenge(0, "", "table"))
        game.tell("challenge_from_box", callers=game.callers.public, tips=("move", "length"))
        game.enter("ready")
    elif turn.symbol and not turn.challenge:
        game.enter("call")
    else:
        game.turn = replace(turn, level=_dealt_level(game, turn.level))
        game.enter("ready")


def _dealt_level(game: KonitoState, wanted: Level) -> Level:
    """A deck that lacks a colour altogether stands in with its nearest."""
    if game.setup.box:
        return wanted
    if game.setup.in_order:
        return game.pile[0].level if game.pile else wanted
    dealt = {face.level for face in game.deal.faces}
    return min(dealt, key=lambda level: (abs(FACE_SIZES[level] - FACE_SIZES[wanted]), FACE_SIZES[level]))


def on_colour(game: KonitoState, action: Action) -> None:
    game.turn = replace(game.turn, level=cast(Level, action.value))
    _ask_what_is_missing(game)


def on_symbol(game: KonitoState, action: Action) -> None:
    game.turn = replace(game.turn, symbol=action.value == "yes")
    _ask_what_is_missing(game)


def _challenge_cards(game: KonitoState) -> list[list[Challenge]]:
    cards: dict[int, list[Challenge]] = {}
    for challenge in game.deal.challenges:
        if not (challenge.visual and game.setup.options.spoken_clues_only):
            cards.setdefault(challenge.card, []).append(challenge)
    return list(cards.values())


def on_call(game: KonitoState, action: Action) -> None:
    cards = _challenge_cards(game)
    if game.printed:
        # Printed cards are dealt the same way whatever the seed, but challenges are not printed.
        game.lot("challenges").shuffle(cards)
    card = cards[game.challenges_drawn % len(cards)]
    challenge = card[(int(action.value) - 1) % len(card)]
    game.challenges_drawn += 1
    game.turn = replace(game.turn, challenge=challenge)
    tips = ("foul",) if challenge.effect == "table" else ()
    game.tell("challenge", text=challenge.text, rule=challenge.effect, tips=tips)
    if colour := game.turn.rule("colour"):
        game.turn = replace(game.turn, level=cast(Level, colour))
    _move(game, int(game.turn.rule("advance") or 0) - int(game.turn.rule("back") or 0))


def on_move(game: KonitoState, action: Action) -> None:
    _move(game, int(action.value))


def _move(game: KonitoState, moves: int) -> None:
    game.turn = replace(game.turn, moves=moves)
    game.rescore("challenge", "adjusted")
    if game.parts.goal.reached(game):
        game.note_scores()
        close_turn(game)
        game.carry_on()
    else:
        _ask_what_is_missing(game)


def preparing_choices(game: KonitoState) -> Iterator[Choice]:
    turn = game.turn
    match game.phase:
        case "colour":
            for level in FACE_SIZES:
                yield Choice(Action("colour", value=level), reply=True, wording=f"colour_{level}")
        case "symbol":
            for answer in ("yes", "no"):
                yield Choice(Action("symbol", value=answer), reply=True, wording=f"symbol_{answer}")
        case "call":
            opponents = game.callers.players
            for number in "123":
                yield Choice(Action("call", value=number), reply=True, seats=opponents)
        case "ready":
            yield Choice(Action("start"), seats=(turn.reader,) if turn.reader else ())
            if game.setup.box and turn.challenge and not turn.moves:
                for moves in range(1, _MOST_MOVES + 1):
                    yield Choice(Action("move", value=str(moves)), wording="advance")
                    yield Choice(Action("move", value=str(-moves)), wording="back")
    if game.phase in BEFORE_A_TURN and turn.reader and not (game.played or turn.challenge):
        for player in game.willing(game.players):
            if player != turn.reader:
                yield Choice(Action("first_reader", players=(player,)), "manage", seats=(player,))

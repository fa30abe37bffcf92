"""Before a Konito turn: who reads, which colour, and the challenge."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, cast

from assistant.decks.cards import FACE_SIZES, Challenge, Level
from assistant.games.konito.recap import Correcting
from assistant.games.konito.records import Turn
from assistant.rules.actions import Action, Choice

BEFORE_A_TURN = ("colour", "symbol", "call", "ready")
_MOST_MOVES = 3


@dataclass
class Preparing(Correcting):
    """`readers` lists the players from the one who has waited longest to read."""

    has_challenges: ClassVar[bool] = False
    readers: tuple[str, ...] = ()
    challenges_drawn: int = 0

    @abstractmethod
    def moved(self) -> None:
        """A challenge has been drawn or has changed a score, which may end the game."""

    def line_up(self, first_reader: str) -> None:
        first = self.players.index(first_reader)
        self.readers = self.players[first:] + self.players[:first]
        self.prepare(self.side_of(first_reader).id)

    def on_first_reader(self, action: Action) -> None:
        self.line_up(action.players[0])

    def prepare(self, side: int) -> None:
        previous = next((turn for turn in reversed(self.played) if turn.side == side), None)
        level, symbol = self.pawn_after(previous)
        reader, seen = self.next_reader(side), self.previewed()
        if seen and not self.setup.in_order and (reader, level) != (self.turn.reader, seen.level):
            # Whoever previewed this face might now have to guess it.
            self.pile = (*(face for face in self.pile if face is not seen), seen)
        self.turn = Turn(side, reader, level, symbol if self._may_challenge() else False)
        # A turn that is prepared anew loses the moves of its first challenge.
        self.rescore("correction", "adjusted")
        self.ask_what_is_missing()

    def next_reader(self, side: int) -> str:
        return next(player for player in self.readers if player in self.sides[side].players)

    def pawn_after(self, previous: Turn | None) -> tuple[Level | None, bool | None]:
        """The colour of a team's turn and whether it has a challenge; None where the table must tell."""
        if previous is None or previous.challenge:
            return "easy", False
        if not previous.won:
            return previous.level, False
        face = previous.won[-1].face
        return (None, None) if self.setup.box else (face.pawn, face.challenge)

    def _may_challenge(self) -> bool:
        wanted = self.has_challenges and self.setup.options.konito.challenges
        return wanted and (self.setup.box or bool(self._challenge_cards()))

    def ask_what_is_missing(self) -> None:
        turn = self.turn
        if turn.level is None:
            self.enter("colour")
        elif turn.symbol is None:
            self.enter("symbol")
        elif turn.symbol and not turn.challenge:
            self.enter("call")
        else:
            self.turn = replace(turn, level=self._dealt_level(turn.level))
            self.enter("ready")

    def _dealt_level(self, wanted: Level) -> Level:
        """A deck that lacks a colour altogether stands in with its nearest."""
        if self.setup.box:
            return wanted
        if self.setup.in_order:
            return self.pile[0].level if self.pile else wanted
        dealt = {face.level for face in self.setup.deal.faces}
        return min(dealt, key=lambda level: (abs(FACE_SIZES[level] - FACE_SIZES[wanted]), FACE_SIZES[level]))

    def on_colour(self, action: Action) -> None:
        self.turn = replace(self.turn, level=cast(Level, action.value))
        self.ask_what_is_missing()

    def on_symbol(self, action: Action) -> None:
        symbol = action.value == "yes"
        own_card = Challenge(0, "", "table") if symbol and self.setup.box else None
        self.turn = replace(self.turn, symbol=symbol, challenge=own_card)
        if own_card:
            self.tell("challenge_from_box", callers=self.sides[self.turn.side - 1].public, tips=("move",))
        self.ask_what_is_missing()

    def _challenge_cards(self) -> list[list[Challenge]]:
        cards: dict[int, list[Challenge]] = {}
        for challenge in self.setup.deal.challenges:
            if not (challenge.visual and self.setup.options.spoken_clues_only):
                cards.setdefault(challenge.card, []).append(challenge)
        return list(cards.values())

    def on_call(self, action: Action) -> None:
        cards = self._challenge_cards()
        if self.printed:
            # Printed cards are dealt the same way whatever the seed, but challenges are not printed.
            self.lot("challenges").shuffle(cards)
        card = cards[self.challenges_drawn % len(cards)]
        challenge = card[(int(action.value) - 1) % len(card)]
        self.challenges_drawn += 1
        self.turn = replace(self.turn, challenge=challenge)
        tips = ("foul",) if challenge.effect == "table" else ()
        self.tell("challenge", text=challenge.text, rule=challenge.effect, tips=tips)
        if colour := self.turn.rule("colour"):
            self.turn = replace(self.turn, level=cast(Level, colour))
        self._move(int(self.turn.rule("advance") or 0) - int(self.turn.rule("back") or 0))

    def on_move(self, action: Action) -> None:
        self._move(int(action.value))

    def _move(self, moves: int) -> None:
        self.turn = replace(self.turn, moves=moves)
        self.rescore("challenge", "adjusted")
        self.moved()

    def preparing_choices(self) -> Iterator[Choice]:
        turn = self.turn
        match self.phase:
            case "colour":
                for level in FACE_SIZES:
                    yield Choice(Action("colour", value=level), reply=True, wording=f"colour_{level}")
            case "symbol":
                for answer in ("yes", "no"):
                    yield Choice(Action("symbol", value=answer), reply=True, wording=f"symbol_{answer}")
            case "call":
                opponents = self.sides[turn.side - 1].players
                for number in "123":
                    yield Choice(Action("call", value=number), reply=True, seats=opponents)
            case "ready":
                yield Choice(Action("start"), seats=(turn.reader,) if turn.reader else ())
                if self.setup.box and turn.challenge and not turn.moves:
                    for moves in range(1, _MOST_MOVES + 1):
                        yield Choice(Action("move", value=str(moves)), wording="advance")
                        yield Choice(Action("move", value=str(-moves)), wording="back")
        if self.phase in BEFORE_A_TURN and turn.reader and not (self.played or turn.challenge):
            for player in self.players:
                if player != turn.reader:
                    yield Choice(Action("first_reader", players=(player,)), "manage", seats=(player,))

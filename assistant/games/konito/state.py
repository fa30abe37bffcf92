"""A Konito game's state, and the parts that a mode is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from assistant.decks.numbering import numbers_for
from assistant.games.konito.cards import Face, Faces, Level
from assistant.games.konito.options import KonitoOptions
from assistant.games.konito.records import Play, Turn, won_cards
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.highlights import PlayedCard
from assistant.rules.listening import Listening
from assistant.rules.rules import Rules
from assistant.rules.setup import Setup
from assistant.rules.sides import Side
from assistant.rules.views import CardLine


class Reader(ABC):
    """Who says the openings, and so what happens inside a turn."""

    # Whether it is a player, who can hold a card and can mime.
    is_player: bool

    def took_face(self, game: "KonitoState") -> None:
        return

    def time_out(self, game: "KonitoState") -> None:
        return

    def prompt(self, game: "KonitoState") -> Effect:
        challenge = game.turn.challenge.text if game.turn.challenge else ""
        named = game.play or not game.printed
        return game.effect("reading" if named else "which_face", text=challenge, **game.turn_fields)

    def hint_alarm(self, game: "KonitoState") -> float | None:
        return None

    @abstractmethod
    def rule(self, game: "KonitoState", action: Action) -> None:
        """Take an action about the face in play. One that means nothing with this reader is ignored."""

    @abstractmethod
    def choices(self, game: "KonitoState") -> Iterator[Choice]: ...

    @abstractmethod
    def listening(self, game: "KonitoState") -> Listening: ...

    @abstractmethod
    def tips(self, game: "KonitoState") -> Iterator[str]: ...

    @abstractmethod
    def rule_parts(self, game: "KonitoState") -> Iterator[str]: ...


class Goal(ABC):
    """When the game ends, and who has won it. Unless a goal says otherwise, the best score wins."""

    def planned_turns(self, game: "KonitoState") -> int:
        """0 if the game has no set length."""
        return 0

    def reached(self, game: "KonitoState") -> bool:
        """Whether play stops now, without waiting for the bell."""
        return False

    def ended(self, game: "KonitoState") -> bool:
        """Whether the scores end the game, however many turns are left."""
        return self.reached(game)

    def before_turn(self, game: "KonitoState") -> None:
        return

    def match_point(self, game: "KonitoState") -> int:
        """The faces that would win the game in the coming turn, if they are few, and else 0."""
        return 0

    def tie_break(self, game: "KonitoState") -> bool:
        return False

    def closing_turn(self, game: "KonitoState") -> None:
        return

    def standing(self, game: "KonitoState", turn: Turn) -> Mapping[str, Value]:
        """What the end of this turn should tell beside the scores."""
        return {}

    def choices(self, game: "KonitoState") -> Iterator[Choice]:
        yield from ()

    def winners(self, game: "KonitoState") -> tuple[int, ...]:
        return game.leaders()

    def result(self, game: "KonitoState") -> Effect:
        return game.game_over("win" if len(game.winners) == 1 else "tie")

    @abstractmethod
    def check_deal(self, setup: Setup, sides: int) -> None:
        """Raise SetupError unless the faces dealt are enough to reach it."""

    @abstractmethod
    def rule_parts(self, game: "KonitoState") -> Iterator[str]: ...


@dataclass(frozen=True)
class Parts:
    """With `pawns`, the last card won sets a turn's colour. Otherwise the table tells it."""

    reader: Reader
    goal: Goal
    sides: Callable[[Setup], tuple[Side, ...]]
    pawns: bool = True
    challenges: bool = False


@dataclass
class KonitoState(Rules):
    parts: Parts = field(kw_only=True, compare=False, repr=False)
    # The unplayed faces, and how many have been drawn.
    pile: tuple[Face, ...] = ()
    drawn: int = 0
    challenges_drawn: int = 0
    # From the player who has waited longest to read.
    readers: tuple[str, ...] = ()
    played: tuple[Turn, ...] = ()
    turn: Turn = field(default_factory=Turn)
    # None while a printed face has yet to be named.
    play: Play | None = None
    # On the turn's clock, so that the wait for a hint stops when the clock does.
    hint_when_left: float = 0.0
    hints_given: int = 0
    # The turn in which a team had enough red faces, once it is too old to be corrected.
    reds_reached: int | None = None
    # The side that reached the end of the board.
    arrived: int | None = None
    # The unknown sayings from the box that were written down, and have not been kept yet.
    noted: int = 0

    @property
    def options(self) -> KonitoOptions:
        return self.setup.options.of(KonitoOptions)

    @property
    def deal(self) -> Faces:
        return self.setup.dealt(Faces)

    @property
    def printed(self) -> bool:
        return super().printed and self.parts.reader.is_player

    @property
    def planned_turns(self) -> int:
        return self.setup.turns or self.parts.goal.planned_turns(self)

    @property
    def is_over(self) -> bool:
        return self.cut_short or self.parts.goal.ended(self) or 0 < self.planned_turns <= len(self.played)

    @property
    def turn_fields(self) -> Mapping[str, Value]:
        turn = self.turn
        return {"side": self.side(turn.side).public, "reader": turn.reader, "level": turn.level or ""}

    def playable(self) -> Iterator[Face]:
        return (face for face in self.pile if self.setup.in_order or face.level == self.turn.level)

    def play_of(self, face: Face) -> Play:
        return Play(f"{self.drawn}-{face.number}", face, self.now, ("",) * len(face.expressions))

    def previewed(self) -> Face | None:
        """The face that the next reader may study before the clock starts."""
        return next(self.playable(), None) if self.phase == "ready" and not self.printed else None

    def timed(self, play: Play) -> Play:
        """The face as it is put down now."""
        return replace(
            play, took=self.now - play.shown_at, left=self.clock.left(self.now) if self.clock else 0
        )

    def missed(self, play: Play) -> tuple[CardLine, ...]:
        """The expression on which the team was stuck, unless the bell left no time to read it."""
        begun = play.tried or play.outcome != "unfinished" or play.took >= self.options.pass_after_seconds
        return (play.lines()[play.current],) if begun and play.outcome != "won" and "" in play.hows else ()

    def cards_played(self) -> Iterator[PlayedCard]:
        for index, turn in enumerate(self.played):
            for play in turn.plays:
                yield PlayedCard(index, turn.side, turn.reader, play.outcome, (), play.took, play.left)

    def rescore(self, reason: str, type_: str) -> None:
        for side in self.sides:
            self.add_points(side.id, len(self.cards_held(side.id)) + side.bonus - side.score, reason, type_)

    def cards_held(self, side: int) -> tuple[Level, ...]:
        """Those of the present turn included."""
        held = won_cards(self.played, side)
        return self.turn.added_to(held) if side == self.turn.side else held

    def last_plays(self) -> list[tuple[int, Play]]:
        """The last turn's cards, numbered as they came or, on paper, by any number that they bear."""
        plays = self.played[-1].plays if self.played else ()
        own = [play.face.number * (self.printed or self.setup.box) for play in plays]
        in_order = numbers_for(range(1, len(plays) + 1), taken=own)
        return [(number or order, play) for number, order, play in zip(own, in_order, plays, strict=True)]

    def next_reader(self, side: int) -> str:
        if not self.parts.reader.is_player:
            return ""
        willing = self.willing(self.side(side).players)
        return next(player for player in self.readers if player in willing)

    def side_after(self, side: int) -> int:
        return next((other.id for other in self.sides if other.id > side), self.sides[0].id)

    @property
    def callers(self) -> Side:
        """The opponents who choose a challenge: those who play just before."""
        return self.sides[self.sides.index(self.side(self.turn.side)) - 1]

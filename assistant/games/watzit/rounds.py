"""The course of a Watzit game: drawing, then a turn for each sign, round after round, and the tie-break."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from assistant.games.watzit.cards import LINES_PER_CARD
from assistant.games.watzit.recap import Correcting
from assistant.games.watzit.signs import Hand, Sign, lines_of
from assistant.rules.actions import Action, Effect
from assistant.rules.sides import Side


@dataclass
class Rounds(Correcting):
    """`queue` holds the round's signs that are yet to be shown. `serial` makes ids that are never reused.

    `resting` are the hands of those who only guess, kept in case they draw after all.
    """

    has_finisher: ClassVar[bool] = True
    round: int = 0
    queue: tuple[Sign, ...] = ()
    serial: int = 0
    resting: tuple[Hand, ...] = ()

    @abstractmethod
    def make_sides(self) -> tuple[Side, ...]: ...

    def drawers(self) -> tuple[str, ...]:
        """Those who have a hand."""
        return self.players

    def next_signs(self) -> tuple[Sign, ...]:
        """The signs of the coming turn: those of one side."""
        return tuple(sign for sign in self.queue if sign.side == self.queue[0].side)

    def tie_break_drawers(self) -> tuple[str, ...]:
        """Empty if the tie stands."""
        return ()

    def tie_break_leaders(self, found: list[Sign]) -> tuple[int, ...]:
        """The sides still in the running, given the tie-break's signs that were found."""
        return self.finalists

    def result(self) -> Effect:
        return self.game_over("win" if len(self.winners) == 1 else "tie", tie_break=self.in_tie_break)

    @property
    def in_tie_break(self) -> bool:
        """Or after one that has settled the game."""
        return bool(self.finalists) or 0 < len(self.winners) < len(self.leaders())

    def on_bonus(self, action: Action) -> None:
        super().on_bonus(action)
        self.corrected()

    def begin(self) -> None:
        self.stock = self.all_cards
        self.take_seats(self.make_sides(), self.options.non_drawers)
        self.tell("game_started", game="watzit", sides=self.scores, tips=("ask",))
        self.tell_who_only_guesses()
        self.reseated()

    def on_start(self, action: Action) -> None:
        if self.phase == "prepare":
            self._start_drawing()
        elif self.phase == "ready":
            self.start_turn()
        else:
            self._stop_drawing()

    def _start_drawing(self) -> None:
        self.hands = tuple(Hand(hand.drawer, hand.cards) for hand in self.hands)
        self.queue = tuple(map(self._sign_of, self.hands))
        self.past, self.done = self.past + self.done, ()
        if self.options.describe:
            self._show_first(self.queue[self.round % len(self.queue)].drawer)
            self._stop_drawing()
        elif self.finalists or not self.has_finisher:
            self._hurry(self.queue)
        else:
            self.enter("drawing")

    def _sign_of(self, hand: Hand) -> Sign:
        self.serial += 1
        tie_break, side = bool(self.finalists), self.side_of(hand.drawer).id
        by_parts = hand.drawer in self.present(*self.options.children) and not tie_break
        lines = lines_of(hand.cards, self.lines_to_come()[0])
        return Sign(f"sign{self.serial}", hand.drawer, side, lines, by_parts, tie_break)

    def lines_to_come(self) -> range:
        return range(LINES_PER_CARD)[-1:] if self.finalists else range(self.round, self.options.rounds)

    def _show_first(self, drawer: str) -> None:
        first = [sign.drawer for sign in self.queue].index(drawer)
        self.queue = self.queue[first:] + self.queue[:first]

    def on_finished(self, action: Action) -> None:
        player, points = action.players[0], self.options.finisher_points
        self._show_first(player)
        self.tell("finisher", player=player, count=points)
        self.add_points(self.side_of(player).id, points, "finisher")
        self._hurry(self.queue[1:])

    def _hurry(self, unfinished: tuple[Sign, ...]) -> None:
        self.start_clock(self.options.drawing_seconds, (sign.drawer for sign in unfinished))
        self.enter("hurry")

    def _stop_drawing(self) -> None:
        self.clock = None
        self.enter("ready")

    def start_turn(self) -> None:
        self.shown = self.next_signs()
        self.queue = tuple(sign for sign in self.queue if sign not in self.shown)
        self.note_scores()
        self.start_timer()

    def start_timer(self) -> None:
        drawers = tuple(sign.drawer for sign in self.shown if not sign.outcome)
        # The clock runs for those who guess, and for those who describe.
        guessers = self.guessers(self.shown[0]) or self.side_of(drawers[0]).players
        self.start_clock(self.options.guessing_seconds, guessers + drawers * self.options.describe)
        self.phase = "guessing"
        self.tell("turn_started", players=drawers)

    def time_out(self) -> None:
        if self.phase == "hurry":
            self._stop_drawing()
        else:
            self.stop_guessing()

    def on_finish(self, action: Action) -> None:
        if self.phase == "over":
            return
        self.cut_short = True
        self.credit_claims(())
        if self.shown:
            self.end_turn()
        else:
            self.suspicions = ()
            self.review()

    def carry_on(self) -> None:
        if self.finalists and self.done and not self.queue:
            found = [sign for signs in self.done for sign in signs if sign.tie_break and not sign.unfound]
            self.finalists = self.tie_break_leaders(found) if found else self.finalists
        if self.cut_short or self.turns_played == self.setup.turns:
            self._end()
        elif self.queue:
            self.enter("ready")
        elif self.round + 1 < self.options.rounds:
            self.round += 1
            self.tell("score", scores=self.scores)
            self.prepare()
        else:
            self._break_tie()

    def _break_tie(self) -> None:
        self.finalists, self.winners = self.finalists or self.leaders(), ()
        drawers = self.tie_break_drawers() if len(self.finalists) > 1 else ()
        if not drawers:
            self._end()
        elif not self.can_deal(len(drawers)):
            self.enter("empty")
        else:
            self.hands = ()
            for drawer in drawers:
                self.deal(drawer)
            self.prepare()

    def on_reshuffle(self, action: Action) -> None:
        cards = self.all_cards
        self.stock = tuple(self.lot(f"reshuffle {self.serial}").sample(cards, len(cards)))
        self.tell("reshuffled")
        self._break_tie()

    def _end(self) -> None:
        self.winners, self.finalists, self.queue = self.finalists or self.leaders(), (), ()
        self.enter("over")

    def corrected(self) -> None:
        if not self.told:
            self.tell("corrected")
        if self.phase == "over" or self.finalists not in ((), self.leaders()):
            self.finalists = ()
            self.carry_on()

    def admit(self, player: str) -> None:
        if self.has_spare_hand():
            self.seat(player)
            self.reseated()
        else:
            self.tell("refused", reason="small_deck")

    def reseated(self) -> None:
        drawers = self.drawers()
        self.hands = tuple(hand for hand in self.hands + self.resting if hand.drawer in drawers)
        for drawer in drawers:
            if all(hand.drawer != drawer for hand in self.hands):
                self.deal(drawer)
        hands, willing = self.hands, self.willing(drawers)
        self.hands = tuple(hand for hand in hands if hand.drawer in willing)
        self.resting = tuple(hand for hand in hands if hand.drawer not in willing)
        self._reseat_signs()
        if self.phase == "ready":
            self.carry_on()
        else:
            self.prepare()

    def _reseat_signs(self) -> None:
        """A sign follows its drawer to a team that has yet to play."""
        sides = {player: side.id for side in self.sides for player in side.players}
        silent = self.only_guessing if self.options.describe else ()
        signs = [sign for sign in self.queue if sign.drawer in sides and sign.drawer not in silent]
        self.queue = tuple(sign for sign in signs if sides[sign.drawer] == sign.side)
        waiting = {sign.side for sign in self.queue if self.side(sign.side).team and self.setup.revision > 1}
        self.queue += tuple(
            replace(sign, side=sides[sign.drawer])
            for sign in signs
            if sides[sign.drawer] in waiting - {sign.side}
        )

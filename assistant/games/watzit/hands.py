"""Before a Watzit round: dealing, naming printed hands, and the paid redraw."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

from assistant.games.watzit.boxed_hands import numbered_as
from assistant.games.watzit.cards import PILES, Pile, Piles, WatzitCard
from assistant.games.watzit.options import WatzitOptions
from assistant.games.watzit.signs import Hand, lines_of, text_of
from assistant.rules.actions import Action, Choice
from assistant.rules.rules import Rules
from assistant.rules.views import CardLine, SecretCard


@dataclass
class Dealing(Rules):
    """`stock` holds the cards that nobody has had. `asked` is the drawer last offered a new card."""

    stock: tuple[WatzitCard, ...] = ()
    hands: tuple[Hand, ...] = ()
    asked: str = ""

    @abstractmethod
    def lines_to_come(self) -> range:
        """The lines of the cards that are yet to be played."""

    @property
    def options(self) -> WatzitOptions:
        return self.setup.options.of(WatzitOptions)

    @property
    def all_cards(self) -> tuple[WatzitCard, ...]:
        return self.setup.dealt(Piles).cards

    @property
    def numbered_cards(self) -> bool:
        """Whether players tell which cards they hold: printed ones, or those of a box that was typed in."""
        return self.printed or (self.setup.box and bool(self.all_cards))

    def holders(self, drawer: str) -> tuple[str, ...]:
        """Those who may see this drawer's cards."""
        return (drawer,)

    def can_pay(self, hand: Hand) -> bool:
        return self.side_of(hand.drawer).score >= self.options.redraw_cost

    def pay(self, hand: Hand) -> None:
        self.add_points(self.side_of(hand.drawer).id, -self.options.redraw_cost, "redraw", "adjusted")

    def can_deal(self, hands: int) -> bool:
        if self.setup.box or (self.setup.in_order and not self.printed):
            return True
        return all(sum(card.pile == pile for card in self.stock) >= hands for pile in PILES)

    def has_spare_hand(self) -> bool:
        return self.can_deal(len(self.unnumbered()) + 1)

    def deal(self, drawer: str) -> None:
        on_paper = self.setup.box or self.printed
        self.hands += (Hand(drawer, () if on_paper else tuple(map(self._draw, PILES))),)

    def _draw(self, pile: Pile) -> WatzitCard:
        if not any(card.pile == pile for card in self.stock):
            # Only a deck played as written may be this small: it starts again.
            self.stock += tuple(card for card in self.all_cards if card.pile == pile)
        drawn = next(card for card in self.stock if card.pile == pile)
        self.stock = tuple(card for card in self.stock if card is not drawn)
        return drawn

    def hand_of(self, drawer: str) -> Hand:
        return next(hand for hand in self.hands if hand.drawer == drawer)

    def update_hand(self, changed: Hand) -> None:
        self.hands = tuple(changed if hand.drawer == changed.drawer else hand for hand in self.hands)

    def unnumbered(self) -> list[Hand]:
        """The hands that wait for the number of a card."""
        if not self.numbered_cards:
            return []
        return [
            hand for hand in self.hands if len(hand.cards) < len(PILES) or (hand.redrawing and not hand.spare)
        ]

    def prepare(self) -> None:
        self.enter("hands" if self.unnumbered() else "prepare")

    def number_choices(self) -> Iterator[Choice]:
        for index, hand in enumerate(self.unnumbered()):
            action, seats = Action("card", players=(hand.drawer,)), self.holders(hand.drawer)
            wording = "hand_of" if index else "hand"
            yield Choice(action, reply=not index, takes="number", seats=seats, wording=wording)

    def on_card(self, action: Action) -> None:
        hand = self.hand_of(action.players[0])
        numbered = {card.pile: card for card in self.stock if str(card.number) == action.value}
        if len(numbered) < len(PILES):
            dealt = sum(str(card.number) == action.value for card in self.all_cards)
            self.tell("refused", reason="card_played" if dealt == len(PILES) else "no_such_card")
            return
        # A printed hand is one sheet: whoever takes it for a single card has seen all three.
        self.stock = tuple(card for card in self.stock if str(card.number) != action.value)
        self.tell("hand_taken", player=hand.drawer, number=numbered["A"].number)
        if hand.redrawing:
            self._offer(hand, numbered[hand.redrawing])
        else:
            self.update_hand(replace(hand, cards=tuple(numbered[pile] for pile in PILES)))
            self.prepare()

    def redraw_choices(self) -> Iterator[Choice]:
        if self.setup.box or self.printed:
            piles = set(PILES) if self.has_spare_hand() else set()
        else:
            piles = {card.pile for card in self.stock}
        for hand in self.hands:
            player, seats = (hand.drawer,), self.holders(hand.drawer)
            if hand.spare:
                for which in ("old", "new"):
                    action = Action("keep", players=player, value=which)
                    reply = hand.drawer == self.asked
                    wording = f"keep_{which}" if reply else f"keep_{which}_of"
                    yield Choice(action, reply=reply, seats=seats, wording=wording)
            elif self.can_pay(hand):
                for pile in sorted(piles):
                    action = Action("redraw", players=player, value=pile)
                    yield Choice(action, "manage", seats=seats, wording=f"redraw_{pile}")

    def on_redraw(self, action: Action) -> None:
        hand, pile = self.hand_of(action.players[0]), cast(Pile, action.value)
        self.pay(hand)
        hand = replace(hand, redraws=hand.redraws + 1, redrawing=None if self.setup.box else pile)
        self.update_hand(hand)
        if self.setup.box:
            self.tell("redraw_from_box", player=hand.drawer, pile=pile)
            kept = {
                card.pile: card.number for card in hand.cards if card.pile != pile and self.numbered_cards
            }
            self.update_hand(replace(hand, cards=numbered_as(kept, self.all_cards)))
            if self.numbered_cards:
                self.prepare()
        elif self.printed:
            self.prepare()
        else:
            self._offer(hand, self._draw(pile))

    def _offer(self, hand: Hand, spare: WatzitCard) -> None:
        self.update_hand(replace(hand, spare=spare))
        self.phase, self.asked = "prepare", hand.drawer
        self.tell("redrawn", player=hand.drawer)

    def on_keep(self, action: Action) -> None:
        hand = self.hand_of(action.players[0])
        cards = hand.cards_with_spare if action.value == "new" else hand.cards
        self.update_hand(Hand(hand.drawer, cards, hand.redraws))
        self.tell("kept", player=hand.drawer)
        if undecided := next((other for other in self.hands if other.spare), None):
            self.asked = undecided.drawer
            self.tell("redrawn", player=undecided.drawer)

    def hand_cards(self, player: str) -> Iterator[SecretCard]:
        for hand in self.hands:
            if lines_of(hand.cards, self.lines_to_come()[0]) and player in self.holders(hand.drawer):
                yield SecretCard("hand", self._read_across(hand.cards))
                if hand.spare:
                    yield SecretCard("redraw", self._read_across(hand.cards_with_spare))

    def _read_across(self, cards: tuple[WatzitCard, ...]) -> tuple[CardLine, ...]:
        lines = [line for line in self.lines_to_come() if lines_of(cards, line)]
        return tuple(CardLine("", text_of(lines_of(cards, line)), current=line == lines[0]) for line in lines)

"""Watzit from the box: players give their cards' numbers, or type their sign, and are then judged by ear."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.games.watzit.boxed_hands import missing_piles, numbered_as, with_sign, written
from assistant.games.watzit.cards import PILES, Pile
from assistant.games.watzit.rounds import Rounds
from assistant.games.watzit.signs import Hand, lines_of
from assistant.languages.bold import bold_words
from assistant.rules.actions import Action, Choice, Effect

_MOST_BOLD_WORDS = 8
_BEFORE_SHOWING = ("drawing", "hurry", "ready")


@dataclass
class Boxed(Rounds):
    def box_prompt(self) -> Effect:
        hand = self.unnumbered()[0]
        piles = missing_piles(hand.cards)
        tips = ("box_numbers",) if len(piles) == len(PILES) else ()
        return self.effect("ask_numbers", player=hand.drawer, count=len(piles), pile=piles[0], tips=tips)

    def box_choices(self) -> Iterator[Choice]:
        if self.phase == "hands":
            for rank, hand in enumerate(self.unnumbered()):
                player, seats, whose = (hand.drawer,), self.holders(hand.drawer), "_of" * bool(rank)
                action, wording = Action("numbers", players=player), f"numbers{whose}"
                yield Choice(
                    action, reply=not rank, takes="number", several=True, seats=seats, wording=wording
                )
                if not rank:
                    yield Choice(Action("no_numbers", players=player), reply=True, seats=seats)
        for drawer in self.may_write():
            action = Action("write", target=f"round {self.round}", players=(drawer,))
            yield Choice(action, takes="text", seats=self.holders(drawer))

    def may_write(self) -> list[str]:
        """Those whose sign is not the deck's. Once the drawing has begun, it can be typed but not changed."""
        if self.phase == "prepare":
            line = self.lines_to_come()[0]
            return [
                hand.drawer for hand in self.hands if not any(one.card for one in lines_of(hand.cards, line))
            ]
        return [sign.drawer for sign in self.queue if not sign.lines] if self.phase in _BEFORE_SHOWING else []

    def on_numbers(self, action: Action) -> None:
        hand = self.hand_of(action.players[0])
        given = dict(
            zip(missing_piles(hand.cards), map(int, re.findall(r"\d{1,3}", action.value)), strict=False)
        )
        held = {(card.pile, card.number) for other in self.hands for card in other.cards if card.number}
        if not given or not held.isdisjoint(given.items()):
            self.tell("refused", reason="card_played" if given else "no_such_card")
            return
        numbers = ", ".join(f"{pile} {number}" for pile, number in given.items())
        self.tell("numbers_taken", player=hand.drawer, numbers=numbers)
        hand = self._number(hand, given)
        if not missing_piles(hand.cards) and not lines_of(hand.cards, self.lines_to_come()[0]):
            self.tell("cards_untyped")
        self.prepare()

    def on_no_numbers(self, action: Action) -> None:
        hand = self.hand_of(action.players[0])
        self._number(hand, dict.fromkeys(missing_piles(hand.cards), 0))
        self.prepare()

    def _number(self, hand: Hand, given: dict[Pile, int]) -> Hand:
        numbers = {card.pile: card.number for card in hand.cards} | given
        hand = replace(hand, cards=numbered_as(numbers, self.all_cards))
        self.update_hand(hand)
        return hand

    def on_write(self, action: Action) -> None:
        drawer, lines = action.players[0], written(action.value, self.setup.language)
        if not 0 < sum(len(bold_words(line.text)) for line in lines) <= _MOST_BOLD_WORDS:
            self.tell("refused", reason="bold_words", count=_MOST_BOLD_WORDS)
        elif len(lines) < 2 and drawer in self.present(*self.options.children):
            self.tell("refused", reason="no_parts")
        else:
            hand = self.hand_of(drawer)
            self.update_hand(replace(hand, cards=with_sign(hand.cards, self.lines_to_come()[0], lines)))
            self.queue = tuple(
                replace(one, lines=lines) if one.drawer == drawer else one for one in self.queue
            )
            self.tell("sign_written", player=drawer)

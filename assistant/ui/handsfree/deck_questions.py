"""The choice among the decks and printed sets of this machine."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.ui.handsfree.own_cards import Cards, built_in_cards
from assistant.ui.handsfree.plan import Answer, Plan, Question, reply


class DeckQuestions:
    def __init__(self, plan: Plan) -> None:
        assert plan.game
        self._plan, self._built_in = plan, built_in_cards(plan.game)
        self._catalogue = Catalogue(plan.language)
        own = (cards for cards in plan.available if cards.game == plan.game and cards.name)
        self.offered = [cards for cards in own if cards.path or plan.has_secrets]

    def question(self) -> Question:
        return self._too_small() if self._plan.stage == "small_deck" else self._which()

    def summary(self) -> Iterator[str]:
        plan = self._plan
        yield from (self._text("unreadable", name=cards.name) for cards in plan.available if not cards.game)
        if playing := plan.cards_in_play:
            yield self._text("chosen", names=self._catalogue.join(map(self._name, playing)))
        elif self.offered and plan.cards is None:
            yield self._text("on_offer")

    def _which(self) -> Question:
        """Each has a number too, since a file's name may be no word at all."""
        sets: list[tuple[str, tuple[Cards, ...]]] = [(self._text("built_in"), ())]
        sets += ((self._name(cards), (cards,)) for cards in self.offered)
        if (decks := tuple(cards for cards in self.offered if cards.path))[1:]:
            sets.append((self._text("all"), decks))
        if decks and self._plan.secrets != "box":
            sets.append((self._text("mixed"), (*decks, self._built_in)))
        answers, items = {}, []
        for number, (name, cards) in enumerate(sets, 1):
            edition = cards[0].edition if cards else None
            plan = replace(self._plan, stage="new", cards=cards, edition=edition, as_written=False)
            plan = replace(plan, secrets="printed") if edition else plan
            answers[reply("this_deck", str(number), name)] = Answer(plan)
            items.append(self._text("item", number=number, name=name))
        return Question("deck", self._text("ask", items=" ".join(items)), answers)

    def _too_small(self) -> Question:
        plan = replace(self._plan, stage="agreed")
        answers = {
            reply("as_written"): Answer(replace(plan, as_written=True)),
            reply("mixed"): Answer(replace(plan, cards=(*plan.cards_in_play, self._built_in))),
        }
        return Question("small_deck", self._text("too_small"), answers)

    def _name(self, cards: Cards) -> str:
        if cards.edition:
            return self._text("edition", name=cards.name, number=cards.edition)
        return cards.name or self._text("built_in")

    def _text(self, key: str, **values: object) -> str:
        return self._catalogue.text(f"handsfree.decks.{key}", **values)

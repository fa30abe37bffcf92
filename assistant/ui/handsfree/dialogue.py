"""The talk that sets up a game. It does no I/O: each method returns the lines to say.

Nobody is asked the same thing more than three times. The referee then takes a default that it announces,
or goes back to waiting for its name, and keeps what was settled.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for, phrases_for
from assistant.languages.language import LANGUAGES
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action, Choice
from assistant.runtime.names import common_names
from assistant.ui.handsfree import names
from assistant.ui.handsfree.own_cards import Cards
from assistant.ui.handsfree.plan import NO, YES, Answer, Plan, Question, reply
from assistant.ui.handsfree.script import question
from assistant.ui.handsfree.understanding import Heard, is_brief, is_sure, players_named, without_repeats

CALL = Choice(Action("call"), "manage", wording="call_referee")
_BACK, _RESTART, _REPEAT, _HELP, _LATER = map(reply, ("undo", "restart", "repeat", "help", "later"))
_STOP = Choice(Action("stop"), "ask")
_TRIES, _FEWER_TRIES = 3, 2
_LISTED = 9
_SHORTEST_SPELLING, _LONGEST_SPELLING = 3, 20


class Dialogue:
    """While `waiting`, it heeds nothing but its name. Set `by_keys` to have the replies numbered.

    `own_cards` is asked again at each call, since a deck may have been copied in the meantime.
    """

    def __init__(
        self, plan: Plan, waiting: bool = True, own_cards: Callable[[], tuple[Cards, ...]] | None = None
    ) -> None:
        self._own_cards = own_cards or (lambda: plan.available)
        self.waiting = waiting
        self.by_keys = False
        self._history: list[Plan] = []
        self._doubt: Choice | None = None
        self._move_to(replace(plan, available=self._own_cards()))

    @property
    def settled(self) -> bool:
        return self._question is None

    @property
    def topic(self) -> str:
        return self._question.key if self._question and not self.waiting else ""

    def choices(self) -> tuple[Choice, ...]:
        """For keys: the replies first, in the order of their numbers."""
        if self.waiting or not self._question:
            return (CALL,)
        replies = (YES, NO) if self._doubt else tuple(self._question.answers)
        return (*replies, *(replace(choice, reply=False) for choice in self._asides()))

    def spoken(self) -> tuple[Spoken, ...]:
        if self.waiting or not self._question:
            return self._calls()
        choices = [*((YES, NO) if self._doubt else ()), *self._question.answers, *self._asides(), _STOP]
        # Among so many names, "oui" would be taken for Louis.
        if self.topic == "name" and not self._doubt:
            choices += (reply("name", name) for name in common_names(self.catalogue))
        return tuple(Spoken(choice, phrases_for(choice, self.catalogue)) for choice in choices)

    def ask(self) -> list[str]:
        if self.waiting or not self._question:
            return []
        if self._doubt:
            return [self._text("confirm", reply=label_for(self._doubt, self.catalogue))]
        replies = list(self._question.answers)
        if not self.by_keys or len(replies) > _LISTED or self.topic == "deck":
            return [self._question.text]
        numbered = (
            self._text("numbered", number=number, reply=label_for(choice, self.catalogue))
            for number, choice in enumerate(replies, 1)
        )
        return [self._question.text, " ".join(numbered)]

    def hear(self, heard: Sequence[Heard], transcript: str) -> list[str]:
        """`heard` are the choices that the words may have been, the likeliest first."""
        if self.topic == "name" and (spelt := self._spelt(transcript)):
            return spelt
        transcript = without_repeats(transcript)
        brief = is_brief(transcript, self.plan.language)
        if self.waiting or not self._question:
            return self.take(heard[0].choice.action) if brief and heard and heard[0].plausible else []
        if self._doubt and any(one.sure and one.written and one.choice not in (YES, NO) for one in heard):
            # As in "No, in teams".
            heard = [one for one in heard if one.choice != NO]
        # A stray "help" or "go back" must not hide the reply.
        asides = self._asides()
        heard = [one for one in heard if one.choice not in asides or one.written or is_sure([one])]
        best = heard[0].choice if heard else None
        if self.topic == "name" and (best is None or best.action.name == "name"):
            return self._hear_name(heard, transcript) if brief else []
        if (players := players_named(heard))[1:]:
            return self._take_each(players)
        # A yes or a no cannot be confirmed by another.
        if best and brief and is_sure(heard, lenient=best in (YES, NO)):
            return self.take(best.action)
        if best and best in self._question.answers and best not in (YES, NO) and (brief or heard[0].sure):
            return self._check(best)
        # People also talk among themselves.
        return self._falter("unclear") if brief else []

    def take(self, action: Action) -> list[str]:
        """A choice that is beyond doubt."""
        choice = reply(action.name, action.value, *action.players)
        if not self._question:
            return []
        if self.waiting and choice not in self._question.answers:
            return self._wake() if action == CALL.action else []
        self.waiting = False
        if self._doubt and choice == NO:
            return self._falter("sorry")
        if self._doubt and choice == YES:
            choice = self._doubt
        if choice in self._question.answers:
            return self._advance(self._question.answers[choice])
        if choice.action.name == "name":
            return self._advance(self._named(self._question, choice.action.value))
        return self._aside(choice) if choice in self._asides() else []

    def lapse(self) -> list[str]:
        """Nobody has replied for a while."""
        return self._falter("silence") if self.topic else []

    def refuse(self, why: str, plan: Plan) -> list[str]:
        """What was chosen cannot be had: carry on from `plan`."""
        if self._history[-1:] == [plan]:
            self._history.pop()
        self._move_to(plan)
        return [why, *self.ask()]

    def _calls(self) -> tuple[Spoken, ...]:
        """Its name, in any language. Until a language has been chosen, so does asking for another."""
        catalogue = self.catalogue
        others = self._other_languages() if self.plan.stage == "language" else []
        return (
            Spoken(CALL, ("", *phrases_for(CALL, catalogue))),
            Spoken(replace(CALL, reply=True), catalogue.texts("handsfree.foreign_names")),
            *(Spoken(choice, phrases_for(choice, catalogue)) for choice in others),
        )

    def _other_languages(self) -> list[Choice]:
        return [reply(code) for code in LANGUAGES if code != self.plan.language]

    def _wake(self) -> list[str]:
        self.waiting = False
        self._move_to(replace(self.plan, available=self._own_cards()))
        under_way = self.plan.stage == "new" and self.plan.game is not None
        return [self._text("carrying_on")] * under_way + self.ask()

    def _asides(self) -> list[Choice]:
        """What can be said at any question."""
        offered = [_BACK, _RESTART, _REPEAT, _HELP, _LATER]
        return offered if self.topic in ("language", "secrets_again") else offered + self._other_languages()

    def _aside(self, choice: Choice) -> list[str]:
        self._doubt = None
        if choice == _HELP:
            return [self._hint(), self._text("help")]
        if choice == _LATER:
            self.waiting = True
            return [self._text("waiting")]
        if choice == _BACK:
            self._move_to(self._history.pop() if self._history else self.plan)
        elif choice == _RESTART:
            self._history.clear()
            self._move_to(self.plan.afresh())
        for code in LANGUAGES:
            if choice == reply(code):
                # The question before must not bring the other language back.
                self._history = [replace(plan, language=code) for plan in self._history]
                self._move_to(replace(self.plan, language=code))
        return self.ask()

    def _hear_name(self, heard: Sequence[Heard], transcript: str) -> list[str]:
        listed = heard[0].choice.action.value if heard else ""
        if is_sure(heard) and heard[0].written:
            return self.take(heard[0].choice.action)
        name = listed if heard and heard[0].sure else names.name_in(transcript, self.catalogue) or listed
        return self._check(reply("name", name)) if name else self._falter("unclear")

    def _spelt(self, transcript: str) -> list[str]:
        """Letters may come a few at a time. Before any miss, a stray one or two are no spelling."""
        letters = names.letters_in(transcript, self.catalogue)
        if not letters or (len(letters) < _SHORTEST_SPELLING and not (self._failures or self._letters)):
            return []
        self._letters += letters
        if len(self._letters) > _LONGEST_SPELLING:
            return self._falter("unclear")
        if len(self._letters) == 1:
            return [f"{letters.upper()}."]
        self._doubt = reply("name", self._letters.title())
        return self.ask()

    def _take_each(self, replies: Sequence[Choice]) -> list[str]:
        """Several players named in one breath. "Go back" takes them all back."""
        before, topic = len(self._history), self.topic
        for choice in replies:
            if self._question and self.topic == topic and choice in self._question.answers:
                self._advance(self._question.answers[choice])
        del self._history[before + 1 :]
        return self.ask()

    def _named(self, asked: Question, name: str) -> Answer:
        plan = self.plan
        if names.is_free(name, plan.names, self.catalogue):
            return Answer(replace(plan, names=(*plan.names, name)), self._text("hello", name=name))
        spare = asked.answers[reply("skip")]
        return replace(spare, remark=f"{self._text('name_taken', name=name)} {spare.remark}")

    def _check(self, choice: Choice) -> list[str]:
        if self._doubt == choice:
            return self.take(choice.action)
        if self._doubt:
            return self._falter("unclear")
        self._doubt = choice
        return self.ask()

    def _falter(self, why: str) -> list[str]:
        asked = self._question
        assert asked
        self._doubt, self._letters = None, ""
        self._failures += 1
        if self._failures >= (_FEWER_TRIES if why == "silence" else _TRIES):
            return self._give_up(asked, why)
        if asked.key == "name" and why != "silence" and self._failures == _TRIES - 1:
            return [self._text(why), self._text("hint.spell")]
        return [self._hint()] if why == "silence" else [self._text(why), self._hint()]

    def _give_up(self, asked: Question, why: str) -> list[str]:
        if asked.default is None or why == "silence":
            self.waiting = True
            return [self._text("waiting")]
        answer = asked.answers[asked.default]
        if asked.key != "name":
            chosen = self._text("default", reply=label_for(asked.default, self.catalogue))
            answer = replace(answer, remark=chosen)
        return self._advance(answer)

    def _hint(self) -> str:
        assert self._question
        return self._text(
            f"hint.{self._question.key}", question=self._question.text, details=self._question.details
        )

    def _advance(self, answer: Answer) -> list[str]:
        self._history.append(self.plan)
        self._move_to(answer.plan)
        return [answer.remark] * bool(answer.remark) + self.ask()

    def _move_to(self, plan: Plan) -> None:
        self.plan = plan
        self.catalogue = Catalogue(plan.language)
        self._question = question(plan)
        self._doubt = None
        self._failures = 0
        self._letters = ""

    def _text(self, key: str, **values: object) -> str:
        return self.catalogue.text(f"handsfree.{key}", **values)

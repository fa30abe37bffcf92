from dataclasses import dataclass

from assistant.decks.cards import Deal, Entry
from assistant.decks.formats import Column, DeckFormat, RowError
from assistant.rules.actions import Action, Choice
from assistant.rules.checks import check_enough
from assistant.rules.kind import Form, GameKind, Mode, Telling
from assistant.rules.listening import Listening, Target
from assistant.rules.rules import Rules, Spotlight
from assistant.rules.sides import Side
from assistant.rules.views import CardLine, RecapItem, SecretCard
from assistant.settings.rules import Count, Section


class RiddleOptions(Section):
    words: Count = 3


@dataclass(frozen=True)
class Riddle(Entry):
    theme: str
    word: str

    @property
    def parts(self):
        return self.theme, self.word

    @property
    def answers(self):
        return [self.word]

    def is_among(self, shown):
        return (self.theme, self.word) in shown


@dataclass(frozen=True)
class Stack(Deal):
    riddles: tuple[Riddle, ...] = ()

    @property
    def rows(self):
        return self.riddles


class RiddleDeck(DeckFormat):
    columns = (Column("theme", {"fr": "thème"}, required=True), Column("word", {"fr": "mot"}, required=True))
    deal_type = Stack

    def entry(self, values):
        if not values["word"]:
            raise RowError("the word is empty.")
        return Riddle(values["theme"], values["word"])

    def deal(self, deck, shuffler):
        return Stack(tuple(shuffler.rows(deck.rows)))

    def as_written(self, deck):
        return Stack(deck.rows)

    def examples(self, deck):
        return [row.parts for row in deck.rows[:3]]


@dataclass
class Riddles(Rules):
    found: int = 0

    @property
    def goal(self):
        return self.setup.options.of(RiddleOptions).words

    @property
    def reader(self):
        return self.players[self.found % len(self.players)]

    def riddle(self, index):
        return self.setup.dealt(Stack).riddles[index]

    def begin(self):
        self.sides = (Side(0, self.setup.players),)
        self.tell("game_started", game="riddles", sides=self.scores)
        self.enter("ready")

    def on_start(self, action):
        self.start_clock(600)
        self.enter("turn")

    def on_found(self, action):
        if self.phase == "turn" and action.target == f"word{self.found}":
            self.tell("found", answer=self.riddle(self.found).word, how=action.how)
            self.add_points(0, 1, "word")
            self.found += 1
            if self.found == self.goal:
                self.time_out()

    def time_out(self):
        self.clock, self.winners = None, (0,)
        self.tell("turn_over", game="riddles")
        self.enter("over")

    def prompt(self):
        if self.phase == "over":
            return self.game_over("win")
        return self.effect("riddle", player=self.reader)

    def choices(self):
        if self.phase == "ready":
            yield Choice(Action("start"))
        elif self.phase == "turn":
            yield Choice(Action("found", target=f"word{self.found}"))

    def default(self):
        return Action("start") if self.phase == "ready" else None

    def listening(self):
        if self.phase != "turn":
            return Listening()
        word = self.riddle(self.found).word
        return Listening((Target(f"word{self.found}", word, lines=(word,)),))

    def secrets(self, player):
        if self.phase != "turn" or player != self.reader:
            return ()
        return (SecretCard("riddle", (CardLine(*self.riddle(self.found).parts, current=True),)),)

    def spotlight(self):
        recap = tuple(
            RecapItem(index + 1, "won", "", (CardLine(*self.riddle(index).parts, "told"),))
            for index in range(self.found)
        )
        return Spotlight((0,), self.reader, min(self.found + 1, self.goal), self.goal, recap)

    def rulebook(self):
        return {"parts": ("all",), "words": self.goal}


def check_deal(setup):
    check_enough(len(setup.deal.rows), setup.options.of(RiddleOptions).words, "words")


GAME = GameKind(
    name="riddles",
    package=__package__,
    modes={"coop": Mode(range(2, 6), Riddles.opening, "reader")},
    options=RiddleOptions,
    deck=RiddleDeck(),
    check_deal=check_deal,
    telling=Telling({"turn_over": lambda writer, _: [writer.text("say.riddles_over")]}),
    form=Form(("words",)),
)

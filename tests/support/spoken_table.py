"""A table that has only its voices and its ears, and plays with the built-in decks."""

import random
import re
from functools import cache

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.announcer.wording import announce
from assistant.decks.cards import Deal
from assistant.decks.dealing import deal, printed_deal
from assistant.decks.reading import load_decks
from assistant.languages.bold import plain
from assistant.languages.language import LEXICONS
from assistant.languages.spelling import words
from assistant.referee.referee import Referee
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.settings.rules import Options
from tests.support.modes import MODES
from tests.support.tables import NAMES

_WRONG_GUESS = "abracadabra"


@cache
def _deal(name, language, printed):
    deck = load_decks([], name, language)
    return printed_deal(deck) if printed else deal(deck, seed=1)


def spoken_table(name, mode, language="fr", players=None, box=False, seed=1, **options):
    options = Options.model_validate(options)
    cards = Deal() if box else _deal(name, language, options.printed)
    names = NAMES[: players or MODES[name][mode][0]]
    return SpokenTable(Setup(name, mode, names, seed, language, box=box, options=options, deal=cards))


class SpokenTable:
    """`heard` is what the referee has said aloud, a text for each time it spoke. `script` has both sides."""

    def __init__(self, setup):
        self.game = Game(setup)
        self.catalogue = Catalogue(setup.language)
        self.now, self.more_choices = 0.0, ()
        self.heard, self.script = [], []
        self._referee = Referee(setup.language, rulings=setup.kind.rulings)
        self.hear(self.game.opening_effects)

    def understand(self, text):
        """The actions that the referee makes of these words."""
        self.now += 0.1
        choices = self.game.choices() + self.more_choices
        offers = [Spoken(choice, phrases_for(choice, self.catalogue)) for choice in choices]
        return self._referee.typed(text, self.now, self.game.listening(), offers)

    def say(self, text):
        """Returns the referee's spoken answer."""
        self.script.append(f"> {text}")
        return self.hear([effect for action in self.understand(text) for effect in self.game.apply(action)])

    def wait(self, seconds):
        self.now += seconds
        return self.hear(self.game.apply(Action("tick", self.now)))

    def sentence(self, choice, phrase):
        return phrase if choice.reply else f"{LEXICONS[self.catalogue.language].wake_word}, {phrase}"

    def hear(self, effects):
        lines = [announce(effect, self.catalogue, self.game.setup.options.verbosity) for effect in effects]
        spoken = " ".join(line.text for line in lines if line.spoken)
        if spoken:
            self.heard.append(spoken)
            self.script.append(spoken)
        return spoken

    @property
    def view(self):
        return self.game.table_view(self.now)


class BlindPlayers:
    """They guess well enough to finish, and refuse to use a phrase that the referee has not taught them."""

    def __init__(self, table, seed=0):
        self.table = table
        self._lot = random.Random(seed)
        self._numbers = set()

    def play(self):
        table = self.table
        for _ in range(2000):
            if table.game.over:
                return
            if table.view.clock:
                self._against_the_clock()
            else:
                self._answer()
        raise AssertionError("The game does not end.")

    def _answer(self):
        table, view = self.table, self.table.view
        assert announce(view.prompt, table.catalogue, "brief").text in table.heard[-1], (
            "Nobody was told what is next."
        )
        if view.mode == "board" and max(side.score for side in view.sides) >= 8:
            self._take("arrive")
        else:
            self._take(table.game.choices()[0].action.name, "give_up" if view.phase == "timer" else "")

    def _against_the_clock(self):
        table, lot, view = self.table, self._lot, self.table.view
        offered = {choice.action.name for choice in table.game.choices()}
        targets = [target for target in table.game.listening().targets if not target.found]
        if view.phase == "finder":
            table.say(lot.choice([c for c in table.game.choices() if c.combinable]).action.players[0])
        elif view.phase == "empty":
            self._take("reshuffle")
        elif view.phase == "hurry" or lot.random() < 0.45:
            table.wait(8 if view.game == "konito" and not table.game.setup.box else 25)
        elif view.prompt.type == "which_face":
            self._take("card")
        elif view.phase == "steal" and targets and lot.random() < 0.5:
            table.say(_WRONG_GUESS)
        elif "pass" in offered and lot.random() < 0.05:
            self._take("pass")
        elif targets:
            table.say(plain(targets[0].answer))
        elif "found" in offered:
            self._take("found")
        else:
            table.wait(2)

    def _take(self, *names):
        table = self.table
        choices = [choice for choice in table.game.choices() if choice.action.name in names]
        choice = choices[0] if choices[0].takes else self._lot.choice(choices)
        lessons = table.heard[-1:] if choice.reply and not choice.takes else table.heard
        taught = [phrase for phrase in phrases_for(choice, table.catalogue) if self._is_in(phrase, lessons)]
        assert taught, f"The table was never told what to say for {choice}."
        logged = len(table.game.log)
        number = self._next_number() if choice.takes else ""
        table.say(table.sentence(choice, taught[0].replace("{number}", number)))
        assert table.game.log[logged:], f"{table.script[-2:]} did nothing."

    def _is_in(self, phrase, lessons):
        """One example teaches a phrase for every player and team."""
        catalogue = self.table.catalogue
        names = [*self.table.game.players, catalogue.text("team.1"), catalogue.text("team.2")]

        def general(text):
            text = re.sub("|".join(names), "X", text.replace(" {number}", ""), flags=re.IGNORECASE)
            return text.replace("d'X", "de X").lower()

        wanted = general(phrase)
        if wanted.isdecimal():
            wanted = " ".join(words(wanted, catalogue.language))
        return any(re.search(rf"\b{re.escape(wanted)}\b", general(lesson)) for lesson in lessons)

    def _next_number(self):
        """Somebody takes a printed card, of the colour that was called."""
        cards, level = self.table.game.setup.deal, self.table.view.level
        fitting = [face for face in cards.faces if face.level == level] if level else cards.cards
        number = next(card.number for card in fitting if card.number not in self._numbers)
        self._numbers.add(number)
        return str(number)

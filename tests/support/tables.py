"""A table of players around a `Game`, with made-up cards whose secrets are easy to spot."""

from dataclasses import replace
from functools import cache

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.games.konito.cards import FACE_SIZES, Challenge, Expression, Face, Faces
from assistant.games.konito.options import KonitoOptions
from assistant.games.watzit.cards import PILES, Line, Piles, WatzitCard
from assistant.games.watzit.options import WatzitOptions
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.settings.rules import Options

NAMES = (
    "Léa",
    "Max",
    "Inès",
    "Hugo",
    "Zoé",
    "Karim",
    "Sophie",
    "Bruno",
    "Camille",
    "Victor",
    "Nadia",
    "Paul",
)


def face(number, level="easy", pawn="easy", symbol=False):
    rows = (
        Expression(level, f"opening {number}.{n}", f"<end {number}.{n}>") for n in range(FACE_SIZES[level])
    )
    return Face(number, level, tuple(rows), pawn, symbol)


def faces(*first, each=30):
    """The given (level, pawn, symbol) faces on top, then plain ones of every colour."""
    plain = [(level,) for level in FACE_SIZES for _ in range(each)]
    return tuple(face(number, *kind) for number, kind in enumerate([*first, *plain], 1))


def challenge_card(effect="table", value="", card=1):
    return tuple(Challenge(card, f"Challenge {card}.{n}", effect, value) for n in (1, 2, 3))


@cache
def watzit_cards(hands=20):
    return tuple(
        WatzitCard(hand, pile, tuple(Line(pile, f"the **<{pile}{hand}.{n}>**") for n in (1, 2, 3)))
        for hand in range(1, hands + 1)
        for pile in PILES
    )


def prohibition(hand, round_):
    return " ".join(f"the **<{pile}{hand}.{round_}>**" for pile in PILES)


class Table:
    def __init__(self, setup):
        self.game = Game(setup)
        self.now = 0.0
        self.effects = list(self.game.opening_effects)

    def do(self, name, *players, **fields):
        """Take an action, by default now, and return the types of its effects."""
        effects = self.game.apply(Action(name, players=players, **{"at": self.now, **fields}))
        self.effects += effects
        return [effect.type for effect in effects]

    def choose(self, name, *players, value=None):
        """Take an action only as `choices` offers it."""
        (choice,) = (
            choice
            for choice in self.game.choices()
            if choice.action.name == name
            and choice.action.players == players
            and value in (None, choice.action.value)
        )
        effects = self.game.apply(replace(choice.action, at=self.now))
        self.effects += effects
        return [effect.type for effect in effects]

    def offered(self, name):
        return [choice.action for choice in self.game.choices() if choice.action.name == name]

    def wait(self, seconds):
        self.now += seconds
        return self.do("tick")

    def run_out(self):
        """Let the clock run out, and late answers with it."""
        return self.wait(self.view.clock.left + self.game.setup.options.late_seconds)

    def hear(self, index=0, *finders, name="found", how="heard", **fields):
        return self.do(name, *finders, target=self.targets[index].id, how=how, **fields)

    def win_face(self):
        for _ in range(max(FACE_SIZES.values())):
            unfound = next(target for target in self.targets if not target.found)
            if "point" in self.do("found", target=unfound.id, how="heard"):
                return
        raise AssertionError("The face scored no point.")

    def play_turn(self, won=0):
        """A whole Konito turn."""
        self.choose("start")
        for _ in range(won):
            self.win_face()
        if self.view.clock:
            self.run_out()

    def show_sign(self, *finders):
        """A whole turn of Watzit with one sign, found by these players or by nobody."""
        self.choose("start")
        if finders:
            self.hear()
            self.do("finder", *finders)
        else:
            self.run_out()

    def draw(self, finisher="Léa"):
        """From looking at the cards until the first sign is about to be shown."""
        self.choose("start")
        if self.view.phase == "drawing":
            self.choose("finished", finisher)
        self.run_out()

    def said(self, type_, language="en"):
        """The words for the last effect of this type."""
        effect = next(effect for effect in reversed(self.effects) if effect.type == type_)
        return announce(effect, Catalogue(language), self.game.setup.options.verbosity).text

    def last(self, type_):
        return next(effect.fields for effect in reversed(self.effects) if effect.type == type_)

    def secret(self, player):
        return [line.answer for card in self.game.secret_view(player).cards for line in card.lines]

    @property
    def view(self):
        return self.game.table_view(self.now)

    @property
    def public(self):
        """All that the table has been told, and all that it is shown."""
        return repr([self.effects, self.view, self.game.choices()])

    @property
    def outcomes(self):
        return [item.outcome for item in self.view.recap]

    @property
    def targets(self):
        return self.game.listening().targets

    @property
    def scores(self):
        return [side.score for side in self.view.sides]

    @property
    def winners(self):
        return [side.players for side in self.view.sides if side.winner]


def konito(mode="teams", players=4, pile=None, challenges=(), table=None, rules=None, **setup):
    """Léa reads first. `rules` are Konito's options, and `table` those of any game."""
    options = Options(konito=KonitoOptions(**{"first_reader": "Léa", **(rules or {})}), **(table or {}))
    deal = Faces(faces=faces() if pile is None else pile, challenges=challenges)
    return Table(Setup("konito", mode, NAMES[:players], options=options, deal=deal, **setup))


def watzit(mode="classic", players=3, cards=None, table=None, rules=None, **setup):
    options = Options(watzit=WatzitOptions(**(rules or {})), **(table or {}))
    deal = Piles(cards=watzit_cards() if cards is None else cards)
    return Table(Setup("watzit", mode, NAMES[:players], options=options, deal=deal, **setup))

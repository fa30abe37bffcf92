"""What has been settled about the next game, and the form of a question about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for
from assistant.languages.language import Language
from assistant.rules.actions import Action, Choice
from assistant.rules.kind import Mode
from assistant.rules.registry import GAMES
from assistant.runtime.unfinished import Unfinished
from assistant.ui.handsfree.own_cards import Cards

Secrets: TypeAlias = Literal["", "phones", "printed", "earbud", "box"]
Stage: TypeAlias = Literal[
    "language",
    "resume",
    "discard",
    "discarding",
    "again",
    "change",
    "new",
    "resuming",
    "edition",
    "agreed",
    "deck",
    "small_deck",
    "options",
    "more_options",
    "option",
    "line_up",
]


@dataclass(frozen=True)
class Plan:
    """What is empty has yet to be asked. `saved` are the unfinished games: the first is the one spoken of.

    `editions` are the printed sets that could be on the table, each with its number and its label.
    `available` are the table's own cards on this machine, and `cards` those that it chose, if it did.
    `option` is being asked about. Those chosen are `values`, and the players' `marks` and `extra` seconds.
    """

    language: Language
    stage: Stage = "new"
    saved: tuple[Unfinished, ...] = ()
    game: str | None = None
    mode: str = ""
    count: int = 0
    names: tuple[str, ...] = ()
    secrets: Secrets = ""
    edition: int | None = None
    editions: tuple[tuple[int, str], ...] = ()
    available: tuple[Cards, ...] = field(default=(), compare=False)
    cards: tuple[Cards, ...] | None = None
    as_written: bool = False
    option: str = ""
    values: tuple[tuple[str, object], ...] = ()
    marks: tuple[tuple[str, str], ...] = ()
    extra: tuple[tuple[str, int], ...] = ()
    team_count: int = 0
    teams: tuple[tuple[str, ...], ...] = ()
    by_lot: bool = False

    @property
    def mode_rules(self) -> Mode:
        assert self.game
        return GAMES[self.game].modes[self.mode]

    @property
    def cards_in_play(self) -> tuple[Cards, ...]:
        """Empty for the built-in deck."""
        usual = (cards for cards in self.available if cards.usual and cards.game == self.game)
        return tuple(usual) if self.cards is None else self.cards

    @property
    def could_be_filled_out(self) -> bool:
        """Whether the table's own decks are to be shuffled, with none of the built-in cards."""
        alone = bool(self.cards_in_play) and all(cards.name for cards in self.cards_in_play)
        return alone and self.secrets != "printed" and not self.as_written

    @property
    def has_secrets(self) -> bool:
        """With none, the referee reads, and need not know who is playing."""
        return not (self.game and self.mode) or self.mode_rules.secrets != "none"

    def afresh(self) -> "Plan":
        return Plan(self.language, "resume" if self.saved else "new", self.saved, available=self.available)

    def ungrouped(self) -> "Plan":
        return replace(self, team_count=0, teams=(), by_lot=False)

    def without_game(self) -> "Plan":
        plan = replace(self.ungrouped(), stage="new", game=None, mode="", values=())
        return replace(plan, cards=None, edition=None, as_written=False)

    def without_players(self) -> "Plan":
        return replace(self.ungrouped(), stage="new", count=0, names=(), mode="", marks=(), extra=())


@dataclass(frozen=True)
class Answer:
    """The plan that a reply leads to, and what the referee says of it."""

    plan: Plan
    remark: str = ""


@dataclass(frozen=True)
class Question:
    """`default` is taken if the replies keep being unclear. `details` go in its hint."""

    key: str
    text: str
    answers: Mapping[Choice, Answer]
    default: Choice | None = None
    details: str = ""


def reply(name: str, value: str = "", *players: str) -> Choice:
    """A reply, worded by `choice.reply.<name>`."""
    return Choice(Action(name, players=players, value=value), reply=True, wording=f"reply.{name}")


def listed(replies: Iterable[Choice], catalogue: Catalogue) -> dict[str, str]:
    """Their labels, as a question names them: `first`, or `last`."""
    *first, last = (label[0].lower() + label[1:] for one in replies if (label := label_for(one, catalogue)))
    return {"first": ", ".join(first), "last": last}


YES, NO = reply("yes", "yes"), reply("no", "no")

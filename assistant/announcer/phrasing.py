"""An effect's fields as they stand in a sentence."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from assistant.announcer.catalogue import Catalogue
from assistant.languages.bold import bold_words, plain
from assistant.rules.views import CardLine
from assistant.settings.rules import MOST_TEAMS

Fields: TypeAlias = Mapping[str, Any]


def side_name(team: int, players: tuple[str, ...], catalogue: Catalogue) -> str:
    """As it stands in a sentence: "les Hiboux", "Léa et Max"."""
    return catalogue.text(f"team.{team}") if team else catalogue.join(players)


def team_names(catalogue: Catalogue) -> tuple[str, ...]:
    return tuple(catalogue.text(f"team.{team}") for team in range(1, MOST_TEAMS + 1))


def phrased(key: str, fields: Fields, catalogue: Catalogue) -> str:
    text = catalogue.text(key, **{name: _worded(name, value, catalogue) for name, value in fields.items()})
    # A player's name stays as it was typed, but a team's article takes a capital at the start of a sentence.
    for team in team_names(catalogue):
        capitalised = team[0].upper() + team[1:]
        for stop in ".!?":
            text = text.replace(f"{stop} {team}", f"{stop} {capitalised}")
        if text.startswith(team):
            text = capitalised + text.removeprefix(team)
    return text


def _worded(name: str, value: Any, catalogue: Catalogue) -> object:
    match name:
        case "side" | "callers":
            return _side(value, catalogue)
        case "winners" | "finalists" | "duos":
            return _sides(value, catalogue)
        case "players" | "finders" | "answers":
            return catalogue.join(value)
        case "scores":
            ranked = sorted(value, key=lambda side: -side["score"])
            return catalogue.text("list.separator").join(
                catalogue.text("say.side_score", side=_side(side, catalogue), score=side["score"])
                for side in ranked
            )
        case "level" if value:
            return catalogue.text(f"cards.{value}")
        case "team" if value:
            return catalogue.text(f"team.{value}")
        case "answer":
            return plain(value)
        case "opening":
            return value.rstrip(" ,.…:;")
        case "hint" if isinstance(value, str):
            return value.rstrip(" .")
        case _ if name.endswith("seconds"):
            return math.ceil(value)
    return value


def _side(side: Fields, catalogue: Catalogue) -> str:
    return side_name(side["team"], side["players"], catalogue)


def _sides(sides: Sequence[Fields], catalogue: Catalogue) -> str:
    names = [_side(side, catalogue) for side in sides]
    # "Léa et Max et Inès et Hugo" would not say who is with whom.
    if any(len(side["players"]) > 1 and not side["team"] for side in sides):
        return catalogue.text("list.separator").join(names)
    return catalogue.join(names)


def line_in_words(key: str, line: CardLine, catalogue: Catalogue) -> str:
    """A line of a card with no typography, for an ear or a screen reader. Each game words `key` its way."""
    bold = bold_words(line.answer)
    return catalogue.text(
        key,
        opening=line.opening.rstrip(" ,.…:;"),
        answer=plain(line.answer),
        words=", ".join(bold),
        all_words=catalogue.join(bold),
    )

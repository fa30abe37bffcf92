"""Moments of a game of four, in which Léa reads or draws, and what is made of an order given then."""

from assistant.languages.language import LEXICONS
from assistant.rules.actions import Action, Choice
from tests.support.spoken_table import spoken_table

START, FOUND = Action("start"), Action("found")
MOMENTS = {
    "ready": ("konito", []),
    "turn": ("konito", [START]),
    "paused": ("konito", [START, Action("pause")]),
    "after a find": ("konito", [START, FOUND]),
    "after a turn": ("konito", [START, FOUND, Action("tick", 100)]),
    "drawing": ("watzit", [START]),
    "guessing": ("watzit", [START, Action("finished", players=("Léa",)), START, START]),
}


def table_at(moment, language):
    game, actions = MOMENTS[moment]
    table = spoken_table(game, {"konito": "teams", "watzit": "classic"}[game], language, players=4)
    table.more_choices = tuple(Choice(Action(name), "manage") for name in ("louder", "quieter", "slower"))
    for action in actions:
        table.game.apply(action)
    return table


def taken(moment, language, text):
    actions = table_at(moment, language).understand(f"{LEXICONS[language].wake_word}, {text}")
    return [(action.name, *action.players) for action in actions]

"""People speak of themselves as "I", and the referee must find out who that is."""

from dataclasses import replace

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.referee.referee import Referee
from assistant.referee.spoken import Spoken
from assistant.referee.typed import as_utterance
from assistant.rules.actions import Action
from tests.support.spoken_table import spoken_table
from tests.support.tables import NAMES

FIRST, SECOND, THIRD, *_ = NAMES


def drawing(language="fr"):
    table = spoken_table("watzit", "classic", language, players=3)
    table.say({"fr": "Arbitre, c'est parti", "en": "Referee, start"}[language])
    return table


def taken(table, text):
    return [(action.name, *action.players) for action in table.understand(text)]


@pytest.mark.parametrize(
    ("language", "order", "question"),
    [("fr", "Arbitre, j'ai fini !", "Qui ça ?"), ("en", "Referee, I'm done!", "Who is that?")],
)
def test_it_asks_who_and_takes_a_name_alone_once(language, order, question):
    table = drawing(language)
    assert taken(table, SECOND) == []
    assert table.say(order).startswith(question)
    assert taken(table, f"{SECOND} !") == [("finished", SECOND)]
    assert taken(table, THIRD) == []


def test_a_name_that_comes_much_later_is_only_talk():
    table = drawing()
    table.say("Arbitre, j'ai fini")
    table.wait(30)
    assert taken(table, SECOND) == []


def test_only_those_who_may_take_the_choice_can_be_named():
    table = spoken_table("konito", "teams", players=6)
    table.say(f"Arbitre, {FIRST} ne lit pas")
    table.say("Arbitre, je ne veux pas lire")
    assert taken(table, FIRST) == []
    assert [action.players for action in table.understand(THIRD)] == [(THIRD,)]


@pytest.mark.parametrize(
    ("text", "finisher"), [("Arbitre, j'ai fini", THIRD), (f"Arbitre, {FIRST} a fini", FIRST)]
)
def test_a_players_own_microphone_says_who_it_is(text, finisher):
    game, referee = drawing().game, Referee("fr")
    offers = [Spoken(choice, phrases_for(choice, Catalogue("fr"))) for choice in game.choices()]
    heard = as_utterance(text, 1, referee.phrases(game.listening(), offers), "fr")
    [action] = referee.weigh(replace(heard, microphone=THIRD), game.listening(), offers)
    assert (action.name, action.players) == ("finished", (finisher,))


def test_me_is_never_taken_for_the_first_guesser():
    table = drawing()
    for line in (f"{FIRST} a fini", "tout le monde a fini", "c'est parti", "trouvé"):
        table.say(f"Arbitre, {line}")
    assert table.say("Moi !") == f"{SECOND} ou {THIRD} ?"
    assert taken(table, THIRD) == [("finder", THIRD)]


def test_after_two_orders_that_it_cannot_take_it_says_where_the_game_stands():
    table = drawing()
    first, second = (table.hear(table.game.apply(Action("unclear", 1))) for _ in range(2))
    assert "a fini" not in first and f"{FIRST} a fini" in second

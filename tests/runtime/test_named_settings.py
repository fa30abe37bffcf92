"""Players' names, at set-up and in the settings."""

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.rules.game import Game
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings


def set_up(players, told=None, game="konito", **changes):
    request = Request(
        game, players=tuple(players.split(",")), box=True, notify=(told if told is not None else []).append
    )
    return prepare(request, Settings(language="fr").overridden(changes))


@pytest.mark.parametrize(
    "players",
    ["Marc,Marie,Louis,Louise", "Marie L.,Marie M.,Max,Zoé", "小明,小红,Саша,محمد", "🦊,🐻,Léa 🦊,👨‍👩‍👧"],
)
def test_alike_names_any_script_and_emojis_are_accepted(players):
    game = Game(set_up(players))
    phrases = [phrase for choice in game.choices() for phrase in phrases_for(choice, Catalogue("fr"))]
    assert phrases
    assert all(ord(letter) < 0x250 or letter in "’…" for phrase in phrases for letter in phrase)


@pytest.mark.parametrize("key", ["Léa", "lea", "LÉA", " léa "])
def test_extra_time_goes_to_the_name_however_it_is_written(key):
    told = []
    setup = set_up("Léa,Max", told, **{"rules.extra_seconds": {key: 30}})
    assert setup.options.extra_seconds["Léa"] == 30
    assert told == []


def test_a_name_that_matches_nobody_is_told_for_this_game_only():
    told = []
    named = {"rules.extra_seconds": {"Léo": 30}, "table.text_size": {"Maks": 200}}
    set_up("Léa,Max", told, **named, **{"rules.konito.first_reader": "Zoé", "rules.watzit.pros": ["Inès"]})
    assert told == [
        "Le réglage text_size nomme Maks, qui ne joue pas.",
        "Le réglage extra_seconds nomme Léo, qui ne joue pas.",
        "Le réglage first_reader nomme Zoé, qui ne joue pas.",
    ]

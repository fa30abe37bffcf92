"""A typed command that takes a name or a number needs no wake word, like any other."""

import pytest

from tests.support.game_loop import Scene


@pytest.mark.parametrize("line", ["ajoute Zoé", "Zoé nous rejoint", "Arbitre, ajoute Zoé", "ajoute zoé"])
def test_a_player_is_added(line):
    scene = Scene(players=("Léa", "Max", "Inès", "Hugo"))
    scene.game_loop.begin()
    assert scene.game_loop.type(line)
    assert "Zoé" in scene.game.players


@pytest.mark.parametrize(
    ("line", "numbers"), [("carte 48", [48]), ("numéro quarante-huit", [48]), ("la carte aux 4 vents", [])]
)
def test_a_printed_card_is_named(line, numbers):
    scene = Scene(settings={"rules.printed": True}, decks=(), in_order=False)
    scene.game_loop.begin()
    scene.game_loop.type("c'est parti")
    scene.game_loop.type(line)
    assert [int(action.value) for action in scene.game.log if action.name == "card"] == numbers


def test_a_command_in_the_first_person_waits_for_a_name():
    scene = Scene(players=("Léa", "Max", "Inès", "Hugo", "Zoé"))
    scene.game_loop.begin()
    scene.game_loop.type("je m'en vais")
    assert len(scene.game.players) == 5
    scene.game_loop.type("Zoé")
    assert set(scene.game.players) == {"Léa", "Max", "Inès", "Hugo"}

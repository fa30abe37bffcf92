"""Learning by playing: the practice card, and the choice of a first reader."""

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.decks.reading import load_decks
from assistant.languages.bold import plain
from assistant.languages.language import LANGUAGES
from assistant.rules.actions import Action
from assistant.runtime.practising import practice_lines
from assistant.runtime.preparing import remember_cards
from tests.support.game_loop import Scene
from tests.support.spoken_table import spoken_table
from tests.support.tables import NAMES

ASK = {"fr": "Arbitre, on s'entraîne", "en": "Referee, practice"}


def texts(scene):
    return " ".join(caption.text for caption in scene.captions)


def practise(scene, silent=()):
    yield from scene.until_quiet()
    yield 1.5
    scene.say(ASK[scene.game.setup.language])
    yield 0.2
    for player in scene.game.players:
        yield from scene.until_quiet()
        assert scene.view.player == player
        if player in silent:
            yield 5
        else:
            yield 0.5
            scene.say(plain(scene.game.listening().targets[0].answer))
            yield 0.2


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["konito", "watzit"])
def test_each_player_answers_in_turn_and_the_game_is_then_as_it_was(game, language):
    scene = Scene(game, players=NAMES[:5], settings={"language": language})
    before = scene.view
    scene.run(practise(scene))
    assert ASK[language] in texts(scene)
    assert Catalogue(language).text("say.practice_over.heard") in texts(scene)
    assert (scene.view.phase, scene.view.sides, scene.game.log) == (before.phase, before.sides, ())
    assert not scene.told("found")


def test_it_names_the_seat_that_it_did_not_hear():
    scene = Scene(players=NAMES[:4])
    scene.run(practise(scene, silent=["Max"]))
    assert "Je n'ai pas entendu Max : rapprochez le micro" in texts(scene)


def test_it_can_be_cut_short_and_is_offered_only_in_a_first_game():
    first = Scene(players=NAMES[:4])
    remember_cards(first.game_loop)

    def play():
        assert first.game_loop.submit(Action("practise"))
        assert first.game_loop.submit(Action("start")) and first.view.phase == "ready"
        assert first.game_loop.submit(Action("start"))
        yield 65
        assert not first.game_loop.submit(Action("practise"))

    first.run(play())
    second, other = Scene(players=NAMES[:4]), Scene("watzit", players=NAMES[:4])
    second.run(practise(second))
    other.run(iter(()))
    assert ["Première partie" in texts(scene) for scene in (first, second, other)] == [True, False, True]


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_gives_away_no_built_in_saying(language):
    openings = {row.opening.rstrip(" ,") for row in load_decks([], "konito", language).rows}
    assert openings.isdisjoint(
        line.opening.rstrip(" ,") for line in practice_lines("konito", Catalogue(language))
    )


def test_konito_asks_who_reads_first_unless_it_was_told():
    table = spoken_table("konito", "teams")
    assert "Qui a écorché une expression en dernier ?" in table.heard[0]
    other = next(player for player in table.game.players if player != table.view.player)
    assert table.say(f"Arbitre, {other}").startswith(f"{other} lit pour")
    assert "écorché" not in spoken_table("konito", "teams", konito={"first_reader": "Max"}).heard[0]

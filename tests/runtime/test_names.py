"""No player is made of words that are not a name."""

import pytest

from assistant.ui.web.views import _prompt
from tests.support.game_loop import Scene

PLAYERS = ("Léa", "Max", "Inès", "Hugo")


def after(*sentences, language="fr", typed=False):
    scene = Scene(settings={"language": language}, players=PLAYERS)

    def script():
        for sentence in sentences:
            yield from scene.until_quiet()
            yield 2
            (scene.game_loop.type if typed else scene.say)(sentence)
            yield 0.3

    scene.run(script())
    return scene


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("fr", "Arbitre, ajoute un point"),
        ("fr", "Arbitre, ajoute 30 secondes"),
        ("fr", "Arbitre, ajoute trente secondes"),
        ("fr", "Arbitre, ajoute quelqu'un"),
        ("fr", "Arbitre, ajoute deux points aux Hiboux"),
        ("fr", "Arbitre, quelqu'un nous rejoint"),
        ("en", "Referee, add a point"),
        ("en", "Referee, add 30 seconds"),
        ("en", "Referee, add Someone"),
    ],
)
def test_it_asks_for_a_name(language, sentence, typed):
    scene = after(sentence, language=language, typed=typed)
    assert scene.effects[-1].type == "ask_name"
    assert scene.game.log == ()


def test_a_common_name_joins_at_once():
    assert "Zoé" in after("Arbitre, ajoute Zoé").game.players


@pytest.mark.parametrize(
    ("language", "sentences", "joined"),
    [
        ("fr", ["Arbitre, ajoute Gwendal", "oui"], {"Gwendal"}),
        ("fr", ["Arbitre, ajoute joueur", "non"], set()),
        ("fr", ["Arbitre, ajoute joueur", "Arbitre, c'est parti", "oui"], set()),
        ("en", ["Referee, add Will", "yes"], {"Will"}),
        ("en", ["Referee, add time", "no"], set()),
    ],
)
def test_any_other_word_joins_only_after_a_yes(language, sentences, joined):
    scene = after(*sentences, language=language)
    assert scene.told("confirm_join")
    assert set(scene.game.players) - set(PLAYERS) == joined
    assert {action.players[0] for action in scene.game.log if action.name == "join"} == joined


def test_the_page_shows_the_question():
    game_loop = after("Arbitre, ajoute Gwendal").game_loop
    assert "« Gwendal »" in _prompt(game_loop.snapshot(), game_loop.catalogue).replace(
        "\N{NO-BREAK SPACE}", " "
    )

"""Settling a dispute by voice, through the game's loop."""

from dataclasses import replace

import pytest

from assistant.languages.bold import bold_words, plain
from assistant.rules.actions import Action
from tests.support.game_loop import Scene
from tests.support.spoken_table import spoken_table
from tests.support.tables import konito, watzit

PLAYERS = ("Léa", "Max", "Inès", "Hugo")


def say(scene, text):
    """Returns the captions that come of it."""
    yield from scene.until_quiet()
    yield 2
    before = len(scene.captions)
    scene.say(text, seconds=1)
    yield 0.3
    return " ".join(caption.text for caption in scene.captions[before:])


def test_it_says_and_replays_what_it_ruled_on_and_the_clock_waits():
    scene = Scene(players=PLAYERS)

    def script():
        yield from say(scene, "Arbitre, c'est parti")
        assert "rien tranché" in (yield from say(scene, "Arbitre, t'as entendu quoi ?"))
        yield from say(scene, "Arbitre, on reprend")
        target = scene.game.listening().targets[0]
        yield from say(scene, target.opening)
        yield from say(scene, f"euh {target.answer}")
        said_at = scene.now()
        yield from say(scene, "il fait chaud ici")
        answer = yield from say(scene, "Arbitre, t'as entendu quoi ?")
        assert answer.startswith(f"J'ai entendu : « euh {target.answer} ». J'ai accordé la réponse. Écoutez.")
        assert scene.view.clock.paused
        yield from scene.until_quiet()
        # Each of the scene's samples tells when it was heard.
        clip = scene.loudspeaker.sounds[-2].samples * 1000
        assert clip[0] < said_at - 1.3 and said_at - 0.3 < clip[-1] < said_at + 1

    scene.run(script())


def test_words_that_hold_an_unfound_answer_are_not_repeated():
    scene = Scene(players=PLAYERS)

    def script():
        yield from say(scene, "Arbitre, c'est parti")
        first, second, _ = scene.game.listening().targets
        yield from say(scene, first.opening)
        yield 1
        scene.say(first.answer)
        ((at, heard),) = scene._pending
        scene._pending = [(at, replace(heard, transcript=f"{first.answer}, {second.answer}"))]
        answer = yield from say(scene, "Arbitre, t'as entendu quoi ?")
        assert answer.startswith("J'ai accordé la réponse. Écoutez.")

    scene.run(script())


@pytest.mark.parametrize(
    ("language", "start", "question", "refusal"),
    [
        ("fr", "Arbitre, c'est parti", "Arbitre, c'était quoi la réponse ?", "C'est encore un secret !"),
        ("en", "Referee, start", "Referee, what was the answer?", "That's still a secret!"),
    ],
)
def test_the_answer_is_given_once_it_is_no_secret(language, start, question, refusal):
    table = spoken_table("konito", "teams", language, verbosity="brief")
    table.say(start)
    answer = plain(table.game.listening().targets[0].answer)
    assert table.say(question) == refusal
    assert answer not in table.wait(70)
    assert answer in table.say(question)


@pytest.mark.parametrize(
    ("language", "point", "undo"),
    [
        ("fr", "Arbitre, un point pour Léa", "Arbitre, annule"),
        ("fr", "Arbitre, un point pour les Hiboux", "Arbitre, annule"),
        ("en", "Referee, a point for Léa", "Referee, undo"),
    ],
)
@pytest.mark.parametrize("game", ["konito", "watzit"])
def test_a_point_is_given_and_taken_back(game, language, point, undo):
    table = spoken_table(game, "teams", language)
    first, second = (side.score for side in table.view.sides)
    table.say(point)
    assert [side.score for side in table.view.sides] == [first + 1, second]
    table.say(undo)
    assert [side.score for side in table.view.sides] == [first, second]


def test_a_point_outlasts_the_next_count_of_cards_and_can_win_the_game():
    table = konito(rules={"faces_to_win": 3})
    table.choose("bonus", "Max")
    table.play_turn(2)
    assert table.scores == [2, 1]
    table.choose("start")
    assert not table.offered("bonus")
    table.choose("pause")
    table.choose("bonus", "Max"), table.choose("bonus", "Hugo")
    assert table.winners == [("Max", "Hugo")]


def test_a_point_after_the_end_changes_the_winner():
    table = watzit(rules={"rounds": 1})
    table.draw()
    table.show_sign(), table.show_sign(), table.show_sign()
    assert table.winners == [("Léa",)]
    table.choose("bonus", "Max")
    assert table.view.tie_break


def showing_a_sign(language="fr"):
    table = spoken_table("watzit", "classic", language, players=4)
    for action in (Action("start"), Action("finished", players=("Léa",)), Action("start"), Action("start")):
        table.game.apply(action)
    return table, plain(table.game.listening().targets[0].answer)


@pytest.mark.parametrize(
    ("language", "correction", "undo"),
    [
        ("fr", "Arbitre, c'est Hugo qui a trouvé", "Arbitre, annule"),
        ("en", "Referee, Hugo found it", "Referee, undo"),
    ],
)
def test_a_find_goes_to_another_player_and_back(language, correction, undo):
    table, sign = showing_a_sign(language)
    table.say(sign), table.say("Max")
    table.say(correction)
    assert [side.score for side in table.view.sides] == [5, 1, 1, 4]
    table.say(undo)
    assert [side.score for side in table.view.sides] == [5, 4, 1, 1]


def test_the_same_words_answer_who_found_it():
    table, sign = showing_a_sign()
    table.say(sign), table.say("C'est Hugo qui a trouvé")
    assert table.view.recap[0].finders == ("Hugo",)


@pytest.mark.parametrize(("completed", "told"), [(False, ["Presque ! Il manque un mot."]), (True, [])])
def test_almost_is_said_once_and_only_if_the_last_word_does_not_follow(completed, told):
    scene = Scene("watzit", players=PLAYERS)

    def script():
        for action in (
            Action("start"),
            Action("finished", players=("Léa",)),
            Action("start"),
            Action("start"),
        ):
            scene.game_loop.submit(action)
        *words, last = bold_words(scene.game.listening().targets[0].answer)
        yield from say(scene, words[0])
        yield 8
        assert not scene.told("almost")
        yield from say(scene, " ".join(words))
        if completed:
            yield 1
            scene.say(last)
        yield 8
        yield from say(scene, " ".join(words))
        yield 3
        assert [caption.text for caption in scene.captions if caption.kind == "almost"] == told

    scene.run(script())

"""An answer that the table was told cannot score by ear, whatever is undone."""

import pytest

from assistant.languages.bold import plain
from assistant.languages.language import LANGUAGES
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.saved import SavedGame
from tests.support.spoken_table import spoken_table

every_language = pytest.mark.parametrize("language", LANGUAGES)


def do(table, *names):
    """Returns the types of the last action's effects."""
    for name in names:
        table.now += 1
        choice = next(choice for choice in table.game.choices() if choice.action.name == name)
        effects = table.game.apply(Action(**{**vars(choice.action), "at": table.now}))
    return [effect.type for effect in effects]


def unfound(table):
    return [plain(target.answer) for target in table.game.listening().targets if not target.found]


def undo_until_play(table):
    types = do(table, "undo")
    if table.view.clock.paused:
        types += do(table, "resume")
    return types


def scores_by_ear(table, answer):
    table.now += 5
    return "found" in [action.name for action in table.understand(answer)]


def told_quiz(language="fr"):
    table = spoken_table("konito", "quiz", language)
    do(table, "start")
    (answer,) = unfound(table)
    assert scores_by_ear(table, answer)
    assert "ending" in do(table, "pass")
    assert "already_told" in undo_until_play(table)
    return table, answer


@every_language
def test_a_quiz_ending_given_for_a_pass_is_left_to_the_table(language):
    table, answer = told_quiz(language)
    assert not scores_by_ear(table, answer)
    assert "found" in do(table, "found")
    assert scores_by_ear(table, *unfound(table))


def test_so_it_is_once_the_game_is_resumed():
    table, answer = told_quiz()
    table.game = SavedGame(table.game.setup, table.game.log).replayed()
    assert not scores_by_ear(table, answer)


def test_a_game_saved_when_it_did_score_replays_as_it_was_ruled():
    table, _ = told_quiz()
    before_the_pass = Game(table.game.setup)
    before_the_pass.apply(table.game.log[0])
    heard = Action("found", table.now, before_the_pass.listening().targets[0].id, how="heard")
    assert SavedGame(table.game.setup, (*table.game.log, heard)).replayed().log[-1] == heard


def test_faces_that_a_recap_showed_do_not_score_when_their_turn_is_played_again():
    table = spoken_table("konito", "teams")
    do(table, "start")
    answers = unfound(table)
    table.wait(70)
    do(table, "undo", "start")
    assert not any(scores_by_ear(table, answer) for answer in answers)
    assert scores_by_ear(table, unfound(table)[0])


def test_a_face_that_the_reader_passed_was_not_told_and_still_scores():
    table = spoken_table("konito", "teams")
    do(table, "start")
    answer = unfound(table)[0]
    table.wait(5)
    assert "passed" in do(table, "pass")
    assert "already_told" not in undo_until_play(table)
    assert scores_by_ear(table, answer)


@every_language
@pytest.mark.parametrize("ruling", ["give_up", "foul"])
@pytest.mark.parametrize("mode", ["classic", "duos"])
def test_a_sign_that_was_read_out(mode, ruling, language):
    table = spoken_table("watzit", mode, language)
    do(table, "start", "finished", "start", "start")
    (answer,) = unfound(table)
    assert scores_by_ear(table, answer)
    assert "reveal" in do(table, ruling)
    assert "already_told" in undo_until_play(table)
    assert not scores_by_ear(table, answer)


def test_a_sign_read_out_at_the_bell_stays_told_when_its_turn_starts_again():
    table = spoken_table("watzit", "classic")
    do(table, "start", "finished", "start", "start")
    (answer,) = unfound(table)
    table.wait(60)
    assert "already_told" in do(table, "undo", "start")
    assert not scores_by_ear(table, answer)


def test_the_teams_other_signs_still_score():
    table = spoken_table("watzit", "teams")
    do(table, "start", "finished", "start", "start")
    told, secret = unfound(table)
    do(table, "found")
    undo_until_play(table)
    assert [scores_by_ear(table, answer) for answer in (told, secret)] == [False, True]

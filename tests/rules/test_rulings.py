"""Time, doubt and second thoughts: late answers, pauses, suspected fouls, undo and the recap."""

import pytest

from tests.support.tables import faces, konito, watzit


@pytest.fixture
def turn():
    table = konito()
    table.choose("start")
    return table


class TestTime:
    @pytest.mark.parametrize(("said", "score"), [(59.9, 1), (60.1, 0)])
    @pytest.mark.parametrize("recognised", [60.5, 70])
    def test_a_word_said_before_the_bell_counts_however_late_it_is_recognised(
        self, turn, said, score, recognised
    ):
        turn.hear(0)
        turn.hear(1)
        last = turn.targets[2]
        turn.wait(recognised)
        assert last in turn.game.listening(59).targets
        turn.do("found", target=last.id, how="heard", at=said)
        assert turn.scores == [score, 0]

    def test_a_late_result_never_lands_on_the_next_card(self, turn):
        earlier = turn.targets[0].id
        turn.wait(5)
        turn.choose("pass")
        assert turn.do("found", target=earlier, at=4) == turn.do("found", at=4) == []

    def test_a_sign_guessed_at_the_bell_is_still_credited(self):
        table = watzit()
        table.draw()
        table.choose("start")
        (target,) = table.targets
        table.run_out()
        assert table.do("found", target=target.id, how="heard", at=table.now - 2) == ["ask_finder"]
        table.choose("finder", "Max")
        assert (table.scores, table.view.phase) == ([5, 4, 1], "ready")

    def test_a_pause_stops_the_clock_and_the_listening(self, turn):
        target = turn.targets[0].id
        turn.wait(10)
        turn.choose("pause")
        turn.wait(600)
        assert (turn.targets, turn.do("found", target=target, how="heard")) == ((), [])
        turn.choose("resume")
        assert (turn.view.clock.left, len(turn.targets)) == (50, 3)

    def test_asking_for_the_rules_pauses_a_running_clock(self, turn):
        assert turn.choose("rules") == ["rules", "paused"]
        assert turn.view.clock.paused


class TestSuspectedFoul:
    @pytest.fixture
    def review(self, turn):
        assert turn.hear(name="suspect", value="ending", since=0.5) == ["suspect"]
        turn.win_face()
        assert turn.run_out()[-1] == "review"
        return turn

    def test_play_goes_on_and_after_the_turn_the_table_may_uphold_it(self, review):
        assert (review.scores, review.last("review")["since"]) == ([1, 0], 0.5)
        review.choose("review", value="yes")
        assert (review.scores, review.outcomes[0]) == ([0, 0], "foul")

    def test_or_dismiss_it(self, review):
        review.choose("review", value="no")
        assert (review.scores, review.view.phase) == ([1, 0], "ready")

    def test_unanswered_it_is_dropped(self, review):
        assert (review.wait(20), review.scores) == (["reviewed", "next_turn"], [1, 0])

    def test_yes_has_one_meaning_while_the_referee_asks_about_quitting(self, review):
        review.choose("quit")
        assert [choice.action.name for choice in review.game.choices() if choice.reply] == ["quit", "quit"]
        assert review.choose("quit", value="no") == ["stayed", "review"]


class TestUndo:
    def test_it_takes_back_a_ruling_but_not_the_time(self, turn):
        turn.win_face()
        turn.wait(7)
        turn.choose("undo")
        assert (turn.scores, turn.view.clock.left) == ([0, 0], 53)
        assert [target.found for target in turn.targets] == [True, True, False]

    def test_it_brings_back_a_card_lost_to_a_foul(self, turn):
        turn.hear(name="foul", value="ending")
        turn.choose("undo")
        assert turn.secret("Léa")[0] == "<end 1.0>"

    def test_it_reaches_back_across_turns(self):
        table = konito(pile=faces(("easy", "medium"), ("easy", "hard")))
        table.play_turn(2)
        table.play_turn()
        assert table.view.level == "hard"
        table.choose("undo")
        table.choose("undo")
        assert (table.scores, table.view.player, table.outcomes) == ([1, 0], "Max", ["won", "unfinished"])
        table.play_turn()
        assert table.view.level == "medium"

    def test_a_card_that_a_recap_has_shown_is_not_dealt_again(self):
        table = konito()
        table.play_turn(1)
        assert "<end 2.0>" in table.public
        table.choose("undo")
        table.choose("undo")
        table.choose("start")
        assert table.secret("Max")[0] == "<end 3.0>"

    def test_it_reaches_back_across_rounds(self):
        table = watzit()
        table.draw()
        for finder in ("Max", "Léa", "Léa"):
            table.show_sign(finder)
        table.choose("undo")
        assert (table.view.stage, table.view.phase) == (1, "finder")
        table.choose("finder", "Max")
        assert (table.view.stage, table.scores) == (2, [8, 10, 4])

    def test_undoing_the_winning_answer_gives_back_the_clock_paused(self):
        table = konito(rules={"faces_to_win": 1})
        table.choose("start")
        table.wait(20)
        table.win_face()
        table.wait(100)
        table.choose("undo")
        assert (table.game.over, table.view.clock.left, table.view.clock.paused) == (False, 40, True)

    def test_it_skips_what_was_refused(self):
        table = konito()
        table.do("join", "Zoé")
        table.do("join", "zoe")
        table.choose("undo")
        assert len(table.game.players) == 4

    def test_with_nothing_to_undo_it_says_so(self):
        table = konito()
        assert (table.offered("undo"), table.do("undo")) == ([], ["refused"])


class TestRecap:
    def test_it_names_the_answers_that_were_assumed_for_the_opponents_to_contest(self, turn):
        turn.hear(1, how="assumed")
        turn.win_face()
        turn.run_out()
        assert "I allowed “<end 1.1>” on card 1 without hearing it." in turn.said("turn_over")

    def test_it_can_be_heard_card_by_card_with_how_to_correct_it(self):
        table = konito()
        table.play_turn(1)
        table.choose("recap")
        assert table.said("recap") == (
            "Card 1, “opening 1.0”: won. Card 2, “opening 2.0”: unfinished. To correct that, say “Referee”, "
            "then for example: take away card 1; give us card 2."
        )

    def test_a_correction_changes_the_score_and_the_next_colour(self):
        table = konito("coop", 2, pile=faces(("easy", "medium"), ("easy", "hard")))
        table.play_turn(1)
        table.choose("award", value="2")
        assert (table.scores, table.view.level) == ([2], "hard")
        table.do("withdraw", value="2")
        table.do("withdraw", value="1")
        assert (table.scores, table.view.level) == ([0], "easy")

    def test_a_correction_can_end_the_game_or_reopen_it(self):
        table = konito(rules={"faces_to_win": 2})
        table.play_turn(1)
        table.choose("award", value="2")
        assert table.game.over
        table.choose("withdraw", value="1")
        assert (table.game.over, table.view.player) == (False, "Max")

    def test_a_sign_can_be_credited_to_someone_else_or_taken_away(self):
        table = watzit()
        table.draw()
        table.show_sign("Max")
        table.choose("credit", "Inès")
        assert table.scores == [5, 1, 4]
        table.choose("recap")
        assert table.said("recap").startswith("Léa's sign: won, thanks to Inès.")
        table.choose("withdraw")
        assert table.scores == [2, 1, 1]

    def test_a_teams_sign_can_be_allowed_or_given_to_the_opponents(self):
        table = watzit("teams", 4, rules={"finisher_points": 0, "spare_timer_points": 0})
        table.draw()
        table.choose("start")
        table.choose("give_up")
        table.choose("start")
        table.run_out()
        table.choose("award", value="Léa")
        table.choose("steal", value="Inès")
        assert table.scores == [5, 5]


@pytest.mark.parametrize("name", ["explode", "discard", "call", "finder", "reshuffle", "award", "__class__"])
def test_an_action_that_does_not_apply_changes_nothing(turn, name):
    assert (turn.do(name, value="2"), len(turn.game.log)) == ([], 1)

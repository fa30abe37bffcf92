"""Watzit in teams, in duos and as a pair: a test for each rule."""

import pytest

from tests.support.tables import prohibition, watzit

OWLS, FOXES = ("Léa", "Inès", "Zoé"), ("Max", "Hugo")


class TestTeams:
    @pytest.fixture
    def turn(self):
        """Three Owls, on 4 points after Léa finished first, are guessing. Two Foxes have 2 points."""
        table = watzit("teams", 5)
        table.draw("Léa")
        table.choose("start")
        return table

    def test_with_odd_numbers_the_least_confident_drawer_joins_the_larger_team_and_the_best_the_smaller(self):
        larger, smaller = watzit("teams", 5, rules={"best_drawer": "Léa", "shyest_drawer": "Hugo"}).view.sides
        assert (len(larger.players), len(smaller.players)) == (3, 2)
        assert "Hugo" in larger.players and "Léa" in smaller.players

    def test_each_player_brings_a_point_to_their_team_and_redraws_are_paid_from_these(self):
        table = watzit("teams", 5)
        assert table.scores == [3, 2]
        table.choose("redraw", "Léa", value="A")
        table.choose("redraw", "Zoé", value="C")
        table.choose("redraw", "Inès", value="B")
        table.choose("keep", "Inès", value="old")
        assert (table.scores, table.do("redraw", "Inès", value="A")) == ([0, 2], [])

    def test_teams_guess_one_after_the_other_starting_with_the_first_finishers(self):
        table = watzit("teams", 5)
        table.draw("Hugo")
        table.choose("start")
        assert {target.holder for target in table.targets} == set(FOXES)
        table.hear()
        table.hear()
        table.choose("start")
        assert {target.holder for target in table.targets} == set(OWLS)

    def test_signs_come_in_any_order_and_each_one_found_gives_the_team_3(self, turn):
        assert turn.hear(2) == ["found", "point"]
        assert (turn.scores, [target.holder for target in turn.targets]) == ([7, 2], ["Léa", "Inès"])

    def test_a_team_has_as_many_45_s_timers_as_the_smaller_team_has_players(self, turn):
        assert turn.view.clock.total == 45
        assert turn.run_out()[-1] == "ask_timer"
        turn.choose("start")
        assert turn.view.clock.left == 45
        assert (turn.run_out()[-1], turn.scores) == ("next_steal", [4, 2])

    def test_the_turn_ends_when_all_are_found_and_each_timer_not_started_gives_1(self, turn):
        for _ in OWLS:
            turn.hear()
        assert (turn.view.phase, turn.scores) == ("ready", [4 + 9 + 1, 2])

    def test_or_when_the_team_says_stop(self, turn):
        turn.choose("give_up")
        assert (turn.view.phase, turn.scores) == ("steal_ready", [5, 2])

    def test_a_timer_that_the_team_declines_is_not_started(self, turn):
        turn.run_out()
        turn.choose("give_up")
        assert turn.scores == [5, 2]

    def test_the_opponents_then_have_45_s_for_one_guess_per_unfound_sign_worth_3_each(self, turn):
        turn.hear(1)
        turn.choose("give_up")
        turn.choose("start")
        assert (turn.view.clock.left, turn.last("steal"), len(turn.targets)) == (45, {"player": "Léa"}, 1)
        missed = turn.targets[0].id
        turn.hear(name="guess")
        assert (turn.last("steal"), turn.do("found", target=missed)) == ({"player": "Zoé"}, [])
        turn.hear()
        assert (turn.scores, turn.outcomes) == ([8, 5], ["missed", "won", "stolen"])
        assert turn.last("next_signs")["players"] == FOXES

    def test_a_sign_stays_secret_until_the_opponents_have_had_their_guess(self, turn):
        turn.choose("give_up")
        turn.choose("start")
        assert "<A" not in turn.public
        turn.hear(name="guess")
        assert "<A1.1>" in turn.public and turn.public.count("<A") == turn.public.count("<A1.1>")
        turn.run_out()
        assert turn.outcomes == ["missed"] * 3

    def test_a_late_guess_of_the_team_is_no_steal(self, turn):
        theirs = turn.targets[0].id
        turn.choose("give_up")
        turn.choose("start")
        assert turn.do("found", target=theirs) == []

    @pytest.mark.parametrize(("owls", "foxes", "winner"), [(9, 8, "Max"), (8, 9, "Léa"), (None, 40, "Max")])
    def test_tied_teams_play_one_sign_each_and_the_quicker_find_wins(self, owls, foxes, winner):
        table = watzit("teams", 4, rules={"rounds": 1, "finisher_points": 0})
        table.draw()
        for _ in range(2):
            table.choose("start")
            table.hear()
            table.hear()
        table.draw()
        for seconds in (owls, foxes):
            table.choose("start")
            assert len(table.targets) == 1
            table.wait(seconds or 50)
            if seconds:
                table.hear()
        assert [team[0] for team in table.winners] == [winner]


class TestDuos:
    def test_each_pair_shares_a_slate_and_a_score(self):
        table = watzit("duos", 8)
        assert table.scores == [1] * 4
        assert table.secret("Léa") == table.secret("Max") != table.secret("Inès")
        assert "The duos: Léa and Max; Inès and Hugo;" in table.said("game_started")

    def test_an_odd_player_makes_a_trio(self):
        assert [len(side.players) for side in watzit("duos", 9).view.sides] == [2, 2, 2, 3]

    def test_in_a_round_one_draws_and_the_other_speaks(self):
        table = watzit("duos", 8)
        table.draw("Léa")
        table.choose("start")
        assert table.game.listening().guessers == ("Hugo", "Karim", "Bruno")
        table.hear(0, "Karim")
        assert table.scores == [5, 1, 4, 1]

    def test_they_may_swap_between_rounds(self):
        table = watzit("duos", 8)
        table.draw()
        for _ in range(4):
            assert table.offered("swap") == []
            table.show_sign()
        assert "“Referee, Max takes over”" in table.said("prepare")
        table.choose("swap", "Max")
        table.draw("Max")
        table.choose("start")
        assert (table.view.player, table.targets[0].answer) == ("Max", prohibition(1, 2))


class TestCoop:
    def test_there_is_one_45_s_timer_for_drawing_with_no_finishers_point(self):
        table = watzit("coop", 2)
        table.choose("start")
        assert (table.view.clock.left, table.do("finished", "Léa"), table.scores) == (45, [], [0])

    def test_and_one_45_s_timer_for_guessing_both_signs(self):
        table = watzit("coop", 2)
        table.draw()
        table.choose("start")
        assert (table.view.clock.left, len(table.targets)) == (45, 2)
        table.run_out()
        assert table.view.stage == 2

    def test_the_starting_point_is_not_counted_but_buys_one_redraw_each(self):
        table = watzit("coop", 2)
        table.choose("redraw", "Léa", value="A")
        table.choose("keep", "Léa", value="old")
        assert (table.scores, {action.players for action in table.offered("redraw")}) == ([0], {("Max",)})

    @pytest.mark.parametrize(("signs", "grade"), [(0, 0), (1, 0), (2, 1), (3, 2), (4, 3), (5, 4), (6, 5)])
    def test_each_sign_gives_3_out_of_18_and_the_end_is_graded_in_six_steps(self, signs, grade):
        table = watzit("coop", 2)
        for round_ in range(3):
            table.draw()
            table.choose("start")
            for _ in range(min(2, signs - 2 * round_)):
                table.hear()
            table.wait(60)
        end = table.last("game_over")
        assert (end["count"], end["best"], end["grade"]) == (3 * signs, 18, grade)

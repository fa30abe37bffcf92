"""Konito's rules, a test for each."""

from collections import Counter

import pytest

from assistant.decks.dealing import deal
from assistant.decks.reading import load_decks
from tests.support.tables import challenge_card, faces, konito

OWLS, FOXES = ("Léa", "Inès"), ("Max", "Hugo")


@pytest.fixture
def turn():
    table = konito()
    table.choose("start")
    return table


def challenged(effect="table", value="", won=1, **setup):
    """The Owls have won some faces, the last with the symbol, and are about to play under a challenge."""
    pile = faces(*[("easy",)] * (won - 1), ("easy", "medium", True))
    table = konito(pile=pile, challenges=challenge_card(effect, value), **setup)
    table.play_turn(won)
    table.play_turn()
    table.choose("call", value="2")
    return table


class TestCards:
    dealt = deal(load_decks([], "konito", "fr"), seed=3).faces

    def test_a_face_holds_3_easy_4_medium_or_5_hard_expressions(self):
        sizes = {(face.level, len(face.expressions)) for face in self.dealt}
        assert sizes == {("easy", 3), ("medium", 4), ("hard", 5)}

    def test_pawns_are_35_percent_green_35_orange_30_red_and_one_in_five_has_the_symbol(self):
        pawns = Counter(face.pawn for face in self.dealt)
        shares = [round(100 * pawns[level] / len(self.dealt)) for level in ("easy", "medium", "hard")]
        assert shares == pytest.approx([35, 35, 30], abs=1)
        assert sum(face.challenge for face in self.dealt) == round(len(self.dealt) / 5)


class TestATurn:
    def test_it_lasts_60_seconds_with_calls_at_30_and_10(self, turn):
        turn.wait(100)
        told = [(e.type, e.at) for e in turn.effects if e.type.startswith("time")]
        assert told == [("time_call", 30), ("time_call", 50), ("time_up", 60)]

    def test_its_faces_are_of_one_colour_throughout(self):
        table = konito(pile=faces(("easy", "hard"), ("hard",), ("medium",), ("easy",)))
        table.choose("start")
        table.win_face()
        assert table.secret("Léa") == ["<end 4.0>", "<end 4.1>", "<end 4.2>"]

    def test_only_the_reader_sees_the_face_and_starts_with_its_first_expression(self, turn):
        (card,) = turn.game.secret_view("Léa").cards
        assert [line.current for line in card.lines] == [True, False, False]
        assert [turn.secret(player) for player in ("Max", "Inès", "Hugo", "a stranger")] == [[]] * 4
        assert "<end" not in turn.public

    def test_the_reader_may_take_the_rest_in_any_order(self, turn):
        assert [turn.hear(index)[-1] for index in (0, 2, 1)] == ["found", "found", "point"]

    @pytest.mark.parametrize("breach", ["ending", "root", "spelt"])
    def test_a_reader_who_says_the_ending_spells_it_or_uses_its_root_loses_the_card(self, turn, breach):
        turn.hear(0)
        turn.hear(1)
        assert turn.hear(2, name="foul", value=breach) == ["foul"]
        assert (turn.scores, turn.secret("Léa")[0]) == ([0, 0], "<end 2.0>")

    def test_the_table_can_call_a_foul_that_the_referee_missed(self, turn):
        assert turn.choose("foul") == ["foul"]
        turn.run_out()
        assert turn.outcomes == ["foul", "unfinished"]
        assert "One card was lost to a foul." in turn.said("turn_over")

    def test_a_face_scores_1_point_once_all_its_expressions_are_found(self, turn):
        turn.hear(0)
        turn.hear(1)
        assert (turn.hear(1), turn.scores) == ([], [0, 0])
        turn.hear(2)
        assert turn.scores == [1, 0]

    def test_an_unfinished_face_scores_nothing(self, turn):
        turn.hear(0)
        turn.hear(1)
        turn.run_out()
        assert (turn.scores, turn.outcomes) == ([0, 0], ["unfinished"])

    def test_the_reader_may_pass_but_not_before_trying_the_first_expression(self, turn):
        turn.hear(1, name="opened")
        assert turn.choose("pass") == ["try_first"]
        turn.win_face()
        turn.hear(0, name="opened")
        assert turn.choose("pass") == ["passed"]

    def test_in_case_the_first_opening_went_unheard_a_pass_goes_through_if_repeated_or_after_4_s(self, turn):
        assert turn.choose("pass") + turn.choose("pass") == ["try_first", "passed"]
        turn.wait(4)
        assert turn.choose("pass") == ["passed"]

    def test_a_card_is_never_played_twice_in_a_game(self, turn):
        turn.win_face()
        turn.choose("foul")
        turn.wait(5)
        turn.choose("pass")
        turn.run_out()
        turn.choose("start")
        assert turn.secret("Max")[0] == "<end 5.0>"

    def test_an_ending_shouted_by_an_opponent_counts_for_the_team_that_is_playing(self, turn):
        for index in range(3):
            turn.hear(index, "Max")
        assert turn.scores == [1, 0]

    def test_found_closes_the_expression_being_read(self, turn):
        turn.hear(2, name="opened")
        turn.choose("found")
        assert turn.last("found") == {"answer": "<end 1.2>", "how": "told", "last": False}


class TestTeams:
    def test_the_teams_are_as_equal_in_size_as_can_be(self):
        assert [len(side.players) for side in konito(players=7).view.sides] == [4, 3]

    def test_the_teams_alternate_and_readers_rotate_in_each(self):
        table, readers = konito(players=5), []
        for _ in range(8):
            readers.append(table.view.player)
            table.play_turn()
        assert readers == ["Léa", "Max", "Inès", "Hugo", "Zoé", "Max", "Léa", "Hugo"]

    def test_whoever_last_misused_an_expression_reads_first(self):
        assert konito(rules={"first_reader": "Hugo"}).view.player == "Hugo"
        table = konito()
        table.choose("first_reader", "Max")
        assert table.view.player == "Max"
        table.play_turn(1)
        assert (table.scores, table.offered("first_reader")) == ([0, 1], [])

    def test_else_the_first_reader_is_drawn_by_lot(self):
        readers = [konito(rules={"first_reader": ""}, seed=seed % 30).view.player for seed in range(60)]
        assert readers[:30] == readers[30:] and set(readers) == {*OWLS, *FOXES}

    def test_each_teams_first_turn_is_easy(self):
        table = konito(pile=faces(("hard",), ("easy", "hard")))
        assert table.view.level == "easy"
        table.play_turn(1)
        assert table.view.level == "easy"

    def test_later_turns_take_the_colour_of_the_pawn_on_the_last_card_won(self):
        table = konito(pile=faces(("easy", "medium"), ("easy", "hard"), ("easy", "medium")))
        table.play_turn(2)
        table.play_turn()
        assert table.view.level == "hard"

    def test_after_a_turn_with_no_card_won_the_colour_stays_and_there_is_no_challenge(self):
        table = konito(pile=faces(("easy", "hard"), ("hard", "easy", True)), challenges=challenge_card())
        for won in (1, 0, 0, 0):
            table.play_turn(won)
        assert (table.view.phase, table.view.level, table.view.challenge) == ("ready", "hard", "")

    def test_the_first_team_to_20_faces_wins_at_once(self):
        table = konito()
        table.play_turn(19)
        table.play_turn(2)
        table.choose("start")
        table.win_face()
        assert (table.game.over, table.scores, table.winners) == (True, [20, 2], [OWLS])

    def red_game(self, foxes):
        """The Owls go on to win 7 faces, of which 6 are red."""
        table = konito(pile=faces(("easy", "hard")), rules={"ending": "red"})
        table.play_turn(1)
        table.play_turn(foxes)
        table.choose("start")
        for _ in range(6):
            assert table.view.phase == "turn"
            table.win_face()
        return table

    def test_or_the_game_stops_when_a_team_has_6_red_faces_and_the_most_faces_win(self):
        assert self.red_game(foxes=6).winners == [OWLS]
        assert self.red_game(foxes=21).winners == [FOXES]

    def test_a_tie_gives_each_team_one_more_turn(self):
        table = self.red_game(foxes=7)
        assert table.said("extra_turns") == "It's a tie! Each team gets one more turn."
        for won in (1, 1, 2):
            table.play_turn(won)
            assert not table.game.over
        table.play_turn(1)
        assert (table.scores, table.winners) == ([9, 10], [FOXES])


class TestChallenges:
    def test_the_symbol_draws_a_card_unseen_and_the_opponents_call_1_2_or_3(self):
        table = konito(pile=faces(("easy", "easy", True)), challenges=challenge_card())
        table.play_turn(1)
        table.play_turn()
        calls = [(c.action.value, c.seats) for c in table.game.choices() if c.action.name == "call"]
        assert calls == [("1", FOXES), ("2", FOXES), ("3", FOXES)]
        assert "Challenge" not in table.public and table.do("start") == []

    def test_that_challenge_is_read_aloud_and_holds_for_the_whole_turn(self):
        table = challenged()
        assert table.said("challenge").startswith("Challenge 1.2 The table is the judge.")
        table.choose("start")
        table.win_face()
        assert table.view.challenge == "Challenge 1.2"
        table.run_out()
        assert table.view.challenge == ""

    def test_the_card_is_then_discarded(self):
        table = konito(
            pile=faces(*[("easy", "easy", True)] * 4), challenges=challenge_card() + challenge_card(card=2)
        )
        table.play_turn(1)
        table.play_turn(1)
        table.choose("call", value="1")
        table.play_turn()
        table.choose("call", value="1")
        assert table.view.challenge == "Challenge 2.1"

    def test_after_a_turn_under_a_challenge_the_pawn_counts_as_green_with_no_symbol(self):
        table = konito(
            pile=faces(("easy", "medium", True), ("medium", "hard", True)), challenges=challenge_card()
        )
        table.play_turn(1)
        table.play_turn()
        table.choose("call", value="1")
        table.play_turn(1)
        table.play_turn()
        assert (table.view.phase, table.view.level) == ("ready", "easy")

    def test_advance_adds_easy_cards(self):
        table = challenged("advance", "2", rules={"ending": "red", "red_faces_to_stop": 1})
        assert (table.scores, table.view.level, table.game.over) == ([3, 0], "medium", False)

    def test_advancing_can_win_the_game(self):
        table = challenged("advance", "2", won=18)
        assert (table.scores, table.winners) == ([20, 0], [OWLS])

    def test_go_back_removes_cards_never_below_zero(self):
        assert challenged("back", "2", won=3).scores == [1, 0]
        table = challenged("back", "2", won=1)
        assert table.scores == [0, 0]
        table.play_turn(1)
        assert table.scores == [1, 0]

    def test_go_back_removes_the_newest_first(self):
        pile = faces(("easy", "hard"), ("hard", "hard", True))
        rules = {"ending": "red", "red_faces_to_stop": 2}
        table = konito(pile=pile, challenges=challenge_card("back", "1"), rules=rules)
        for won in (1, 0, 1, 0):
            table.play_turn(won)
        table.choose("call", value="1")
        table.play_turn(1)
        assert not table.game.over and "one red card out of 2" in table.said("turn_over")

    def test_a_challenge_can_change_the_clock_or_the_colour(self):
        table = challenged("clock", "40")
        table.choose("start")
        assert table.view.clock.total == 40
        assert challenged("colour", "hard").view.level == "hard"

    def test_a_challenge_can_limit_the_wrong_guesses_at_each_expression(self):
        table = challenged("guesses", "2")
        table.choose("start")
        assert table.game.listening().count_guesses
        told = [table.hear(index, name="guess") for index in (0, 1, 0)]
        assert told == [["wrong_guess"], ["wrong_guess"], ["missed"]]

    def test_with_no_such_challenge_wrong_guesses_cost_nothing(self, turn):
        assert turn.hear(name="guess") == []

    def test_a_challenge_can_ban_words_but_not_those_on_the_face(self):
        table = challenged("ban", "oui|opening")
        table.choose("start")
        assert table.game.listening().banned == ("oui",)

    def test_a_challenge_can_forbid_passing(self):
        table = challenged("no_pass")
        table.choose("start")
        table.wait(5)
        assert (table.offered("pass"), table.do("pass")) == ([], [])

    def test_a_challenge_that_defeats_listening_switches_the_turn_to_the_readers_word(self):
        table = challenged("unheard")
        table.choose("start")
        assert table.targets == ()
        for _ in range(4):
            table.choose("found")
        assert table.scores == [2, 0]

    def test_challenges_can_be_left_out(self):
        table = konito(
            pile=faces(("easy", "easy", True)), challenges=challenge_card(), rules={"challenges": False}
        )
        table.play_turn(1)
        table.play_turn()
        assert table.view.phase == "ready"

"""Konito's other modes: a test for each rule."""

from dataclasses import replace

import pytest

from assistant.games.konito.cards import Expression, Face
from tests.support.tables import challenge_card, faces, konito


class TestCoop:
    def test_two_or_three_players_are_one_team_and_read_in_turn(self):
        table, readers = konito("coop", 3), []
        for _ in range(4):
            readers.append(table.view.player)
            table.play_turn(1)
        assert (readers, table.scores) == (["Léa", "Max", "Inès", "Léa"], [4])

    def test_there_are_no_challenges_and_only_the_pawns_colour_counts(self):
        table = konito("coop", 2, pile=faces(("easy", "hard", True)), challenges=challenge_card())
        table.play_turn(1)
        assert (table.view.phase, table.view.level) == ("ready", "hard")

    @pytest.mark.parametrize(("won", "result"), [(11, "failure"), (12, "success"), (13, "success")])
    def test_the_game_ends_after_6_turns_and_is_won_with_12_faces_or_more(self, won, result):
        table = konito("coop", 2)
        for faces_won in (won, 0, 0, 0, 0, 0):
            assert not table.game.over
            table.play_turn(faces_won)
        assert (table.last("game_over")["result"], bool(table.winners)) == (result, result == "success")


class TestBoard:
    def play(self, table, level, won):
        table.choose("colour", value=level)
        table.choose("symbol", value="no")
        table.play_turn(won)

    @pytest.fixture
    def table(self):
        return konito("board", pile=faces(("easy", "hard", True)), challenges=challenge_card("advance", "3"))

    def test_any_face_moves_the_team_one_square(self, table):
        self.play(table, "easy", 2)
        self.play(table, "hard", 1)
        assert table.scores == [2, 1]
        assert table.said("turn_over").endswith(
            "The Foxes move one square. Scores: the Owls, 2; the Foxes, 1."
        )

    def test_the_pawns_are_ignored_and_the_table_tells_each_turns_colour(self, table):
        self.play(table, "easy", 1)
        self.play(table, "easy", 0)
        table.choose("colour", value="medium")
        table.choose("symbol", value="no")
        assert (table.view.level, table.view.challenge) == ("medium", "")

    def test_the_table_tells_of_a_challenge_whose_advance_moves_the_team_too(self, table):
        table.choose("colour", value="easy")
        table.choose("symbol", value="yes")
        table.choose("call", value="1")
        assert table.scores == [3, 0]

    def test_the_table_tells_who_reached_the_finish(self, table):
        self.play(table, "easy", 21)
        self.play(table, "easy", 1)
        table.choose("arrive", value="2")
        assert table.winners == [("Max", "Hugo")]


class TestQuiz:
    @pytest.fixture
    def table(self):
        row = Expression("easy", "Après la pluie,", "le beau temps", clue="Du soleil")
        table = konito("quiz", 1, pile=(Face(99, "easy", (row, replace(row, ending="<secret>"))), *faces()))
        table.choose("start")
        return table

    def test_the_referee_says_the_openings_one_at_a_time(self, table):
        assert (table.said("opening"), len(table.targets)) == ("Après la pluie…", 1)
        assert table.hear() == ["found", "opening"]
        assert table.hear() == ["found", "point", "opening"]

    def test_there_is_no_secret_no_reader_and_no_foul(self, table):
        assert (table.view.holders, table.view.player, table.game.listening().holder) == ((), "", "")
        assert (table.offered("foul"), table.hear(name="foul"), table.hear(name="suspect")) == ([], [], [])

    def test_one_player_a_table_or_two_teams_answer(self):
        assert [len(konito("quiz", players).view.sides) for players in (1, 5)] == [1, 1]
        table = konito("quiz", 2, rules={"quiz_teams": True})
        for won in (1, 2) * 3:
            table.play_turn(won)
        assert (table.scores, table.winners) == ([3, 6], [("Max",)])

    def test_after_a_silence_it_hints_the_clue_the_number_of_words_then_the_first_sound(self, table):
        assert table.wait(4.9) == []
        hints = [table.wait(5) and table.said("hint", "fr") for _ in range(4)]
        assert hints == ["Indice : Du soleil.", "En 3 mots.", "Le mot clé commence par « B ».", []]

    def test_a_hint_can_be_asked_for(self, table):
        assert table.choose("hint") == ["hint"]

    def test_when_a_card_is_passed_it_gives_the_ending(self, table):
        assert table.choose("pass") == ["passed", "ending", "opening"]
        assert table.said("ending", "fr") == "C'était : Après la pluie… le beau temps."

    def test_the_clock_stops_while_it_speaks(self, table):
        table.do("hold")
        assert table.wait(20) == []
        table.do("release")
        table.wait(1)
        assert table.view.clock.left == 59

    def test_an_answer_over_its_voice_counts_even_if_a_pause_follows(self, table):
        table.do("hold")
        table.wait(2)
        table.do("pause")
        assert "found" in table.do("found", how="heard", at=1)

    def test_but_a_readers_clock_does_not_wait_for_the_referee(self):
        table = konito()
        table.choose("start")
        table.do("hold")
        table.wait(20)
        assert table.view.clock.left == 40

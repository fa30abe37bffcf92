"""What makes the referee a host: varied wordings, remarks, the missed endings and the awards."""

from collections import Counter
from itertools import pairwise

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.languages.language import LANGUAGES
from assistant.rules.game import Game
from tests.support.tables import faces, konito, watzit


def spoken(table, type_):
    lines = (announce(effect, Catalogue("en")) for effect in table.effects if effect.type == type_)
    return [line.text for line in lines if line.spoken]


def turn(table, won, seconds_each=10):
    """Returns the name of the turn's highlight."""
    table.choose("start")
    for _ in range(won):
        table.wait(seconds_each)
        table.win_face()
    if table.view.clock:
        table.run_out()
    return table.last("turn_over")["highlight"].get("name")


def sign(table, finder, seconds=20):
    table.choose("start")
    table.wait(seconds)
    table.hear(0, finder)
    return table.last("turn_over")["highlight"].get("name")


class TestWordings:
    @pytest.mark.parametrize("language", LANGUAGES)
    def test_no_moment_is_told_the_same_way_twice_running(self, language):
        table, catalogue = konito(), Catalogue(language, Counter())
        for _ in range(8):
            table.play_turn()
        for type_ in ("next_turn", "turn_over", "time_up"):
            texts = [announce(effect, catalogue).text for effect in table.effects if effect.type == type_]
            alike = [
                text.replace(player, "") for text in texts for player in table.game.players if player in text
            ]
            assert all(one != other for one, other in pairwise(alike or texts))

    @pytest.mark.parametrize("language", LANGUAGES)
    def test_the_first_is_said_once_so_a_list_needs_two_others(self, language):
        entries = [entry for key, entry in Catalogue(language).entries.items() if key.startswith("say.")]
        entries += [form for entry in entries if isinstance(entry, dict) for form in entry.values()]
        lists = [entry for entry in entries if isinstance(entry, list)]
        assert len(lists) > 50 and all(len(set(entry[1:])) > 1 and entry[0] != entry[1] for entry in lists)

    @pytest.mark.parametrize(("verbosity", "calls", "bells"), [("normal", 4, 1), ("detailed", 6, 3)])
    def test_a_tone_says_enough_once_the_table_knows_it(self, verbosity, calls, bells):
        table = konito(table={"verbosity": verbosity})
        for _ in range(3):
            table.play_turn()
        assert (len(spoken(table, "time_call")), len(spoken(table, "time_up"))) == (calls, bells)
        assert [one.fields["seconds"] for one in table.effects if one.type == "time_call"] == [30, 10] * 3

    def test_a_rematch_gives_no_tip_again(self):
        first = konito().game
        assert all("tips" not in effect.fields for effect in Game(first.setup, after=first).opening_effects)
        assert all("tips" in effect.fields for effect in first.opening_effects)


class TestHighlights:
    def test_an_ordinary_turn_has_none(self):
        table = konito()
        assert [turn(table, won) for won in (2, 2, 1, 1)] == [None] * 4

    def test_a_lead_taken_from_far_behind_is_a_comeback_and_a_usual_change_of_lead_is_not(self):
        table, seesaw = konito(), konito()
        assert [turn(table, won) for won in (4, 1, 0, 4)][-1] == "comeback"
        assert "What a comeback for the Foxes!" in table.said("turn_over")
        assert "comeback" not in [turn(seesaw, won) for won in (4, 5, 2, 2)]

    def test_a_find_at_the_bell(self):
        assert turn(konito(), 1, seconds_each=58) == "last_second"

    def test_records(self):
        table = konito()
        assert [turn(table, won) for won in (1, 1, 1, 2)] == [None, None, None, "most_cards"]
        assert turn(table, 1, seconds_each=4) == "quickest"
        assert "A speed record: 4 seconds!" in table.said("turn_over")

    def test_a_streak_of_cards_runs_across_turns_until_one_is_passed(self):
        table, broken = konito(), konito()
        assert [turn(table, won) for won in (3, 0, 2)][-1] == "cards_in_a_row"
        turn(broken, 3), turn(broken, 0)
        broken.choose("start")
        broken.wait(5)
        broken.choose("pass")
        broken.win_face(), broken.win_face(), broken.run_out()
        assert not broken.last("turn_over")["highlight"]

    def test_a_finder_s_streak_outlasts_their_own_sign(self):
        table = watzit(players=4)
        table.draw()
        assert [sign(table, finder) for finder in ("Max", "Léa", "Max", "Max")][1:] == [
            None,
            None,
            "finds_in_a_row",
        ]
        assert "That's 3 in a row for Max!" in table.said("turn_over")

    def test_match_point(self):
        table = konito(rules={"faces_to_win": 4})
        table.play_turn(3)
        assert "Match point" not in table.said("next_turn")
        table.play_turn()
        assert "Match point: one card to go!" in table.said("next_turn")

    def test_the_last_sign_is_match_point_only_in_a_close_game(self):
        for lead, told in ((3, [False, False, True]), (4, [False] * 3)):
            table = watzit(rules={"rounds": 1, "finisher_points": lead})
            table.draw()
            table.show_sign(), table.show_sign()
            assert ["Match point" in line for line in spoken(table, "next_signs")] == told


class TestMissedEndings:
    def test_they_are_those_on_which_the_team_was_stuck(self):
        table = konito()
        table.choose("start")
        table.hear(0)
        table.choose("pass")
        table.win_face()
        table.run_out()
        assert "You were looking for: opening 1.1 <end 1.1>. opening 3.0 <end 3.0>." in table.said(
            "turn_over"
        )

    def test_a_card_that_came_with_the_bell_was_not_missed(self):
        table = konito()
        turn(table, 1, seconds_each=58)
        assert "<end" not in table.said("turn_over")


def test_a_sign_is_read_out_unless_it_has_just_been_shouted():
    table = watzit()
    table.draw()
    table.show_sign("Max")
    assert spoken(table, "reveal") == [] and "<A1.1>" in table.said("reveal")
    table.show_sign()
    assert "<A2.1>" in spoken(table, "reveal")[0]


def test_the_recap_shows_the_pawn_that_sets_the_next_turn():
    table = konito(pile=faces(("easy", "medium"), ("easy", "hard")))
    table.play_turn(2)
    assert [item.sets_next for item in table.view.recap] == [None, ("hard", False), None]
    table.choose("withdraw", value="2")
    assert [item.sets_next for item in table.view.recap] == [("medium", False), None, None]


def test_awards_go_round_and_follow_a_correction():
    table = konito(turns=3)
    turn(table, 3), turn(table, 1, seconds_each=58), turn(table, 1, seconds_each=4)
    assert table.said("game_over").endswith(
        "The silver tongue award: Léa, with 3 cards. The lightning award: Inès, in 4 seconds. "
        "The cool head award: Max, 2 seconds from the bell."
    )
    table.choose("withdraw", value="1")
    assert "Inès" not in table.said("game_over")


def test_a_win_by_tie_break_is_explained():
    table = watzit(rules={"rounds": 1, "finisher_points": 0})
    table.draw()
    table.show_sign("Max"), table.show_sign(), table.show_sign()
    assert table.view.tie_break
    table.draw()
    table.show_sign("Max")
    assert table.view.tie_break and "the tie-break settled it" in table.said("game_over")

"""Watzit's cards, its classic mode and its options: a test for each rule."""

from dataclasses import replace

import pytest

from assistant.games.watzit.cards import Line
from tests.support.tables import prohibition, watzit, watzit_cards


@pytest.fixture
def turn():
    """Léa finished first, for a point, and is showing her sign."""
    table = watzit(players=4)
    table.draw("Léa")
    table.choose("start")
    return table


def tied(players=3):
    """After the last round, Léa and Max have 5 points and the others have 1."""
    table = watzit(players=players, rules={"rounds": 1, "finisher_points": 0, "starting_points": 2})
    table.draw("Léa")
    table.show_sign("Max")
    for _ in range(players - 1):
        table.show_sign()
    return table


class TestCards:
    def test_a_players_a_b_and_c_cards_read_across_give_one_prohibition_for_each_round(self):
        table = watzit()
        assert table.secret("Max") == [prohibition(2, round_) for round_ in (1, 2, 3)]
        for round_ in (1, 2, 3):
            table.draw()
            assert table.secret("Max") == [prohibition(2, round_)]
            for _ in range(3):
                table.show_sign()

    def test_a_c_line_may_be_empty(self):
        empty = (Line("C", ""),) * 3
        table = watzit(cards=tuple(replace(c, lines=empty) if c.pile == "C" else c for c in watzit_cards()))
        assert table.secret("Léa")[0] == "the **<A1.1>** the **<B1.1>**"

    def test_the_referee_listens_for_the_whole_prohibition_and_for_the_decks_synonyms(self):
        first, *others = watzit_cards()
        table = watzit(cards=(replace(first, lines=(Line("A", "aux **ânes**", ("baudets",)),) * 3), *others))
        table.draw()
        table.choose("start")
        (target,) = table.targets
        assert (target.answer, target.also) == (
            "aux **ânes** the **<B1.1>** the **<C1.1>**",
            ("ânes=baudets",),
        )

    def test_the_drawer_may_accept_another_synonym(self, turn):
        assert turn.choose("found") == ["ask_finder"]

    def test_a_drawer_who_says_a_bold_word_is_flagged_and_the_table_decides(self, turn):
        assert turn.hear(name="foul", value="ending") == ["suspect"]
        turn.hear(0, "Max")
        assert (turn.view.phase, turn.scores) == ("review", [5, 4, 1, 1])
        turn.choose("review", value="yes")
        assert (turn.outcomes, turn.scores) == (["foul"], [2, 1, 1, 1])

    def test_the_table_judges_letters_digits_and_mime(self, turn):
        turn.choose("foul")
        assert (turn.outcomes, turn.scores) == (["foul"], [2, 1, 1, 1])

    def test_a_sign_is_a_secret_until_it_is_found_or_lost_and_is_then_read_out(self, turn):
        assert "<A" not in turn.public and turn.secret("Max") == [prohibition(2, 1)]
        turn.run_out()
        assert (
            turn.said("reveal") == "Nobody got Léa's sign. It is forbidden the <A1.1> the <B1.1> the <C1.1>!"
        )
        assert "<A2" not in turn.public and "<A1.2>" not in turn.public


class TestClassic:
    def test_everybody_starts_with_1_point(self):
        assert watzit().scores == [1, 1, 1]

    @pytest.mark.parametrize(("kept", "card"), [("old", "<B2.1>"), ("new", "<B4.1>")])
    def test_a_player_may_spend_a_point_to_draw_another_card_and_keep_either(self, kept, card):
        table = watzit()
        table.choose("redraw", "Max", value="B")
        assert [card.kind for card in table.game.secret_view("Max").cards] == ["hand", "redraw"]
        table.choose("keep", "Max", value=kept)
        assert table.scores == [1, 0, 1]
        assert table.secret("Max")[0] == f"the **<A2.1>** the **{card}** the **<C2.1>**"
        assert table.do("redraw", "Max", value="A") == []

    def test_a_plain_answer_about_the_new_card_is_that_of_whoever_was_last_asked(self):
        table = watzit()
        table.choose("redraw", "Léa", value="A")
        table.choose("redraw", "Max", value="A")
        for player in ("Max", "Léa"):
            assert table.last("redrawn") == {"player": player}
            assert {choice.action.players for choice in table.game.choices() if choice.reply} == {(player,)}
            table.choose("keep", player, value="new")

    def test_redrawing_is_before_play_only(self):
        table = watzit()
        table.draw()
        for _ in range(3):
            table.show_sign()
        assert (table.view.phase, table.offered("redraw")) == ("prepare", [])

    def test_all_draw_at_once_untimed(self):
        table = watzit()
        table.choose("start")
        assert (table.wait(3600), table.view.phase) == ([], "drawing")

    def test_the_first_to_finish_takes_1_point_and_starts_45_s_for_the_others(self):
        table = watzit()
        table.choose("start")
        table.choose("finished", "Max")
        assert (table.scores, table.view.clock.left) == ([1, 2, 1], 45)
        assert table.do("finished", "Léa") == []

    def test_that_player_shows_first_then_each_other_in_turn_45_s_a_sign(self):
        table, shown = watzit(), []
        table.draw("Max")
        for _ in range(3):
            table.choose("start")
            shown.append((table.view.player, table.view.clock.total))
            table.run_out()
        assert shown == [("Max", 45), ("Inès", 45), ("Léa", 45)]

    def test_found_the_drawer_and_the_finder_get_3_each(self, turn):
        assert "ask_finder" not in turn.hear(0, "Inès")
        assert turn.scores == [5, 1, 4, 1]

    def test_unsure_of_the_voice_the_referee_stops_the_clock_and_asks(self, turn):
        turn.wait(5)
        assert turn.hear() == ["ask_finder"]
        turn.wait(600)
        assert turn.view.clock.left == 40 and "<A1.1>" not in turn.public
        assert turn.do("finder", "Léa") == []
        turn.choose("finder", "Hugo")
        assert turn.scores == [5, 1, 1, 4]

    def test_if_nobody_had_found_it_the_clock_goes_on(self, turn):
        turn.hear()
        turn.wait(600)
        turn.choose("nobody")
        turn.wait(1)
        assert (turn.view.clock.left, len(turn.targets)) == (44, 1)

    def test_found_by_several_at_once_1_each_and_3_for_the_drawer(self, turn):
        turn.hear()
        turn.do("finder", "Max", "Hugo")
        assert turn.scores == [5, 2, 1, 2]

    def test_not_found_nothing(self, turn):
        turn.run_out()
        assert turn.scores == [2, 1, 1, 1]

    def test_most_points_after_round_3_wins(self):
        table = watzit()
        for _ in range(3):
            table.draw("Léa")
            for finder in ("Inès", "Inès", "Max"):
                assert not table.game.over
                table.show_sign(finder)
        assert (table.scores, table.winners) == ([13, 19, 28], [("Inès",)])


class TestTieBreak:
    def test_a_player_who_is_no_finalist_has_45_s_to_draw_the_third_line_of_three_new_cards(self):
        table = tied()
        table.choose("start")
        assert (table.view.holders, table.secret("Inès")) == (("Inès",), [prohibition(4, 3)])
        assert table.view.clock.left == 45

    def test_the_first_finalist_to_guess_it_wins(self):
        table = tied(players=4)
        table.draw()
        table.choose("start")
        assert (table.game.listening().guessers, table.view.clock.left) == (("Léa", "Max"), 45)
        table.hear(0, "Max")
        assert (table.winners, table.scores) == ([("Max",)], [5, 5, 2, 2])

    def test_an_unfound_sign_is_replaced_as_is_one_that_all_find_at_once(self):
        table = tied()
        for finders, hand in [((), 5), (("Léa", "Max"), 6)]:
            table.draw()
            table.show_sign(*finders)
            assert table.secret("Inès") == [prohibition(hand, 3)]

    def test_if_all_are_tied_they_share_the_win(self):
        table = watzit(rules={"rounds": 1, "finisher_points": 0})
        table.draw()
        for _ in range(3):
            table.show_sign()
        assert (len(table.winners), table.last("game_over")["result"]) == (3, "tie")

    def test_correcting_the_last_sign_calls_it_off(self):
        table = tied()
        table.choose("credit", "Max")
        assert table.winners == [("Max",)]


class TestOptions:
    def test_each_part_found_of_a_childs_sign_is_worth_1_to_the_child_and_to_its_finder(self):
        table = watzit(rules={"children": ["Léa"], "finisher_points": 0})
        table.draw("Léa")
        table.choose("start")
        table.hear(2, "Max")
        table.hear(0)
        assert table.choose("finder", "Inès")[-1] == "resumed"
        assert "<B1.1>" not in table.public
        table.run_out()
        assert (table.scores, table.outcomes) == ([3, 2, 2], ["unfinished"])

    def test_a_childs_whole_sign_in_one_guess_needs_one_question(self):
        table = watzit(rules={"children": ["Léa"], "finisher_points": 0})
        table.draw("Léa")
        table.choose("start")
        assert [table.do("found", target=target.id) for target in table.targets] == [["ask_finder"], [], []]
        table.choose("finder", "Max")
        assert table.scores == [4, 4, 1]

    def test_adults_signs_are_scored_as_usual(self):
        table = watzit(rules={"children": ["Léa"], "finisher_points": 0})
        table.draw("Max")
        table.choose("start")
        assert len(table.targets) == 1
        table.hear(0, "Léa")
        assert table.scores == [4, 4, 1]

    def test_the_referee_announces_that_a_pro_must_draw_one_scene(self):
        assert "Max, you're a pro: it must all fit in one scene." in watzit(rules={"pros": ["Max"]}).said(
            "prepare"
        )

    def test_with_describe_nobody_draws(self):
        table = watzit(rules={"describe": True})
        assert table.choose("start") == ["next_signs"]
        assert table.said("next_signs").startswith("Léa, describe your sign.")

    def test_with_describe_a_slip_loses_the_sign_as_in_konito(self):
        table = watzit(rules={"describe": True})
        table.choose("start")
        table.choose("start")
        assert table.game.listening().describing
        assert table.hear(name="foul", value="root")[:2] == ["foul", "reveal"]
        assert (table.outcomes, table.scores) == (["foul"], [1, 1, 1])

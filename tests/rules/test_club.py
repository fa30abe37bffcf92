"""A large table: opting out, changing teams, more teams, and duos that regroup."""

import json

import pytest

from assistant.rules.checks import SetupError
from assistant.rules.setup import Setup
from tests.support.spoken_table import spoken_table
from tests.support.tables import Table, challenge_card, faces, konito, watzit


def groups(table):
    return [side.players for side in table.view.sides]


def readers(table, turns):
    for _ in range(turns):
        yield table.view.player
        table.play_turn()


def saved_by_the_first_release(table):
    fields = json.loads(table.game.setup.to_json())
    del fields["revision"]
    return Table(Setup.from_json(json.dumps(fields)))


class TestOptingOut:
    def test_a_player_who_does_not_read_is_skipped_until_they_want_to(self):
        table = konito(rules={"non_readers": ["ines"]})
        assert table.said("only_guessing") == "Inès will only guess."
        assert list(readers(table, 4)) == ["Léa", "Max", "Léa", "Hugo"]
        table.choose("opt_in", "Inès")
        assert table.view.player == "Inès"

    def test_a_reader_who_opts_out_has_seen_a_face_which_goes_to_the_bottom(self):
        table = konito()
        seen = table.secret("Léa")
        table.choose("opt_out", "Léa")
        assert table.secret("Léa") == []
        assert table.secret("Inès") not in ([], seen)

    def test_a_teams_last_reader_cannot(self):
        table = konito(rules={"non_readers": ["Inès"]})
        assert table.choose("opt_out", "Léa") == ["refused"]

    def test_those_who_only_guess_are_spread_over_the_sides(self):
        assert groups(konito(rules={"non_readers": ["Léa", "Inès"]})) == [("Max", "Léa"), ("Hugo", "Inès")]
        pairs = groups(watzit("duos", 8, rules={"non_drawers": ["Léa", "Max"]}))
        assert pairs[2:] == [("Zoé", "Léa"), ("Karim", "Max")]

    def test_a_given_team_with_no_reader_is_refused(self):
        with pytest.raises(SetupError, match="Léa, Max would only guess"):
            konito(rules={"non_readers": ["Léa", "Max"]}, teams=(("Léa", "Max"), ("Inès", "Hugo")))

    def test_a_player_who_does_not_draw_has_no_sign_but_finds_the_others(self):
        table = watzit(rules={"non_drawers": ["Max"]})
        assert table.view.holders == ("Léa", "Inès")
        table.draw()
        table.show_sign("Max")
        table.show_sign("Max")
        assert (table.view.stage, table.scores) == (2, [5, 7, 4])

    def test_their_hand_waits_for_them(self):
        table = watzit()
        hand = table.secret("Max")
        table.choose("opt_out", "Max")
        assert table.secret("Max") == []
        table.choose("opt_in", "Max")
        assert table.secret("Max") == hand

    def test_a_team_has_a_timer_for_each_sign_of_the_team_with_fewest(self):
        table = watzit("teams", 6, rules={"non_drawers": ["Max"]})
        table.draw()
        assert table.last("next_signs")["timers"] == 2

    def test_in_a_duo_the_partner_takes_the_slate_and_keeps_it(self):
        table = watzit("duos", 8)
        table.choose("opt_out", "Léa")
        table.choose("swap_all")
        assert [pair[0] for pair in groups(table)] == ["Max", "Hugo", "Karim", "Bruno"]


class TestChangingTeams:
    def test_a_player_crosses_over_and_the_scores_stay(self):
        table = konito(players=6)
        table.play_turn(won=2)
        table.choose("change_team", "Max")
        assert groups(table) == [("Léa", "Inès", "Zoé", "Max"), ("Hugo", "Karim")]
        assert (table.scores, table.view.player) == ([2, 0], "Hugo")

    def test_somebody_crosses_the_other_way_if_a_player_would_be_alone(self):
        table = konito()
        table.choose("change_team", "Inès")
        assert groups(table) == [("Léa", "Hugo"), ("Max", "Inès")]

    def test_a_drawn_sign_follows_to_a_team_that_has_yet_to_play(self):
        table = watzit("teams", 6)
        table.draw("Max")
        table.choose("change_team", "Zoé")
        assert table.last("next_signs")["players"] == ("Max", "Hugo", "Karim", "Zoé")


class TestMoreTeams:
    def test_four_teams_take_turns(self):
        table = konito(players=12, rules={"team_count": 4})
        assert "The Lions: Hugo, Bruno and Paul." in table.said("game_started")
        assert list(readers(table, 5)) == ["Léa", "Max", "Inès", "Hugo", "Zoé"]

    def test_each_needs_two_players(self):
        with pytest.raises(SetupError, match="with 3 teams takes 6 to 16 players, not 5"):
            konito(players=5, rules={"team_count": 3})

    def test_the_team_before_calls_the_challenge(self):
        pile = faces(("easy", "easy", True))
        table = konito(players=6, pile=pile, challenges=challenge_card(), rules={"team_count": 3})
        for won in (1, 0, 0):
            table.play_turn(won)
        assert table.last("ask_call")["callers"]["team"] == 3

    def test_the_red_ending_goes_on_while_two_of_three_are_tied_for_the_lead(self):
        pile = faces(("easy",), ("easy",), ("hard",))
        rules = {"team_count": 3, "ending": "red", "red_faces_to_stop": 1}
        table = konito(players=6, pile=pile, rules=rules, in_order=True)
        for won in (1, 1):
            table.play_turn(won)
        assert table.view.phase == "ready"
        for won in (0, 0, 1):
            table.play_turn(won)
        assert table.winners == [("Max", "Zoé")]

    def test_a_team_that_falls_to_one_is_shared_out_and_play_goes_on(self):
        table = konito(players=6, rules={"team_count": 3})
        table.play_turn()
        table.choose("leave", "Max")
        assert groups(table) == [("Léa", "Hugo", "Zoé"), ("Inès", "Karim")]
        assert list(readers(table, 3)) == ["Inès", "Hugo", "Karim"]

    def test_watzit_takes_two_teams_of_six(self):
        table = watzit("teams", 12)
        table.draw()
        assert (table.scores, table.last("next_signs")["timers"]) == ([7, 6], 6)


class TestDuos:
    @pytest.mark.parametrize(
        "leavers", [("Léa", "Inès"), ("Léa", "Max"), ("Bruno", "Camille"), ("Max", "Sophie")]
    )
    def test_nine_of_whom_two_leave_regroup_and_play_to_the_end(self, leavers):
        table = watzit("duos", 9, rules={"rounds": 1})
        for player in leavers:
            table.choose("leave", player)
        assert sorted(map(len, groups(table))) == [2, 2, 3]
        table.draw(groups(table)[0][0])
        for _ in range(3):
            table.show_sign()
        assert table.game.over

    def test_whoever_moves_from_a_trio_does_not_guess_the_cards_that_they_saw(self):
        table = watzit("duos", 9)
        table.choose("leave", "Max")
        assert groups(table)[0] == ("Léa", "Camille")
        table.draw("Sophie")
        table.choose("start")
        assert table.game.listening().guessers == ("Léa", "Hugo", "Karim")

    def test_two_duos_are_the_fewest(self):
        table = watzit("duos", 8)
        outcomes = [table.choose("leave", table.game.players[0])[0] for _ in range(5)]
        assert outcomes == ["left"] * 4 + ["refused"]

    def test_each_of_a_trio_draws_in_turn(self):
        table, drawers = watzit("duos", 9), []
        for _ in range(3):
            table.choose("swap_all")
            drawers.append(groups(table)[-1][0])
        assert drawers == ["Camille", "Bruno", "Sophie"]


class TestSignsInTurn:
    def test_a_team_describes_one_at_a_time_in_the_order_announced(self):
        table = watzit("teams", 8, rules={"describe": True})
        table.choose("start")
        assert "one at a time, in this order: Léa, Inès, Zoé and Sophie" in table.said("next_signs")
        table.choose("start")
        for player in ("Léa", "Inès", "Zoé", "Sophie"):
            assert table.said("describer") == f"Now {player}!"
            assert (table.game.listening().holder, len(table.targets)) == (player, 1)
            table.hear()
        assert table.view.phase == "ready"

    @pytest.mark.parametrize("describe", [False, True])
    @pytest.mark.parametrize("words", ["Arbitre, passe", "Arbitre, on passe"])
    def test_a_passed_sign_comes_round_again(self, describe, words):
        table = spoken_table("watzit", "teams", watzit={"describe": describe})
        while table.view.phase != "guessing":
            table.say("Arbitre, Léa a fini" if table.view.phase == "drawing" else "Arbitre, c'est parti")
        holders = []
        for _ in range(3):
            holders.append(table.game.listening().targets[0].holder)
            table.say(words)
        assert holders == ["Léa", "Inès", "Léa"]

    def test_the_last_sign_cannot_be_passed_and_a_second_press_passes_nothing(self):
        table = watzit("teams", 4)
        table.draw()
        table.choose("start")
        (press,) = table.offered("pass")
        assert table.do("pass", target=press.target) == ["passed", "next_drawing"]
        assert table.do("pass", target=press.target) == []
        table.hear()
        assert table.choose("pass") == ["refused"]


class TestGamesSavedBefore:
    def test_uneven_teams_keep_their_equal_start(self):
        assert saved_by_the_first_release(watzit("teams", 5)).scores == [2, 2]

    def test_a_departure_or_an_arrival_that_was_refused_still_is(self):
        assert saved_by_the_first_release(watzit("duos", 8)).do("leave", "Léa") == ["refused"]
        assert saved_by_the_first_release(watzit("teams", 8)).do("join", "Tom") == ["refused"]

    def test_any_described_sign_still_counts(self):
        table = saved_by_the_first_release(watzit("teams", 4, rules={"describe": True}))
        table.choose("start")
        table.choose("start")
        assert table.hear(1) == ["found", "point"]


@pytest.mark.parametrize(
    ("game", "mode", "language", "words", "answer"),
    [
        (
            "konito",
            "teams",
            "fr",
            "qui joue avec qui ?",
            "Les Hiboux : Léa et Inès. Les Renards : Max et Hugo.",
        ),
        ("konito", "coop", "en", "who plays with whom?", "There is one team: Léa and Max."),
        ("watzit", "classic", "fr", "qui joue avec qui ?", "C'est chacun pour soi, entre Léa, Max et Inès."),
        ("watzit", "duos", "fr", "qui joue avec qui ?", "Les duos : Léa et Max ; Inès et Hugo ;"),
        (
            "watzit",
            "duos",
            "fr",
            "on échange les rôles",
            "c'est à Max, Hugo, Karim et Bruno de faire deviner.",
        ),
        ("watzit", "duos", "en", "swap roles", "the clues come from Max, Hugo, Karim and Bruno."),
        ("watzit", "duos", "fr", "Max ne dessine pas", "Max devine seulement."),
        ("watzit", "classic", "en", "Max doesn't want to draw", "Max will only guess."),
        ("konito", "teams", "fr", "Hugo ne veut pas lire", "Hugo devine seulement."),
        ("konito", "teams", "fr", "Hugo change d'équipe", "Hugo rejoint les Hiboux."),
        ("konito", "teams", "en", "Hugo joins the Owls", "Hugo joins the Owls."),
    ],
)
def test_by_voice(game, mode, language, words, answer):
    wake_word = {"fr": "Arbitre", "en": "Referee"}[language]
    assert answer in spoken_table(game, mode, language).say(f"{wake_word}, {words}")


def test_of_three_teams_a_player_joins_the_one_named_or_else_the_smallest():
    table = spoken_table("konito", "teams", players=9, konito={"team_count": 3})
    (owl, *_), (fox, *_), _ = (side.players for side in table.view.sides)
    assert f"{owl} rejoint les Ours" in table.say(f"Arbitre, {owl} rejoint les Ours")
    assert f"{fox} rejoint les Hiboux" in table.say(f"Arbitre, {fox} change d'équipe")
    assert f"{owl} rejoint les Renards" in table.say(f"Arbitre, {owl} change d'équipe")

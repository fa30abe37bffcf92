"""What any game owes its table: checks before play, enough cards, coming and going, and its settings."""

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.games.konito.cards import Challenge, Faces
from assistant.games.watzit.cards import Piles
from assistant.rules.checks import SetupError
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from tests.support.tables import NAMES, faces, konito, prohibition, watzit, watzit_cards


def named(game, mode, *players):
    return Game(
        Setup(game, mode, players, deal=Faces(faces()) if game == "konito" else Piles(watzit_cards()))
    )


class TestBeforePlay:
    @pytest.mark.parametrize(
        ("game", "mode", "least", "most"),
        [
            *[("konito", "teams", 4, 16), ("konito", "board", 4, 16), ("konito", "coop", 2, 3)],
            *[("konito", "quiz", 1, 16), ("watzit", "classic", 3, 8), ("watzit", "teams", 4, 16)],
            *[("watzit", "duos", 8, 16), ("watzit", "coop", 2, 2)],
        ],
    )
    def test_each_mode_takes_its_number_of_players(self, game, mode, least, most):
        names = (*Catalogue("fr").texts("default_names"), "Léa")
        for count in (least, most):
            assert len(named(game, mode, *names[:count]).players) == count
        for count in (least - 1, most + 1):
            with pytest.raises(SetupError, match=f"players, not {count}"):
                named(game, mode, *names[:count])

    def test_a_wrong_number_of_players_gets_a_mode_that_fits(self):
        with pytest.raises(SetupError, match="choose the mode coop"):
            watzit(players=2)

    @pytest.mark.parametrize(
        ("name", "message", "spoken"),
        [
            ("LEA", "Two players are called LEA", "Il y a déjà quelqu'un qui s'appelle LEA."),
            ("Léah", "Léa and Léah sound too alike", "Je risque de confondre Léa et Léah."),
            ("?!", "cannot be a player's name", "Je ne saurai pas dire ce nom."),
            ("a\x1b[2J", "cannot be a player's name", "Je ne saurai pas dire ce nom."),
        ],
    )
    def test_names_must_be_told_apart_aloud(self, name, message, spoken):
        with pytest.raises(SetupError, match=message) as caught:
            named("watzit", "classic", "Léa", "Max", name)
        assert announce(caught.value.refusal, Catalogue("fr")).text.startswith(spoken)

    @pytest.mark.parametrize(
        ("setting_up", "message"),
        [
            (lambda: konito(pile=faces(each=6)), "needs 20 faces, and the deck makes 18"),
            (
                lambda: konito(pile=faces(each=5), rules={"ending": "red"}),
                "6 red faces, and the deck makes 5",
            ),
            (
                lambda: watzit(players=4, cards=watzit_cards(3)),
                "needs 4 cards .* pile A, and the deck makes 3",
            ),
            (lambda: konito(pile=(), in_order=True), "too small"),
            (lambda: konito("relay"), "Konito has no mode 'relay'"),
            (lambda: konito("quiz", box=True), "cannot read out the cards of your box"),
            (lambda: konito(turns=0), "cannot last 0 turns"),
            (lambda: konito(teams=(NAMES[:3], NAMES[3:4])), "as equal as can be"),
            (lambda: konito(teams=(NAMES[:2], NAMES[1:3])), "do not match the players"),
        ],
    )
    def test_a_game_that_cannot_be_played_is_refused_with_the_cause(self, setting_up, message):
        with pytest.raises(SetupError, match=message):
            setting_up()

    def test_in_order_one_face_is_enough_whatever_its_colour(self):
        table = konito(pile=faces(("hard",), each=0), in_order=True, unattended=True)
        table.win_face()
        assert (table.scores, table.game.over) == ([1, 0], True)

    def test_turns_counts_all_turns_together(self):
        table = konito(turns=3)
        for won in (1, 3, 1):
            table.play_turn(won)
        assert table.winners == [("Max", "Hugo")]
        table = watzit(turns=1)
        table.draw()
        table.show_sign("Max")
        assert table.winners == [("Léa",)]


class TestCardsRunOut:
    @pytest.fixture
    def table(self):
        table = konito(pile=faces(each=7))
        table.play_turn(3)
        table.choose("start")
        for _ in range(3):
            table.win_face()
        return table

    def test_the_referee_says_so_and_stops_the_clock(self, table):
        assert table.said("out_of_cards").startswith("There are no cards of that colour left.")
        assert (table.wait(600), table.view.clock.left) == ([], 60)

    def test_the_table_may_end_the_game(self, table):
        table.choose("finish")
        assert (table.game.over, table.scores) == (True, [3, 3])

    def test_or_reshuffle_with_this_turns_cards_at_the_bottom(self, table):
        table.choose("reshuffle")
        dealt = set()
        for _ in range(4):
            dealt.add(table.secret("Max")[0])
            table.win_face()
        assert dealt == {f"<end {number}.0>" for number in (1, 2, 3, 4)}
        assert table.view.clock.running

    @pytest.mark.parametrize(("choice", "phase"), [("reshuffle", "prepare"), ("finish", "over")])
    def test_a_watzit_tie_break_may_find_no_cards_left(self, choice, phase):
        table = watzit(cards=watzit_cards(3), rules={"rounds": 1, "finisher_points": 0})
        assert table.offered("redraw") == []
        table.draw()
        for finders in (["Max"], [], []):
            table.show_sign(*finders)
        table.choose(choice)
        assert table.view.phase == phase


class TestComingAndGoing:
    def teams(self, table):
        return [side.players for side in table.view.sides]

    def test_a_newcomer_joins_the_smaller_team_and_gets_to_read(self):
        table, readers = konito(players=5), set()
        table.do("join", "Karim")
        assert table.said("joined") == "Karim joins the Foxes."
        for _ in range(6):
            readers.add(table.view.player)
            table.play_turn()
        assert readers == set(NAMES[:6])

    def test_nobody_joins_or_leaves_during_a_turn(self):
        table = konito(players=5)
        table.choose("start")
        assert table.do("join", "Karim") == table.do("leave", "Zoé") == []

    def test_when_the_next_reader_leaves_another_is_called(self):
        table = konito(players=5)
        table.choose("leave", "Léa")
        assert (table.last("next_turn")["reader"], table.secret("Léa")) == ("Inès", [])

    def test_teams_are_evened_out_after_a_departure(self):
        table = konito(players=5)
        table.choose("leave", "Max")
        assert self.teams(table) == [("Léa", "Inès"), ("Hugo", "Zoé")]

    @pytest.mark.parametrize(
        ("players", "action", "reason"),
        [
            (3, ("leave", "Max"), "too_few"),
            (8, ("join", "Paul"), "too_many"),
            (3, ("join", "max"), "same_name"),
        ],
    )
    def test_the_checks_before_play_still_hold(self, players, action, reason):
        table = watzit(players=players)
        table.do(*action)
        assert (table.last("refused")["reason"], len(table.game.players)) == (reason, players)

    def test_a_newcomer_to_watzit_needs_cards(self):
        table = watzit(cards=watzit_cards(3))
        table.do("join", "Hugo")
        assert table.last("refused")["reason"] == "small_deck"

    def test_a_newcomer_to_watzit_has_1_point_guesses_at_once_and_draws_from_the_next_round(self):
        table = watzit()
        table.draw()
        table.do("join", "Hugo")
        for _ in range(3):
            table.show_sign("Hugo")
        assert (table.scores[3], table.secret("Hugo")[0]) == (10, prohibition(4, 2))

    def test_the_sign_of_someone_who_leaves_is_skipped(self):
        table = watzit(players=4)
        table.draw("Max")
        table.choose("leave", "Max")
        assert (table.view.player, len(table.scores)) == ("Inès", 3)

    def test_in_a_duo_the_partner_keeps_the_slate_and_the_score(self):
        table = watzit("duos", 9)
        table.draw("Léa")
        table.choose("leave", "Léa")
        assert (table.view.player, table.scores[0], table.secret("Max")) == ("Max", 2, [prohibition(1, 1)])

    def test_newcomers_make_trios_and_then_a_new_duo(self):
        table = watzit("duos", 8)
        for name in (*NAMES[8:12], "Tom"):
            table.do("join", name)
        assert list(map(len, self.teams(table))) == [2, 3, 3, 3, 2]
        assert table.said("joined") == "Camille plays with Tom."


class TestSettings:
    def test_extra_time_lengthens_that_players_reading_turns(self):
        table, clocks = konito(table={"extra_seconds": {"Max": 30, "Absent": 5}}), []
        for _ in range(4):
            table.choose("start")
            clocks.append(table.view.clock.total)
            table.run_out()
        assert clocks == [60, 90, 60, 60]

    def test_and_the_watzit_clocks_against_which_they_draw_or_guess(self):
        table = watzit(table={"extra_seconds": {"Max": 30}})
        table.choose("start")
        table.choose("finished", "Léa")
        clocks = [table.view.clock.total]
        for _ in range(3):
            table.run_out()
            table.choose("start")
            clocks.append(table.view.clock.total)
        assert clocks == [75, 75, 45, 75]

    def test_or_describe(self):
        table = watzit(table={"extra_seconds": {"Léa": 30}}, rules={"describe": True})
        table.choose("start")
        table.choose("start")
        assert (table.view.player, table.view.clock.total) == ("Léa", 75)

    def test_verbosity_sets_how_much_is_said_between_turns(self):
        said = []
        for verbosity in ("brief", "normal", "detailed"):
            table = konito(table={"verbosity": verbosity})
            for won in (0, 1):
                table.play_turn(won)
            said.append((table.said("turn_over"), "Referee" in table.said("next_turn")))
        missed = "You were looking for: opening 3.0 <end 3.0>."
        assert said[:2] == [
            ("One card for the Foxes.", False),
            (f"{missed} One card for the Foxes. Scores: the Foxes, 1; the Owls, 0.", False),
        ]
        assert "Card 1: won. Card 2: unfinished." in said[2][0] and said[2][1]

    @pytest.mark.parametrize("call", "123")
    def test_spoken_clues_only_rules_out_mime_and_visual_challenges(self, call):
        card = (Challenge(1, "Mime", "table", visual=True), Challenge(1, "Sing", "table"))
        table = konito(pile=faces(("easy", "easy", True)), challenges=card, table={"spoken_clues_only": True})
        assert "no miming" in table.said("game_started")
        table.play_turn(1)
        table.play_turn()
        table.choose("call", value=call)
        assert table.view.challenge == "Sing"

    def test_the_finishers_bonus_can_be_done_away_with(self):
        table = watzit(rules={"finisher_points": 0})
        table.draw("Max")
        assert (table.scores, table.said("finisher")) == ([1, 1, 1], "Max has finished!")

    def test_the_reader_alone_may_preview_the_first_face_before_the_clock_starts(self):
        table = konito()
        (preview,) = table.game.secret_view("Léa").cards
        assert (preview.kind, table.view.clock, table.view.holders) == ("preview", None, ("Léa",))
        table.choose("start")
        assert table.game.secret_view("Léa").cards[0].lines == preview.lines

    def test_a_previewed_face_is_set_aside_if_somebody_else_reads(self):
        table = konito()
        seen = table.secret("Léa")
        table.choose("first_reader", "Inès")
        assert table.secret("Inès") not in (seen, [])

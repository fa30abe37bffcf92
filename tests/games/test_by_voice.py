"""Games played with words alone, through the referee, with the built-in decks."""

from dataclasses import replace

import pytest

from assistant.announcer.commands import phrases_for
from assistant.games.watzit.cards import Line, Piles, WatzitCard
from assistant.languages.language import LANGUAGES
from assistant.rules.setup import Setup
from tests.support.random_games import ALL_MODES, random_actions, random_setup
from tests.support.spoken_table import BlindPlayers, SpokenTable, spoken_table
from tests.support.tables import NAMES

pytestmark = pytest.mark.slow

every_language = pytest.mark.parametrize("language", LANGUAGES)
SHORT = {"konito": {"faces_to_win": 6, "coop_turns": 3}, "watzit": {"rounds": 1}}


@every_language
@pytest.mark.parametrize(("name", "mode"), ALL_MODES)
def test_a_blind_table_plays_to_the_end_with_only_the_phrases_it_is_told(name, mode, language):
    table = spoken_table(name, mode, language)
    BlindPlayers(table).play()
    end = table.view.prompt.fields
    assert max(side["score"] for side in end["scores"]) > 3
    assert end["winners"] or end["result"] == "failure"


@every_language
@pytest.mark.parametrize("cards", ["box", "printed"])
@pytest.mark.parametrize(("name", "mode"), [pair for pair in ALL_MODES if pair[1] != "quiz"])
def test_so_it_does_with_cards_in_hand(name, mode, cards, language):
    table = spoken_table(name, mode, language, **{cards: True}, **SHORT)
    BlindPlayers(table, seed=1).play()
    assert max(side.score for side in table.view.sides) > 2


def test_a_table_that_is_told_nothing_is_stuck():
    with pytest.raises(AssertionError, match="never told"):
        BlindPlayers(spoken_table("konito", "teams", verbosity="brief")).play()


@every_language
def test_every_phrase_on_offer_means_its_own_choice_and_no_other(language):
    tried = set()
    for seed in range(1, 14):
        for name, mode in ALL_MODES:
            table = SpokenTable(replace(random_setup(name, mode, seed), language=language))
            for action in random_actions(table.game, seed):
                phase = table.view.phase
                for choice in table.game.choices():
                    kind = choice.wording or choice.action.name
                    # What else is on offer depends on the phase.
                    if (key := (name, phase, kind, choice.reply)) not in tried:
                        tried.add(key)
                        check_phrases(table, choice)
                table.game.apply(action)
    assert len({kind for _, _, kind, _ in tried}) > 55


def check_phrases(table, choice):
    filled = {"number": {"value": "42"}, "name": {"players": ("Agathe",)}, "": {}}[choice.takes]
    for phrase in phrases_for(choice, table.catalogue):
        sentence = table.sentence(choice, phrase.format(number=42, name="Agathe"))
        actions = table.understand(sentence)
        if actions and actions[0].name == "unclear" and choice.action.players[0] not in phrase:
            actions = table.understand(choice.action.players[0])  # It was in the first person.
        understood = [replace(action, at=0, why="") for action in actions]
        assert understood == [replace(choice.action, **filled)], sentence


class TestGuessingASign:
    @pytest.fixture
    def table(self):
        lines = (
            Line("A", "aux **poissons**"),
            Line("B", "de **tirer** la **langue**"),
            Line("C", "dans l'**arbre**"),
        )
        cards = tuple(WatzitCard(1, line.pile, (line,) * 3) for line in lines)
        table = SpokenTable(Setup("watzit", "classic", NAMES[:4], deal=Piles(cards=cards), in_order=True))
        for words in ("c'est parti", "Léa a fini", "tout le monde a fini", "c'est parti"):
            table.say(f"Arbitre, {words}")
        return table

    @pytest.mark.parametrize(
        "guess",
        [
            "interdit aux poissons de tirer la langue à côté de l'arbre",
            "un poisson qui tire la langue sous un arbre",
            "dans les arbres, des langues tirées par un poisson",
        ],
    )
    def test_only_the_bold_words_are_required_in_any_order_number_or_tense(self, table, guess):
        assert table.say(guess).startswith("Qui a trouvé ?")

    def test_one_player_must_say_the_whole_prohibition_in_one_go(self, table):
        assert [table.say(part) for part in ("des poissons qui tirent la langue", "un arbre")] == ["", ""]

    def test_a_synonym_that_the_deck_does_not_list_does_not_count(self, table):
        assert table.say("un poisson qui tire la langue sous un chêne") == ""

    def test_several_names_mean_a_simultaneous_find(self, table):
        table.say("un poisson qui tire la langue sous un arbre")
        assert table.say("Max et Hugo").startswith("3 points pour Léa, 1 point pour Max, 1 point pour Hugo.")


def test_a_command_needs_the_referees_name_because_passe_is_also_a_clue():
    table = spoken_table("konito", "teams")
    table.say("Arbitre, c'est parti")
    table.wait(5)
    assert table.understand("passe") == []
    assert [action.name for action in table.understand("Arbitre, passe")] == ["pass"]


def test_repeat_says_the_last_answer_again_and_what_to_say_next():
    table = spoken_table("konito", "teams")
    table.say("Arbitre, c'est parti")
    assert "c'est parti" not in table.wait(70)
    score = table.say("Arbitre, le score")
    again = table.say("Arbitre, répète")
    assert again.startswith(score) and again.endswith("dites « Arbitre, c'est parti ».")

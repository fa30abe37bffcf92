"""What a table has to ask for: its own decks, its teams and the games' options."""

from dataclasses import replace

import pytest
from typer.testing import CliRunner

from assistant.announcer.commands import phrases_for
from assistant.cli.deck import app
from assistant.paths import home
from assistant.rules.game import Game
from assistant.settings import Settings
from assistant.ui.handsfree.dialogue import Dialogue
from assistant.ui.handsfree.own_cards import own_cards
from assistant.ui.handsfree.setups import setup_for
from tests.support.modes import MODES
from tests.support.tables import NAMES
from tests.ui.handsfree.scene import Scene
from tests.ui.handsfree.test_dialogue import Talk

FAMILY = "opening,ending,level\n" + "".join(
    f"{opening},{ending},easy\n"
    for opening, ending in [
        ("Chez Mamie on mange", "des crêpes"),
        ("Papa a encore perdu", "ses lunettes"),
        ("Le dimanche on sort", "la trottinette"),
    ]
)


def ready(game, mode, count, *replies, **plan):
    return Talk(*replies, game=game, mode=mode, count=count, names=NAMES[:count], secrets="earbud", **plan)


def started(talk, settings=None):
    talk.say("oui")
    assert talk.dialogue.settled, talk.last
    return Game(setup_for(talk.plan, settings or Settings()))


def groups(game):
    return [side.players for side in game.table_view(0).sides]


def write_deck(name):
    path = home() / "decks" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(FAMILY, encoding="utf-8")
    return path


def test_teams_are_named_several_at_a_time_and_the_last_takes_the_rest():
    talk = ready("konito", "teams", 7, "les options", "les équipes", "trois équipes")
    assert "3 pour les Hiboux" in talk.last
    assert talk.say("Sophie et Léa") == "Qui d'autre, avec Sophie et Léa ?"
    talk.say("Zoé", "Max, Hugo")
    assert "Les Ours : Inès et Karim. On y va ?" in talk.say("c'est tout")
    assert groups(started(talk)) == [("Sophie", "Léa", "Zoé"), ("Max", "Hugo"), ("Inès", "Karim")]


def test_duos_are_named_or_drawn_by_lot():
    talk = ready("watzit", "duos", 9, "options", "les duos", "Léa, Zoé, Max, Hugo", "Inès et Bruno", "non")
    assert groups(started(talk))[2:] == [("Inès", "Bruno"), ("Karim", "Sophie", "Camille")]
    talk = ready("watzit", "duos", 12, "options", "les duos", "au hasard", "non")
    draws = [groups(started(talk)) for _ in range(3)]
    assert draws[0] != draws[1] or draws[0] != draws[2]


def test_describing_children_and_extra_time_add_to_the_settings():
    talk = ready("watzit", "classic", 4, "non", "les options", "décrire", "on décrit")
    talk.say("les enfants", "Max et Inès", "c'est tout", "plus de temps", "trente", "Hugo", "non", "non")
    assert "On décrit, sans dessiner. Enfants : Max et Inès. 30 secondes de plus pour Hugo." in talk.last
    options = started(talk, Settings().overridden({"rules.extra_seconds": {"Léa": 10}})).setup.options
    assert (options.watzit.describe, options.watzit.children) == (True, ("Max", "Inès"))
    assert options.extra_seconds == {"Léa": 10, "Hugo": 30}


def test_konitos_ending_and_who_does_not_read():
    talk = ready("konito", "teams", 4, "options", "the ending", "red cards", language="en")
    talk.say("who won't read", "Max", "that's all", "no", "yes")
    options = setup_for(talk.plan, Settings()).options.konito
    assert (options.ending, options.non_readers) == ("red", ("Max",))


def test_teams_do_not_outlive_their_game_and_a_clubs_settings_do_not_block_four_friends():
    talk = ready("konito", "teams", 4, "options", "les équipes", "Léa et Max", "non", "non", "le jeu")
    talk.say("Konito", "en équipes")
    club = Settings().overridden({"rules.konito.team_count": 4})
    assert groups(started(talk, club)) == [("Léa", "Inès"), ("Max", "Hugo")]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_option_of_every_mode_is_understood_and_makes_a_game(language):
    heard = set()
    for game, mode in ((game, mode) for game, modes in MODES.items() for mode in modes):
        count = min(8, MODES[game][mode][-1])
        start = replace(ready(game, mode, count, language=language).plan, stage="options", secrets="box")
        pending = [(start, 0)]
        while pending:
            plan, depth = pending.pop()
            asked = Dialogue(plan, waiting=False)
            for choice in (choice for choice in asked.choices() if choice.reply):
                for phrase in set(phrases_for(choice, asked.catalogue)):
                    if (key := (game, plan.stage, plan.option, phrase)) not in heard:
                        heard.add(key)
                        talk, taken = Talk(language=language), Dialogue(plan, waiting=False)
                        talk.dialogue = Dialogue(plan, waiting=False)
                        taken.take(choice.action)
                        talk.say(phrase)
                        assert talk.plan == taken.plan != plan, key
                        if talk.topic != "more_options" and talk.topic != "ready" and depth < 2:
                            pending.append((talk.plan, depth + 1))
                        elif talk.topic == "more_options" and mode != "quiz":
                            Game(setup_for(talk.plan, Settings()))
    assert len(heard) > 100


class TestDecks:
    def test_those_on_the_machine_are_mentioned_and_chosen_by_name_or_number(self):
        family, holidays = write_deck("famille.csv"), write_deck("vacances_2026.csv")
        talk = Talk("quiz", available=own_cards([], print))
        assert talk.last == "Le quiz. Pour vos propres cartes, dites « un autre paquet ». On y va ?"
        assert "Numéro 2 : famille. Numéro 3 : vacances 2026." in talk.say("un autre paquet")
        for words, paths in [("famille", [family]), ("numéro 4", [family, holidays]), ("numéro un", [])]:
            talk.say(words)
            assert [cards.path for cards in talk.plan.cards_in_play] == paths
            talk.say("un autre paquet")

    @pytest.mark.parametrize(
        ("named", "replies"), [(["famille.csv", "konito"], []), ([], ["un autre paquet", "numéro 3"])]
    )
    def test_they_are_mixed_into_the_built_in_deck_by_a_setting_or_by_voice(self, named, replies):
        write_deck("famille.csv")
        talk = Talk("quiz", *replies, available=own_cards(named, print))
        assert "Cartes : famille et le paquet d'origine." in talk.last
        rows = started(talk).setup.deal.rows
        assert len(rows) > 700
        assert "des crêpes" in [row.ending for row in rows[:9]]

    def test_a_deck_for_one_game_is_not_offered_for_another(self):
        write_deck("famille.csv")
        assert "paquet" not in ready("watzit", "coop", 2, available=own_cards(["famille.csv"], print)).last

    def test_a_printed_set_is_chosen_like_a_deck(self, tmp_path):
        deck = tmp_path / "famille.csv"
        deck.write_text(FAMILY, encoding="utf-8")
        CliRunner().invoke(
            app, ["print", str(deck), "-o", f"{deck}.txt", "--lang", "fr"], catch_exceptions=False
        )
        talk = ready("konito", "coop", 2, "un autre paquet", available=own_cards([], print))
        assert "Numéro 2 : famille, édition imprimée" in talk.last
        talk.say("numéro deux")
        setup = setup_for(talk.plan, Settings())
        assert (setup.options.printed, len(setup.deal.faces)) == (True, 1)

    def test_one_that_the_settings_name_and_that_cannot_be_read_is_said_aloud(self):
        faults = []
        talk = Talk("quiz", available=own_cards(["perdu.csv"], faults.append))
        assert "Je n'ai pas pu lire le paquet perdu." in talk.last
        assert "perdu.csv" in faults[0]

    @pytest.mark.parametrize(("answer", "opening"), [("tel quel", "Chez Mamie"), ("complète-le", "…")])
    def test_the_usual_deck_is_played_unasked_even_if_it_is_small(self, answer, opening):
        write_deck("famille.csv")
        scene = Scene({"handsfree.decks": ["famille.csv"]})

        def script():
            yield from scene.says("Arbitre", "quiz")
            yield from scene.hears("Le quiz. Cartes : famille. On y va ?")
            yield from scene.say("oui")
            yield from scene.hears("trop petit")
            yield from scene.says(answer, "Arbitre, c'est parti")
            yield from scene.hears(opening)

        scene.run(script())

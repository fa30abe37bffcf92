"""The dialogue alone, as scenarios."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.languages.matching import Match
from assistant.referee.typed import as_utterance
from assistant.rules.checks import check_setup
from assistant.rules.evidence import UNSURE, YES
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.runtime.unfinished import Unfinished
from assistant.settings import Settings
from assistant.ui.handsfree.dialogue import Dialogue
from assistant.ui.handsfree.names import spare_name
from assistant.ui.handsfree.plan import Plan
from assistant.ui.handsfree.setups import setup_for
from assistant.ui.handsfree.understanding import Expectation
from tests.support.modes import MODES


def unfinished(number, *players, box=False):
    setup = Setup("konito", "coop", players, language="fr", box=True)
    sides = Game(setup).table_view(0).sides
    return Unfinished(number, datetime(2026, 3, 1, 21, 5, tzinfo=UTC), replace(setup, box=box), sides)


SAVED = (unfinished(2, "Léa", "Max"), unfinished(1, "Zoé", "Hugo"))


class Talk:
    def __init__(self, *replies, language="fr", waiting=False, **plan):
        self.dialogue = Dialogue(Plan(language, **plan), waiting)
        self.last = " ".join(self.dialogue.ask())
        self.say(*replies)

    def say(self, *replies):
        for text in replies:
            self.last = " ".join(self.dialogue.hear(self.heard(text), text))
        return self.last

    def mumble(self, text):
        """The engine is unsure of it."""
        heard = [replace(one, hit=replace(one.hit, score=(YES + UNSURE) / 2)) for one in self.heard(text)]
        self.last = " ".join(self.dialogue.hear(heard, text))
        return self.last

    def heard(self, text):
        language = self.plan.language
        expected = Expectation(self.dialogue.spoken(), language)
        return expected.heard(as_utterance(text, 0, expected.phrases, language))

    @property
    def plan(self):
        return self.dialogue.plan

    @property
    def topic(self):
        return self.dialogue.topic


def test_a_whole_game_is_set_up_in_french():
    talk = Talk(waiting=True)
    assert "Konito, Watzit, ou le quiz" in talk.say("Arbitre")
    assert talk.say("Konito") == "Combien êtes-vous ?"
    assert "4 personnes. On joue en équipes, avec le plateau, ou en quiz ?" in talk.say("on est quatre")
    assert "Bonjour, Léa !" in talk.say("en équipes", "Léa")
    assert "téléphones" in talk.say("je m'appelle Max", "Zoé", "Hugo")
    assert talk.say("les cartes imprimées") == "Konito en équipes, avec Léa, Max, Zoé et Hugo. On y va ?"
    assert not talk.dialogue.settled
    talk.say("oui")
    assert talk.dialogue.settled
    setup = setup_for(replace(talk.plan, edition=7588), Settings())
    assert (setup.game, setup.mode, setup.players) == ("konito", "teams", ("Léa", "Max", "Zoé", "Hugo"))
    assert setup.options.printed


def test_a_whole_game_is_set_up_in_english():
    talk = Talk("Referee", "Watzit", "three", "Sam", "I'm Lucy", "Oscar", language="en", waiting=True)
    assert talk.say("our own box") == "Watzit the classic way, with Sam, Lucy and Oscar. Shall we start?"
    talk.say("yes")
    setup = setup_for(talk.plan, Settings())
    assert (setup.game, setup.mode, setup.language, setup.box) == ("watzit", "classic", "en", True)


@pytest.mark.parametrize("words", ["Konito", "oui", "et là l'arbitre siffle un penalty pour les visiteurs"])
def test_only_a_call_ends_the_wait(words):
    talk = Talk(waiting=True)
    assert talk.say(words) == ""
    assert talk.mumble("Arbitre") == ""
    assert talk.dialogue.waiting


def test_the_quiz_needs_no_names_and_no_secrets():
    assert Talk("le quiz").last == "Le quiz. On y va ?"


def test_the_quiz_is_the_way_out_for_a_table_with_nothing_for_secrets():
    talk = Talk("Watzit", "deux", "des surnoms")
    assert "dites « quiz »" in talk.say("on n'a rien")
    talk.say("quiz", "oui")
    setup = setup_for(talk.plan, Settings())
    assert (setup.game, setup.mode, len(setup.players)) == ("konito", "quiz", 2)


def test_a_game_that_takes_more_players_is_explained():
    talk = Talk("Watzit")
    assert "au moins deux" in talk.say("juste moi")
    assert talk.topic == "game"


@pytest.mark.parametrize(("answer", "game"), [("oui", "watzit"), ("non", None), ("non, Konito", "konito")])
def test_what_is_unsure_is_confirmed(answer, game):
    talk = Talk()
    assert talk.mumble("Watzit") == "Watzit, c'est bien ça ?"
    assert talk.plan.game is None
    talk.say(answer)
    assert talk.plan.game == game


def test_two_replies_at_once_or_one_in_a_story_are_confirmed():
    assert "c'est bien ça" in Talk("Konito ou Watzit").last
    assert "c'est bien ça" in Talk("hier soir chez ma sœur nous avons fait un quiz").last


def test_a_reply_that_the_transcript_does_not_bear_out_is_confirmed():
    talk = Talk("Watzit")
    heard = [replace(one, match=Match(), hit=replace(one.hit, score=YES + 1)) for one in talk.heard("six")]
    assert talk.dialogue.hear(heard, "Gato") == ["6, c'est bien ça ?"]


def test_an_unsure_yes_starts_nothing():
    talk = Talk("quiz")
    assert "« d'accord » ou" in talk.mumble("oui")
    assert not talk.dialogue.settled


def test_talk_among_the_players_is_left_alone():
    talk = Talk()
    for _ in range(5):
        assert talk.say("tu veux bien aller chercher des verres dans la cuisine") == ""
    assert talk.topic == "game"


def test_an_unlisted_name_is_confirmed():
    talk = Talk("Konito", "deux", "ensemble")
    assert talk.say("je m'appelle Gwendal") == "Gwendal, c'est bien ça ?"
    talk.say("oui")
    assert talk.plan.names == ("Gwendal",)


@pytest.mark.parametrize(
    ("language", "replies", "not_names"),
    [
        ("fr", ("Konito", "deux", "ensemble"), ("un point", "30 secondes", "Quelqu'un.", "euh")),
        ("en", ("Konito", "two", "together"), ("a point", "30 seconds", "Someone.", "um")),
    ],
)
def test_words_that_are_no_name_are_not_offered_as_one(language, replies, not_names):
    for words in not_names:
        talk = Talk(*replies, language=language)
        assert talk.say(words).startswith(Catalogue(language).text("handsfree.unclear"))
        assert (talk.topic, talk.plan.names) == ("name", ())


def test_a_reply_that_the_engine_writes_over_and_over_counts_once():
    talk = Talk("Konito", "deux", "ensemble")
    assert talk.say("Je m'appelle Gwendal. Je m'appelais Gwendale ! Je m'appelle Gw").startswith(
        "Gwendal, c'est"
    )


def test_a_yes_to_a_name_is_not_taken_for_another_name():
    talk = Talk("Konito", "deux", "ensemble", "Gwendal")
    assert [one.choice.action.name for one in talk.heard("Louis oui")] == ["yes"]


def test_a_name_that_cannot_be_made_out_becomes_an_animal_or_a_colour():
    talk = Talk("Konito", "deux", "ensemble")
    assert "Tu seras Panda" in talk.say("Gwendal", "non", "Grendel", "non", "Gandalf", "non")
    assert "Tu seras Bleu" in talk.say("euh il y a", "et de la", "un point")
    assert talk.topic == "secrets"


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        (["A-N-O-U-K"], "Anouk"),
        (["A. N. N. I. C. K."], "Annick"),
        (["Gé, double vé, euh, deux enne"], "Gwenn"),
        (["Y", "S", "É", "E"], "Ysee"),
    ],
)
def test_a_missed_name_is_asked_again_and_then_spelt(spelling, name):
    talk = Talk("Konito", "deux", "ensemble")
    assert "redis ton prénom" in talk.say("un point")
    assert "Épelle ton prénom" in talk.say("un point")
    assert talk.say(*spelling) == f"{name}, c'est bien ça ?"
    assert f"Bonjour, {name} !" in talk.say("oui")


def test_a_name_that_would_be_confused_is_replaced():
    talk = Talk("Konito", "deux", "ensemble", "Léa")
    assert "Je confondrais Léa" in talk.say("Léa")
    assert talk.plan.names == ("Léa", "Panda")


@pytest.mark.parametrize("language", ["fr", "en"])
def test_there_are_spare_names_for_the_largest_table(language):
    names = ()
    for _ in range(16):
        names += (spare_name(names, Catalogue(language)),)
    check_setup(Setup("konito", "teams", names, language=language, box=True))


def test_after_three_misses_it_chooses_and_can_be_taken_back():
    talk = Talk("Konito", "quatre")
    assert "Je choisis pour vous : En équipes" in talk.say("bof", "bof", "bof")
    talk.say("retour")
    assert (talk.topic, talk.plan.mode) == ("mode", "")


def test_after_silence_it_waits_and_keeps_what_was_settled():
    talk = Talk("Konito", "trois", "ensemble", "Léa")
    assert "surnom" in talk.dialogue.lapse()[0]
    assert "Dites « Arbitre »" in talk.dialogue.lapse()[0]
    assert talk.dialogue.lapse() == []
    assert "Reprenons" in talk.say("Arbitre")
    assert (talk.topic, talk.plan.names) == ("name", ("Léa",))
    talk.say("recommence")
    assert talk.plan == Plan("fr")


def test_the_summary_can_be_corrected_without_losing_the_rest():
    talk = Talk("Konito", "trois", "ensemble", "Léa", "Max", "Zoé", "boîte", "non", "le jeu")
    assert talk.say("Watzit") == "Watzit chacun pour soi, avec Léa, Max et Zoé. On y va ?"


def test_a_wrong_count_that_led_to_the_quiz_is_asked_again():
    assert Talk("Konito", "juste moi", "non", "le jeu", "Konito").topic == "count"


def test_the_language_is_asked_until_chosen_and_can_change_at_any_time():
    talk = Talk("Referee", language="en", stage="language", waiting=True)
    assert talk.topic == "language"
    assert "À quoi joue-t-on" in talk.say("French")
    assert talk.say("Konito", "en anglais") == "How many of you are there?"
    assert "What shall we play" in talk.say("go back")


def test_a_newcomer_can_ask_for_their_language_without_knowing_the_wake_word():
    talk = Talk("French", language="en", stage="language", waiting=True)
    assert (talk.plan.language, talk.topic) == ("fr", "game")


def test_a_saved_game_is_offered_and_resumed_in_its_own_language():
    talk = Talk(language="en", stage="resume", saved=SAVED)
    assert "Konito together, with Léa and Max" in talk.last
    talk.say("yes")
    assert (talk.plan.language, talk.topic) == ("fr", "secrets_again")
    talk.say("l'oreillette")
    assert talk.dialogue.settled
    assert Talk("non", stage="resume", saved=SAVED).topic == "game"
    assert Talk("oui", stage="resume", saved=(unfinished(1, "Léa", "Max", box=True),)).dialogue.settled


def test_saved_games_are_gone_through_and_only_a_whole_phrase_discards_one():
    talk = Talk(stage="resume", saved=SAVED)
    assert all(words in talk.last for words in ("2 parties", "Léa et Max", "core", "1er mars 2026"))
    assert "Zoé et Hugo" in talk.say("la suivante")
    talk.say("efface-la", "oui")
    assert talk.topic == "discard"
    talk.say("garde-la", "non", "les parties enregistrées", "efface-la", "supprime pour de bon")
    assert (talk.plan.stage, talk.plan.saved[0].number) == ("discarding", 1)


def test_playing_again_keeps_the_table():
    last = {"game": "konito", "mode": "coop", "count": 2, "names": ("Léa", "Max"), "secrets": "phones"}
    assert Talk("oui", stage="again", **last).plan == Plan("fr", "agreed", **last)
    assert Talk("non", "Watzit", stage="again", **last).last.startswith(
        "Watzit en coopération, avec Léa et Max"
    )


def test_settings_that_name_an_absent_player_do_not_block_the_game():
    settings = Settings().overridden({"rules.watzit.children": ["Léa", "Tom"]})
    setup = setup_for(Talk("Watzit", "deux", "Léa", "Max", "boîte", "oui").plan, settings)
    check_setup(setup)
    assert "Léa" in setup.options.watzit.children


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.slow
def test_every_reply_is_understood_and_every_mode_can_be_reached(language):
    reached, heard = set(), set()
    pending, seen = [Plan(language)], set()
    while pending:
        if (plan := pending.pop()) in seen or plan.language != language:
            continue
        seen.add(plan)
        if Dialogue(plan).settled:
            assert plan.mode == "quiz" or len(plan.names) in MODES[plan.game][plan.mode]
            reached.add((plan.game, plan.mode))
            continue
        asked = Dialogue(plan, waiting=False)
        for one in asked.spoken():
            if one.choice not in asked.choices() or one.choice.action.name in ("skip", "no", "options"):
                continue
            taken = Dialogue(plan, waiting=False)
            taken.take(one.choice.action)
            pending.append(taken.plan)
            for phrase in {(asked.topic, phrase) for phrase in one.phrases} - heard:
                heard.add(phrase)
                talk = Talk(language=language)
                talk.dialogue = Dialogue(plan, waiting=False)
                talk.say(phrase[1])
                assert talk.plan == taken.plan, phrase
    assert reached == {(game, mode) for game, modes in MODES.items() for mode in modes}


@pytest.mark.parametrize("seed", range(30))
def test_nobody_is_trapped(seed):
    """From any point, people who are never understood are soon left in peace, and no game starts."""
    pick = random.Random(seed)
    talk = Talk(language=pick.choice(["fr", "en"]), stage=pick.choice(["language", "resume"]), saved=SAVED)
    for _ in range(pick.randrange(8)):
        replies = [choice for choice in talk.dialogue.choices() if choice.reply]
        if replies and talk.topic not in ("ready", "secrets_again", "discard"):
            talk.dialogue.take(pick.choice(replies).action)
    asked = []
    while talk.topic:
        asked.append(talk.plan)
        assert asked.count(talk.plan) <= 6  # Three tries, each of which may be checked.
        assert len(asked) < 100
        talk.say(pick.choice(["hmm bof tiens", "zzz"])) if pick.random() < 0.9 else talk.dialogue.lapse()
    assert talk.dialogue.waiting

"""The catalogues, and what the referee says with them."""

import ast
import io
import re
import subprocess
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
import soundfile

import assistant.games
import assistant.rules
from assistant.announcer.catalogue import Catalogue, templates
from assistant.announcer.commands import label_for, phrases_for
from assistant.announcer.sentences import Writer
from assistant.announcer.wording import announce
from assistant.games.konito.dealing import challenges_in
from assistant.languages.language import LANGUAGES
from assistant.rules.actions import Effect
from assistant.rules.game import Game
from assistant.rules.registry import GAMES
from assistant.rules.setup import Setup
from tests.support.random_games import ALL_MODES, random_actions, random_setup
from tests.support.spoken_table import spoken_table
from tests.support.tables import konito

FRENCH, ENGLISH = Catalogue("fr"), Catalogue("en")
every_language = pytest.mark.parametrize("language", LANGUAGES)


def blanks(entry):
    return {name for text in templates(entry) for _, name, _, _ in Formatter().parse(text) if name}


class TestCatalogues:
    def test_french_and_english_have_the_same_keys_and_fields(self):
        assert FRENCH.entries.keys() == ENGLISH.entries.keys()
        for key, french in FRENCH.entries.items():
            english = ENGLISH.entries[key]
            assert (type(french), blanks(french)) == (type(english), blanks(english)), key

    @pytest.mark.parametrize(
        ("count", "french", "english"),
        [
            (0, "0 carte", "0 cards"),
            (1, "une carte", "1 card"),
            (2, "2 cartes", "2 cards"),
            (11, "11 cartes", "11 cards"),
            (21, "vingt et une cartes", "21 cards"),
        ],
    )
    def test_plurals_follow_the_language(self, count, french, english):
        assert [catalogue.text("unit.card", count=count) for catalogue in (FRENCH, ENGLISH)] == [
            french,
            english,
        ]

    def test_french_elides_before_a_vowel(self):
        said = [FRENCH.text("say.steal", player=name) for name in ("Inès", "Léa")]
        assert said == [f"Votre réponse pour l'interdiction {whose} ?" for whose in ("d'Inès", "de Léa")]

    def test_a_name_is_never_read_as_a_template(self):
        assert (
            announce(Effect("left", 0, {"player": "{count} <b>"}), ENGLISH).text
            == "See you soon, {count} <b>!"
        )

    @every_language
    def test_the_default_names_can_all_sit_at_one_table(self, language):
        names = Catalogue(language).texts("default_names")
        assert len(Game(Setup("watzit", "duos", names, language=language, box=True)).players) == 16

    def test_every_effect_that_the_rules_name_has_wording(self):
        telling = ("self.tell", "self.effect", "game.tell", "game.effect", "Effect")
        named = {
            call.args[0].value
            for package in (assistant.games, assistant.rules)
            for file in Path(package.__file__).parent.rglob("*.py")
            for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
            if isinstance(call, ast.Call) and ast.unparse(call.func) in telling
            if isinstance(call.args[0], ast.Constant)
        }
        worded = {key.split(".")[1] for key in FRENCH.entries if key.startswith("say.")}
        composed = {type_ for game in GAMES.values() for type_ in game.telling.sentences}
        assert len(named) > 50
        assert {name for name in named - worded if not hasattr(Writer, f"_say_{name}")} <= composed

    @pytest.mark.slow
    def test_all_that_random_games_say_and_offer_is_well_formed_in_both_languages(self):
        flaws = re.compile(
            r"[{}*]|  | [,.]|\.\.|\bNone\b|\b1 (cartes?|cards|points|seconds|secondes?)\b|\b(de|à) les\b"
        )
        seen, offered = set(), set()
        for seed in range(40_001, 40_025):
            for name, mode in ALL_MODES:
                game = Game(random_setup(name, mode, seed))
                verbosity, effects = ("brief", "normal", "detailed")[seed % 3], list(game.opening_effects)
                for index, action in enumerate(random_actions(game, seed)):
                    if index % 5 == 0:
                        offered.update(game.choices())
                    effects += game.apply(action)
                for effect in effects:
                    seen.add(effect.type)
                    text = announce(effect, (FRENCH, ENGLISH)[seed % 2], verbosity).text
                    assert not flaws.search(text), text
                    assert text or effect.type in ("stop", "adjusted", "turn_over"), effect
        for choice in offered:
            assert all(label_for(choice, one) and phrases_for(choice, one) for one in (FRENCH, ENGLISH))
        assert len(seen) > 55


def test_during_a_turn_the_referee_gives_distinct_tones_and_speaks_only_the_time():
    table = konito()
    table.choose("start")
    table.win_face()
    table.choose("foul")
    table.wait(5)
    table.choose("pass")
    table.wait(50)
    lines = [announce(effect, FRENCH) for effect in table.effects[2:]]
    tones = [line.tone for line in lines if line.tone]
    assert tones == ["start", "found", "found", "point", "foul", "pass", "tick"]
    assert [line.text for line in lines if line.spoken] == ["30 secondes !", "10 secondes !"]


@every_language
@pytest.mark.parametrize(("name", "mode"), ALL_MODES)
@pytest.mark.slow
def test_the_rules_of_each_mode_are_spoken_in_under_a_minute(name, mode, language):
    """At the voice's usual rate, with the options that lengthen them."""
    table = spoken_table(
        name, mode, language, printed=True, konito={"ending": "red"}, watzit={"children": ["Léa"]}
    )
    rules = table.say({"fr": "Arbitre, les règles", "en": "Referee, the rules"}[language])
    command = ["espeak-ng", "-v", language, "-s", "165", "-b", "1", "--stdin", "--stdout"]
    speech, rate = soundfile.read(io.BytesIO(subprocess.check_output(command, input=rules.encode())))
    assert 12 < len(speech) / rate < 60


def test_the_rules_quote_the_tables_own_settings_and_can_be_interrupted():
    table = spoken_table("konito", "teams", "en", konito={"turn_seconds": 90, "faces_to_win": 10})
    rules = table.say("Referee, how do we play")
    assert "A turn lasts 90 seconds" in rules and rules.endswith("The first team to 10 cards wins.")
    (stop,) = table.understand("Referee, stop")
    assert [effect.type for effect in table.game.apply(stop)] == ["stop"]


class TestHelp:
    def test_it_says_what_can_be_said_right_now(self):
        table = spoken_table("konito", "teams")
        before = table.say("Arbitre, aide")
        table.say("Arbitre, c'est parti")
        assert before.startswith("Dites « Arbitre », puis : c'est parti ;") and "passe" not in before
        assert table.say("Arbitre, aide") == (
            "Dites « Arbitre », puis : trouvé ; passe ; faute ; pause ; annule ; t'as entendu quoi ; "
            "c'était quoi la réponse ; le score ; qui joue avec qui ; le temps ; répète ; "
            "les règles ; stop ; quitte le jeu."
        )

    def test_it_gives_the_answers_to_a_question_first(self):
        table = spoken_table("konito", "board", "en")
        assert table.say("Referee, help").startswith("Answer: green; orange; red. Say “Referee”, then:")


@every_language
class TestChallenges:
    def test_there_are_36_different_ones_on_12_cards(self, language):
        challenges = challenges_in(language)
        assert len({challenge.text for challenge in challenges}) == 36
        assert Counter(challenge.card for challenge in challenges) == dict.fromkeys(range(1, 13), 3)

    def test_each_has_an_effect_that_is_applied_or_is_announced_as_judged_by_the_table(self, language):
        for challenge in challenges_in(language):
            table = konito("board", challenges=(challenge,))
            for symbol, won in (("no", 3), ("no", 0), ("yes", None)):
                table.choose("colour", value="medium" if challenge.value == "easy" else "easy")
                table.choose("symbol", value=symbol)
                if won is not None:
                    table.play_turn(won)
            table.choose("call", value="1")
            table.choose("start")
            listening = table.game.listening()
            applied = {
                "clock": f"{table.view.clock.total:g}",
                "advance": str(table.scores[0] - 3),
                "back": str(3 - table.scores[0]),
                "colour": table.view.level,
                "ban": "|".join(listening.banned),
                "guesses": listening.count_guesses and challenge.value,
                "no_pass": "offered" if table.offered("pass") else "",
                "unheard": "listening" if listening.targets else "",
                "table": "" if "The table is the judge." in table.said("challenge") else "unsaid",
            }
            assert applied[challenge.effect] == challenge.value, challenge
            if challenge.effect in ("clock", "advance", "back"):
                assert challenge.value in challenge.text
            if challenge.effect == "ban":
                assert challenge.value.split("|")[0] in challenge.text.lower()

"""Konito from the box, by ear: with nothing typed, and with a few cards typed."""

import pickle

import pytest

from assistant.decks.own import heard_deck
from assistant.decks.reading import Upload
from assistant.games.konito.sayings import known_sayings
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.runtime.preparing import Request, prepare, remember_cards
from assistant.settings import Settings
from tests.support.clear_ear import ClearEar
from tests.support.evidence import GUESSER, READER
from tests.support.game_loop import Scene
from tests.support.tables import NAMES, Table

TYPED = """carte;niveau;début;fin;pion;défi
42;vert;Chez Mamie on mange;des crêpes;rouge;oui
42;vert;Tonton Jacques ronfle comme;un tracteur;;
42;vert;Le chat de Lucie s'appelle;Biscotte;;
"""


class Box(ClearEar):
    def __init__(self, deck="", language="fr"):
        decks = (Upload("box.csv", deck.encode()),) if deck else ()
        settings = Settings(language=language).overridden({"rules.konito.first_reader": "Léa"})
        super().__init__(
            Table(prepare(Request("konito", players=NAMES[:4], decks=decks, box=True), settings))
        )
        self.table.choose("start")

    def read(self, text):
        return self.say((READER, text))

    def guess(self, text):
        return self.say((GUESSER, text))

    def play(self, opening, ending):
        assert self.read(opening) == []
        return self.guess(ending)

    def win_a_card(self):
        self.play("Jeux de mains, jeux de", "vilain")
        self.play("Qui vole un œuf vole", "un bœuf")
        return self.play("Après la pluie", "le beau temps")


@pytest.fixture
def box():
    return Box()


@pytest.mark.parametrize(("language", "least"), [("fr", 1500), ("en", 1000)])
def test_it_knows_enough_sayings(language, least):
    assert len(known_sayings(language).all) >= least


def test_an_opening_that_was_miswritten_is_known_by_its_sound(box):
    assert box.say((READER, "Jeux de mains, jeux de"), written="je dis mais jour de") == []
    assert box.guess("vilain") == ["found"]


def test_a_like_transcript_is_no_opening_if_the_sound_does_not_bear_it_out(box):
    assert box.play("Je dis mais jour de", "vilain") == []


def test_three_known_sayings_win_a_green_card_and_the_log_replays_alone(box):
    assert box.win_a_card() == ["found", "point"]
    box.table.run_out()
    assert [line.answer for line in box.table.view.recap[0].lines] == ["vilain", "un bœuf", "le beau temps"]
    again = Game(Setup.from_json(box.table.game.setup.to_json()))
    for action in box.table.game.log:
        again.apply(action)
    assert again.table_view(box.table.now) == box.table.view


@pytest.mark.parametrize(
    ("opening", "ending"),
    [
        ("Qui va à la", "chasse perd sa place"),
        ("Qui va à la chasse", "perd sa place"),
        ("Qui va à la chasse perd sa", "place"),
        ("Au diable", "Vauvert"),
        ("Au diable", "l'avarice"),
        ("Avoir la", "gueule de bois"),
    ],
)
def test_the_ending_is_whatever_the_reader_left_unsaid(box, opening, ending):
    assert box.play(opening, ending) == ["found"]
    assert box.table.last("found")["answer"] == ending


def test_part_of_the_ending_is_not_enough(box):
    assert box.play("Qui va à la chasse", "sa place") == []


def test_a_reader_who_pauses_in_the_opening_is_not_blamed(box):
    assert box.read("Pierre qui roule") + box.read("n'amasse pas") == []
    assert box.guess("mousse") == ["found"]


def test_an_answer_may_tread_on_the_opening(box):
    assert box.say((READER, "Jeux de mains, jeux de"), (GUESSER, "vilain")) == ["found"]


def test_a_reader_who_runs_on_loses_the_card(box):
    assert box.read("Pierre qui roule n'amasse pas mousse") == ["foul"]


def test_a_teammate_may_say_the_whole_saying_and_the_reader_repeat_it(box):
    assert box.play("Pierre qui roule n'amasse pas", "Pierre qui roule n'amasse pas mousse") == ["found"]
    assert box.read("oui") + box.read("Pierre qui roule n'amasse pas mousse") == []


def test_a_saying_in_talk_in_a_clue_or_told_after_a_pass_is_no_foul(box):
    assert box.read("franchement les mots me manquent ce soir") == []
    box.read("Pierre qui roule n'amasse pas")
    assert not {"foul", "found"} & set(box.read("Il ne faut pas se fier aux apparences"))
    assert box.read("on passe") == ["passed"]
    assert box.read("Pierre qui roule n'amasse pas mousse") == []


def test_an_unknown_saying_counts_on_the_readers_yes_once(box):
    assert box.play("Chez Mamie on mange", "des crêpes") == []
    assert box.read("oui") == ["found"]
    assert box.table.last("found")["answer"] == ""
    assert box.read("oui") + box.read("suivante") == []
    assert box.referee.follower.noted == [
        {"level": "facile", "opening": "Chez mamie on mange", "ending": "des crêpes"}
    ]
    assert "crêpes" not in repr(box.table.game.log)


@pytest.mark.parametrize("reply", ["non", "oui, presque"])
def test_an_unknown_saying_needs_a_plain_yes(box, reply):
    assert box.play("Chez Mamie on mange", "des gaufres") + box.read(reply) == []


def test_got_it_counts_one_expression_and_its_ending_is_not_counted_again(box):
    box.read("Jeux de mains, jeux de")
    assert box.read("Arbitre, trouvé") == ["found"]
    assert box.guess("vilain") == []
    assert box.table.choose("answer") + box.table.choose("answer") == ["found", "found", "point"]


def test_the_rest_of_an_answer_is_not_kept_as_the_next_opening(box):
    box.read("Il ne faut pas vendre la peau de l'ours")
    box.say((None, "avant de l'avoir tué"), written="avant de l'avoir tuée")
    box.play("Chez Mamie on mange", "des crêpes")
    box.read("oui")
    assert [row["opening"] for row in box.referee.follower.noted] == ["Chez mamie on mange"]


def test_an_order_that_is_not_on_offer_brings_the_question_back(box):
    box.win_a_card()
    box.table.run_out()
    box.table.choose("start")
    box.table.run_out()
    question = box.table.view.prompt.type
    assert [one.type for one in box.table.game.apply(Action("unclear", box.table.now))] == [
        "unclear",
        question,
    ]


def test_an_undone_find_can_be_heard_again(box):
    box.play("Jeux de mains, jeux de", "vilain")
    box.table.do("undo")
    assert box.guess("vilain") == ["found"]


def test_a_number_alone_corrects_the_count_for_a_while(box):
    box.win_a_card()
    box.table.run_out()
    assert box.guess("un, deux, trois, partez") + box.guess("une") == []
    assert box.guess("non, deux") == ["recounted", "adjusted"]
    assert box.table.scores == [2, 0]
    assert box.say((GUESSER, "trois"), pause=30) == []
    box.guess("Arbitre, compte zéro")
    assert box.table.scores == [0, 0]


def test_a_typed_card_plays_with_its_number_pawn_and_challenge():
    box = Box(TYPED)
    table = box.table
    box.win_a_card()
    assert box.play("Chez Mamie on mange", "des crêpes") == ["found"]
    assert box.play("Tonton Jacques ronfle comme", "un tracteur") + box.read("oui") == ["found"]
    assert box.play("Le chat de Lucie s'appelle", "Biscotte") == ["found", "point"]
    table.run_out()
    assert [item.number for item in table.view.recap] == [1, 42, 3]
    table.play_turn()
    assert (table.view.phase, table.view.level) == ("ready", "hard")
    for said, seconds in {
        "quinze secondes de moins": 45,
        "dix secondes de plus": 70,
        "trois minutes": 180,
        "double du temps": 120,
        "chrono à 30 secondes": 30,
    }.items():
        assert box.guess(f"Arbitre, {said}") == ["length"]
        assert table.last("length")["seconds"] == seconds
    table.choose("start")
    assert table.view.clock.total == 30


def test_a_card_is_named_by_its_own_number_and_left_for_another_by_ear():
    box = Box(TYPED)
    assert box.read("Arbitre, carte 7") == ["card_untyped"]
    assert box.read("Arbitre, carte 42") == ["card_taken"]
    assert len(box.table.targets) == 3
    assert box.win_a_card() == ["found", "point"]
    box.table.run_out()
    assert box.table.outcomes == ["passed", "won", "unfinished"]


def test_a_box_of_any_size_is_a_few_phrases_for_the_engine(box):
    assert len(pickle.dumps(box.referee.phrases(box.table.game.listening()))) < 2000


def test_new_sayings_are_kept_only_on_request_and_known_from_then_on():
    scene, path = Scene("konito", "coop", box=True), heard_deck("konito", "fr")
    remember_cards(scene.game_loop)

    def script():
        yield from scene.until_quiet()
        scene.game_loop.submit(Action("start"))
        for text, voice in (("Chez Mamie on mange", READER), ("des crêpes", GUESSER), ("oui", READER)):
            yield 2
            scene.say(text, voice=voice)
        yield 60
        assert "garde les expressions" in " ".join(scene.loudspeaker.lines)
        assert not path.exists()
        assert scene.game_loop.submit(Action("keep_heard"))
        scene.game_loop.leave()

    scene.run(script())
    assert "facile;Chez mamie on mange;des crêpes" in path.read_text("utf-8-sig")
    box = Box()
    assert box.play("Chez Mamie on mange", "des crêpes") == ["found"]

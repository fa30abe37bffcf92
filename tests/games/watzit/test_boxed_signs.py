"""Watzit from the box: signs that are known by their cards' numbers, or typed on a phone."""

import pytest

from assistant.decks.reading import Upload
from assistant.games.watzit.boxed_hands import written
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from tests.support.clear_ear import ClearEar
from tests.support.evidence import GUESSER
from tests.support.tables import NAMES, Table, watzit

TYPED = """pile;carte;texte
A;12;aux **girafes**
A;12;aux **pirates**
B;7;de **repasser** une **chemise**
B;7;de **siffler**
B;7;de **nager**
C;3;dans un **ascenseur**
C;3;
C;3;sous la **pluie**
"""


@pytest.fixture
def box():
    request = Request("watzit", players=NAMES[:3], decks=(Upload("box.csv", TYPED.encode()),), box=True)
    return ClearEar(Table(prepare(request, Settings(language="fr"))))


def test_a_player_gives_three_numbers_and_is_then_judged_by_ear(box):
    table = box.table
    assert box.say((GUESSER, "cartes 12, 7 et 3")) == ["numbers_taken", "ask_numbers"]
    assert table.secret("Léa") == [
        "aux **girafes** de **repasser** une **chemise** dans un **ascenseur**",
        "aux **pirates** de **siffler**",
    ]
    assert box.say((GUESSER, "cartes 20, 3, 8")) == ["numbers_taken", "cards_untyped", "ask_numbers"]
    assert table.said("numbers_taken") == "Max: A 20, B 3, C 8."
    assert box.say((GUESSER, "pas de numéro")) == ["prepare"]
    table.draw("Léa")
    table.choose("start")
    assert "girafes" not in table.public
    assert "ask_finder" in box.say((GUESSER, "une girafe repasse sa chemise dans un ascenseur"))
    table.choose("finder", "Max")
    table.choose("start")
    assert table.targets == ()


def test_numbers_may_come_one_at_a_time_and_a_redrawn_card_is_asked_for_again(box):
    table = box.table
    for number in ("12", "5", "3"):
        table.do("numbers", "Léa", value=number)
    assert table.do("numbers", "Max", value="12") == ["refused"]
    table.choose("no_numbers", "Max")
    table.choose("no_numbers", "Inès")
    assert table.secret("Léa") == []
    table.choose("redraw", "Léa", value="B")
    assert table.said("ask_numbers") == "Léa, what is the number of your B card?"
    table.do("numbers", "Léa", value="7")
    assert (table.view.phase, len(table.secret("Léa"))) == ("prepare", 2)


def test_a_sign_is_typed_in_private_before_or_while_drawing():
    table = watzit(box=True, cards=(), language="en")
    assert table.offered("write") == []
    assert [one.action.players for one in table.game.secret_view("Max").choices if one.takes == "text"] == [
        ("Max",)
    ]
    assert table.do("write", "Léa", value="for ghosts to iron a shirt") == ["sign_written"]
    table.draw("Léa")
    assert table.do("write", "Léa", value="cats") == []
    assert table.do("write", "Max", value="of the") == ["refused"]
    table.do("write", "Max", value="for *owls* to *swim* quickly")
    assert not {"ghosts", "owls"} & set(table.public.replace("*", " ").split())
    table.choose("start")
    assert table.targets[0].answer == "for **ghosts** to **iron** a **shirt**"
    table.run_out()
    table.choose("start")
    assert table.targets[0].answer == "for **owls** to **swim** quickly"


def test_a_childs_sign_needs_its_parts():
    table = watzit(box=True, cards=(), language="en", rules={"children": ["Léa"]})
    assert table.do("write", "Léa", value="ghosts iron shirts") == ["refused"]
    table.do("write", "Léa", value="ghosts / iron shirts / in a lift")
    table.draw("Léa")
    table.choose("start")
    assert len(table.targets) == 3


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (
            "Il est interdit aux poissons de tirer la langue !",
            ["aux **poissons** de **tirer** la **langue**"],
        ),
        (
            "aux chauves-souris / de faire du yoga / dans l’arbre",
            ["aux **chauves-souris**", "de faire du **yoga**", "dans l'**arbre**"],
        ),
        ("aux **pommes de terre** de * ronfler* fort*", ["aux **pommes de terre** de **ronfler** fort"]),
        ("aux chats / de *jouer* tard", ["aux **chats**", "de **jouer** tard"]),
        ("***", []),
    ],
)
def test_what_is_bold_in_a_typed_sign(typed, lines):
    assert [line.text for line in written(typed, "fr")] == lines

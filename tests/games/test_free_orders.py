"""Orders in free words. Léa reads or draws. The wordings are model-written.

Most are among the examples that the model learnt from: benchmarks/free_orders.py measures new ones.
"""

import csv
from pathlib import Path

import pytest

from tests.support.moments import taken
from tests.support.spoken_table import spoken_table

with Path(__file__).with_name("free_orders.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.reader(file, delimiter="\t"))[1:]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "moment", "command", "wordings"), ROWS, ids=[" ".join(row[:3]) for row in ROWS]
)
def test_each_wording_is_taken_for_its_command(language, moment, command, wordings):
    for text in wordings.split(" / "):
        assert "".join(name for name, *_ in taken(moment, language, text)) == command, text


@pytest.mark.parametrize(
    ("moment", "text", "actions"),
    [
        ("turn", "Max l'a dit", [("found",)]),
        ("turn", "Léa l'a dit", [("foul",)]),
        ("guessing", "c'est Inès qui a trouvé", [("found", "Inès")]),
        ("drawing", "Hugo vient de finir", [("finished", "Hugo")]),
        ("ready", "Inès", [("first_reader", "Inès")]),
        ("ready", "elle est où Inès", []),
        ("ready", "on joue pourquoi", []),
        ("ready", "c'est acquis", [("repeat",)]),
        ("paused", "on est tous de retour", [("resume",)]),
        ("ready", "Max est de la partie", []),
        ("turn", "l'attend", [("pause",)]),
        ("ready", "en sépartie", [("start",)]),
        ("turn", "passe pas, je vais trouver", []),
        ("turn", "y a pas faute, elle a rien soufflé", []),
        ("turn", "elle trouve pas, on passe", [("pass",)]),
    ],
)
def test_names_questions_and_miswritten_words(moment, text, actions):
    assert taken(moment, "fr", text) == actions


def test_a_hint_that_falls_due_does_not_take_back_the_question_about_quitting():
    table = spoken_table("konito", "quiz")
    table.say("Arbitre, c'est parti")
    table.say("Arbitre, on arrête de jouer")
    assert table.wait(6)
    assert [(action.name, action.value) for action in table.understand("Ouais")] == [("quit", "yes")]

from pathlib import Path

import pytest

from assistant.decks.checking import check
from assistant.decks.reading import Upload, load_decks, read_deck
from assistant.errors import ArbitreError

SAMPLES = Path(__file__).parent / "samples"


def played(deck):
    told = []
    rows = load_decks([deck], "konito", "fr", told.append).rows
    return [row.ending for row in rows], "\n".join(told)


def test_a_faulty_row_is_named_and_the_rest_plays():
    endings, told = played(SAMPLES / "one-faulty-row.csv")
    assert endings == ["conseil", "de l'argent", "à sa porte"]
    assert "row 3: the ending is empty" in told
    assert check(read_deck(SAMPLES / "one-faulty-row.csv"), "fr").problems


@pytest.mark.parametrize("text", ["début;fin\nQui dort;", "début;fin;fin\nQui dort;dîne;mange"])
def test_a_deck_with_no_sound_row_is_refused(text):
    with pytest.raises(ArbitreError, match="rows to mend"):
        played(Upload("mine", text.encode()))


@pytest.mark.parametrize(
    ("name", "remark"),
    [
        ("comma-in-opening.csv", 'row 3: the opening stops at the comma after "Noël au balcon"'),
        ("comma-in-opening.csv", 'row 4: the opening stops at the comma after "Petit à petit"'),
        ("typed-lists.csv", 'row 2: "un âne, une bourrique" is read as one item'),
        ("typed-lists.csv", 'row 2: "mulet, mulot" is read as one item'),
        ("lost-letter.csv", 'row 2: the ending "un b?uf" seems to have lost a letter'),
    ],
)
def test_a_doubtful_row_is_named_in_play_and_by_the_check(name, remark):
    assert remark in played(SAMPLES / name)[1]
    assert remark in "\n".join(check(read_deck(SAMPLES / name), "fr").warnings)


@pytest.mark.parametrize(
    ("row", "remark"),
    [
        ("Veni,vidi, vici,,", "the ending stops at the comma"),
        ("Têtu comme,une mule,un âne, une bourrique,", "the also stops at the comma"),
        ("Têtu comme,une mule,un âne; une bourrique,,", 'in place of ";"'),
        ("Têtu comme,une mule,,mulet/mulot,", 'in place of "/"'),
    ],
)
def test_so_is_one_of_the_same_kind_in_any_column(row, remark):
    assert remark in played(Upload("mine", f"début,fin,aussi,interdits,indice\n{row}".encode()))[1]


@pytest.mark.parametrize(
    "row", ["Le Moyen, Âge, ,", 'Pi vaut,"3,14","3,1416",', 'Veni,"vidi, vici","vidi, vinci",', "Qui ?,moi,,"]
)
def test_ordinary_punctuation_gets_no_remark(row):
    assert played(Upload("mine", f"début,fin,aussi,interdits\n{row}".encode()))[1] == ""


def test_nor_does_a_space_after_every_comma():
    assert played(Upload("mine", b'level, opening, ending\neasy,"Qui dort,", dine'))[1] == ""


@pytest.mark.parametrize("game", ["konito", "watzit"])
@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_built_in_decks_get_no_remark(game, language):
    load_decks([], game, language, pytest.fail)

from pathlib import Path

import pytest

from assistant.decks.checking import check
from assistant.decks.reading import Upload, load_decks, read_deck
from assistant.errors import ArbitreError
from assistant.languages.messages import worded_in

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


def test_a_row_cut_at_a_comma_is_named_and_not_dealt():
    endings, told = played(SAMPLES / "comma-in-opening.csv")
    assert endings == ["conseil"]
    assert 'row 3: the opening stops at the comma after "Noël au balcon"' in told
    assert 'row 4: the opening stops at the comma after "Petit à petit"' in told
    assert len(check(read_deck(SAMPLES / "comma-in-opening.csv"), "fr").problems) == 2


@pytest.mark.parametrize(
    ("row", "remark"),
    [
        ("Veni,vidi, vici", "the ending stops at the comma"),
        ("Têtu comme,une mule,un âne, une bourrique", "the also stops at the comma"),
        ("Fort comme,un b?uf", '"un b?uf" seems to have lost a letter'),
        ("Tout l'?t?,dansez", "seems to have lost a letter"),
        ("Têtu comme,un ?ne", "seems to have lost a letter"),
    ],
)
def test_so_is_one_cut_in_any_column_or_whose_card_has_lost_a_letter(row, remark):
    text = f"début,fin,aussi,interdits,indice\nQui dort,dîne\n{row}"
    endings, told = played(Upload("mine", text.encode()))
    assert endings == ["dîne"]
    assert remark in told


def test_a_deck_whose_only_row_has_lost_a_letter_is_refused():
    with pytest.raises(ArbitreError, match=r'row 2: the ending "un b\?uf" seems to have lost a letter'):
        played(SAMPLES / "lost-letter.csv")


@pytest.mark.parametrize(
    ("row", "remark"),
    [("Qui dort,dîne,mange, repas", "stops at the comma"), ("Qui dort,dîne,d?ne,", "lost a letter")],
)
def test_a_doubt_that_leaves_the_card_whole_is_only_told(row, remark):
    endings, told = played(Upload("mine", f"début,fin,aussi,interdits\n{row}".encode()))
    assert endings == ["dîne"]
    assert remark in told


def test_typed_lists_are_lists():
    [row] = load_decks([SAMPLES / "typed-lists.csv"], "konito", "fr", pytest.fail).rows
    assert (row.also, row.forbidden) == (("un âne", "une bourrique"), ("mulet", "mulot"))


@pytest.mark.parametrize(
    ("cell", "listed"),
    [
        *(
            (f"un âne{sign}un mulet", ("un âne", "un mulet"))
            for sign in (",", " ; ", "/", " / ", " - ", " – ")
        ),
        *((item, (item,)) for item in ("km/h", "1,5", "1/2", "arc-en-ciel")),
        ("oui, toi|", ("oui, toi",)),
    ],
)
def test_whatever_their_separator(cell, listed):
    [row] = load_decks([Upload("mine", f"début\tfin\taussi\nA\tB\t{cell}".encode())], "konito", "fr").rows
    assert row.also == listed


def test_bold_marks_an_endings_key_words_and_is_not_shown():
    [row] = load_decks(
        [Upload("mine", b"opening,ending\nGood fences make,good **neighbours**")], "konito", "en"
    ).rows
    assert (row.ending, row.marked) == ("good neighbours", "good **neighbours**")


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ("début;fin\nQui dort;".encode(), "ligne 2 : la cellule « fin » est vide"),
        (b"pile;texte\nA;aux chats", "est un paquet de Watzit"),
        (b"niveau;fin\nfacile;nuit", "aucune colonne ne s'appelle « début »"),
        (b"PK\x03\x04 cut short", "est abîmé, ou n'est pas un classeur"),
        (b"," * 20_000, "la limite de 16 384 colonnes"),
    ],
    ids=["row", "game", "header", "workbook", "limit"],
)
def test_a_french_host_is_told_in_french(data, told):
    with worded_in("fr"), pytest.raises(ArbitreError, match=told):
        played(Upload("mine", data))


@pytest.mark.parametrize(
    "row",
    [
        "Le Moyen, Âge, ,",
        'Pi vaut,"3,14","3,1416",',
        'Veni,"vidi, vici","vidi, vinci",',
        "Qui ?,moi,,",
        "Qui?Moi,non,,",
    ],
)
def test_ordinary_punctuation_gets_no_remark(row):
    assert played(Upload("mine", f"début,fin,aussi,interdits\n{row}".encode()))[1] == ""


def test_nor_does_a_space_after_every_comma():
    assert played(Upload("mine", b'level, opening, ending\neasy,"Qui dort,", dine'))[1] == ""


@pytest.mark.parametrize("game", ["konito", "watzit"])
@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_built_in_decks_get_no_remark(game, language):
    load_decks([], game, language, pytest.fail)

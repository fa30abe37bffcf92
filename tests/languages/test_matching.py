import pytest

from assistant.languages.bold import bold_words
from assistant.languages.matching import essential, find, find_certain
from assistant.languages.numbers import number_in
from assistant.languages.sounds import sound_alike


@pytest.mark.parametrize(
    ("wanted", "heard"),
    [
        ("vilain", "Je crois que c'est VILAIN, non ?"),
        ("été", "ete"),
        ("bœuf", "un boeuf"),
        ("eau", "de l’eau"),
        ("poissons", "un poisson"),
        ("coulé", "couler"),
        ("verre", "vert"),
        ("trois", "3"),
        ("quatorze heures", "14h"),
        ("36 chandelles", "trente-six chandelles"),
        ("porte-monnaie", "porte monnaie"),
        ("les souris dansent", "la souri danse, les souris dense"),
    ],
)
def test_a_french_answer_is_found_however_it_is_written(wanted, heard):
    assert find(wanted, heard, "fr").certain


@pytest.mark.parametrize(
    ("wanted", "heard"),
    [
        ("vilain", "ville"),
        ("poisson", "poison"),
        ("poison", "poisson"),
        ("pois", "poisson"),
        ("chat", "château"),
        ("pâte", "pâté"),
        ("sans feu", "feu"),
        ("trois", "13"),
        ("vilain", ""),
        ("", "vilain"),
    ],
)
def test_another_french_word_is_not_the_answer(wanted, heard):
    assert not find(wanted, heard, "fr").certain


@pytest.mark.parametrize(
    ("wanted", "heard", "found"),
    [
        ("nine", "saves 9!", True),
        ("knight", "night", True),
        ("worms", "the worm", True),
        ("never", "ever", False),
        ("cat", "catalogue", False),
    ],
)
def test_english(wanted, heard, found):
    assert find(wanted, heard, "en").certain == found


@pytest.mark.parametrize(
    ("ending", "needed"),
    [("le beau temps", "beau temps"), ("à l'eau", "eau"), ("sans feu", "sans feu"), ("son nid", "son nid")],
)
def test_only_a_leading_article_or_preposition_is_optional(ending, needed):
    assert essential(ending, "fr") == needed


@pytest.mark.parametrize(
    ("text", "language", "number"),
    [
        ("carte 42", "fr", 42),
        ("quatre-vingt-dix-sept", "fr", 97),
        ("one hundred and two", "en", 102),
        ("carte", "fr", None),
    ],
)
def test_numbers(text, language, number):
    assert number_in(text, language) == number


def test_names_that_sound_alike():
    assert sound_alike("Frédéric", "Frédérique", "fr")
    assert not sound_alike("Léa", "Thomas", "fr")


def test_bold_words_may_be_compounds():
    assert bold_words("to eat **ice cream** on a **roof**") == ["ice cream", "roof"]


@pytest.mark.parametrize(
    "heard",
    ["on reprend la partie", "bon on reprend la patrie", "on repend la partie", "on prend le train", ""],
)
@pytest.mark.parametrize("wanted", ["on reprend la partie", "reprends", "parties", "pause"])
def test_the_quick_search_misses_no_certain_match(wanted, heard):
    match = find(wanted, heard, "fr")
    assert find_certain(wanted, heard, "fr") == (match if match.certain else None)

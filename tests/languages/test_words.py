"""Forms, families and key words."""

import pytest

from assistant.languages.answers import alternatives
from assistant.languages.dictionary import lemmas, look_up, starting_with
from assistant.languages.families import family, same_root
from assistant.languages.inflection import inflections
from assistant.languages.key_words import accepted_forms, key_words
from assistant.languages.language import LANGUAGES
from assistant.languages.sounds import sounds


@pytest.mark.parametrize(
    ("word", "language", "forms"),
    [
        ("boire", "fr", "boit|buvant|bu|boivent"),
        ("lire", "fr", "lit|lisant|lu"),
        ("coudre", "fr", "coud|cousu"),
        ("tirer", "fr", "tire|tirant"),
        ("cheval", "fr", "chevaux"),
        ("chevaux", "fr", "cheval"),
        ("lions", "fr", "lionne"),
        ("faire du surf", "fr", "fait du surf"),
        ("schtroumpfer", "fr", "schtroumpfant"),
        ("eat", "en", "eating|ate|eaten"),
        ("mice", "en", "mouse"),
        ("leaves", "en", "leaf"),
        ("pick up", "en", "picking up"),
        ("teddy bears", "en", "teddy bear"),
        ("snozzcumbers", "en", "snozzcumber"),
    ],
)
def test_a_word_has_a_few_forms_that_all_sound_different(word, language, forms):
    found = inflections(word, language)
    assert found[0] == word
    assert [form for form in found if form in forms.split("|")] == forms.split("|")
    assert len({sounds(form, language) for form in found}) == len(found) <= 7


@pytest.mark.parametrize(
    ("word", "language", "stranger"),
    [
        ("lit", "fr", "lire"),
        ("bois", "fr", "boire"),
        ("avions", "fr", "avoir"),
        ("souris", "fr", "sourire"),
        ("princesses", "fr", "prince"),
        ("saw", "en", "see"),
        ("lay", "en", "lie"),
    ],
)
def test_a_word_does_not_take_the_forms_of_its_homograph(word, language, stranger):
    assert stranger not in inflections(word, language)


@pytest.mark.parametrize(
    ("word", "language"), [("vrai", "fr"), ("faux", "fr"), ("two", "en"), ("paul", "en")]
)
def test_a_common_word_is_known_as_such(word, language):
    assert look_up(word, language).commonness > 45


def test_a_rare_form_has_its_lemma():
    assert lemmas("boirions", "fr") == ("boire",)
    assert lemmas("lit", "fr") == ("lit", "lire")
    assert lemmas("swum", "en") == ("swim",)
    assert lemmas("zzyzx", "en") == ("zzyzx",)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_search_finds_every_line_of_the_dictionary(language):
    entries = list(starting_with("", language))
    for entry in (*entries[::997], entries[-1]):
        assert look_up(entry.word, language) == entry
    assert look_up("\U0001f600", language) is look_up("", language) is None


@pytest.mark.parametrize(
    ("one", "other", "language", "related"),
    [
        ("forgeron", "forgerons", "fr", True),
        ("forgeron", "forger", "fr", True),
        ("danser", "danseuse", "fr", True),
        ("conseil", "conseiller", "fr", True),
        ("boire", "buvait", "fr", True),
        ("oeil", "yeux", "fr", True),
        ("arbre", "arbitre", "fr", False),
        ("mare", "mari", "fr", False),
        ("lit", "lire", "fr", False),
        ("mice", "mouse", "en", True),
        ("hatch", "hatching", "en", True),
        ("cat", "catch", "en", False),
    ],
)
def test_families(one, other, language, related):
    assert same_root(one, other, language) == same_root(other, one, language) == related


def test_a_family_lists_what_a_reader_might_say():
    assert {"conseiller"} <= set(family("conseil", "fr"))
    assert "conseils" not in family("conseil", "fr")
    assert {"stolen", "stealing"} <= set(family("steal", "en"))


@pytest.mark.parametrize(
    ("ending", "language", "keys"),
    [
        ("que jamais", "fr", "jamais"),
        ("ne nuit pas", "fr", "nuit pas"),
        ("ne se ressemblent pas", "fr", "ressemblent pas"),
        ("les sept nains", "fr", "sept nains"),
        ("sans feu", "fr", "sans feu"),
        ("perd sa place", "fr", "perd place"),
        ("dent pour dent", "fr", "dent pour dent"),
        ("le mur du son", "fr", "mur son"),
        ("moi non plus, ni toi", "fr", "moi non plus ni toi"),
        ("les **quarante** voleurs", "fr", "quarante"),
        ("your tongue", "en", "tongue"),
        ("no moss", "en", "no moss"),
        ("join them", "en", "join"),
        ("to you", "en", "you"),
    ],
)
def test_key_words(ending, language, keys):
    assert " ".join(key_words(ending, language)) == keys


def test_the_forms_of_an_ending_are_plain_text_and_start_with_the_written_one():
    forms = accepted_forms("perd **sa place**", ["ne la retrouve pas"], "fr")
    assert forms == ("perd sa place", "ne la retrouve pas", "sa place", "retrouve pas")
    assert "perd la place" in accepted_forms("perd sa place", [], "fr")


def test_i_is_a_number_only_after_a_name():
    assert "Elizabeth the first" in alternatives("Elizabeth I", "en")
    assert alternatives("Here I come", "en") == ("Here I come",)

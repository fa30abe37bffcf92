import pytest

from assistant.hearing.phonemes.spotting import PHONEMES
from assistant.languages.fr.sounds import MISREAD
from assistant.languages.sounds import sounds

FRENCH = set(PHONEMES[: PHONEMES.index("æ")])


@pytest.mark.parametrize(
    ("word", "homophone"),
    [("dos", "d'eau"), ("menthe", "mante"), ("mythe", "mite"), ("coud", "cou"), ("luth", "lutte")],
)
def test_a_french_word_is_not_read_as_english(word, homophone):
    assert sounds(word, "fr") == sounds(homophone, "fr")


@pytest.mark.parametrize(
    ("word", "homophone"),
    [
        *(("fils", "fisse"), ("roues", "roux"), ("porcs", "port"), ("shampooing", "shampoing")),
        *(("vikings", "viquine"), ("footballeurs", "footballeur"), ("pull", "pule")),
    ],
)
def test_an_irregular_french_word_sounds_as_people_say_it(word, homophone):
    assert sounds(word, "fr") == sounds(homophone, "fr")


def test_listed_words_hold_only_sounds_that_can_be_spotted():
    assert set("".join(MISREAD.values())) <= FRENCH


@pytest.mark.parametrize("word", ["t-shirt", "bowling", "jogging", "chamallows", "athlète", "labyrinthe"])
def test_a_borrowed_word_is_said_with_french_sounds(word):
    assert set(sounds(word, "fr")) <= FRENCH

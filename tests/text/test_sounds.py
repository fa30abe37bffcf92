import pytest

from assistant.hearing.phonemes import PHONEMES
from assistant.text.sounds import sounds


@pytest.mark.parametrize(
    ("word", "homophone"),
    [("dos", "d'eau"), ("menthe", "mante"), ("mythe", "mite"), ("coud", "cou"), ("luth", "lutte")],
)
def test_a_french_word_is_not_read_as_english(word, homophone):
    assert sounds(word, "fr") == sounds(homophone, "fr")


@pytest.mark.parametrize("word", ["t-shirt", "bowling", "jogging", "chamallows", "athlète", "labyrinthe"])
def test_a_borrowed_word_is_said_with_french_sounds(word):
    assert set(sounds(word, "fr")) <= set(PHONEMES["fr"])

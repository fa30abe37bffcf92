import pytest

from assistant.rules.evidence import Utterance
from assistant.rules.listening import Listening, Target
from tests.support.evidence import GUESSER, OTHER, READER, Table

SIGN = Target("1", "aux **poissons** de **tirer** la **langue** dans l'**arbre**", ("arbre=sapin",))
WORDS = ("poissons", "tirer", "langue", "arbre")


@pytest.fixture
def table():
    return Table(Listening((SIGN,), holder="Léa", guessers=("Max", "Zoé")))


def guess(words, speaker=GUESSER, start=0.0, scores=(6,) * 4):
    return [
        (word, start + n / 2, start + n / 2 + 0.4, speaker, score)
        for n, (word, score) in enumerate(zip(words, scores, strict=False))
    ]


def test_every_bold_word_is_needed_in_any_order_tense_or_synonym(table):
    assert table.hear(*guess(WORDS[:3])) == []
    assert table.hear(*guess(("sapin", "langue", "tire", "poissons"), start=20)) == ["found"]


def test_a_guess_may_pause_for_breath(table):
    assert table.hear(*guess(WORDS[:2])) == []
    assert table.hear(*guess(WORDS[2:], start=1.8)) == ["found"]


def test_the_words_of_two_people_do_not_add_up(table):
    table.hear(*guess(WORDS[:2]))
    assert table.hear(*guess(WORDS[2:], OTHER, start=1.8)) == []


def test_nor_do_those_of_two_guesses(table):
    table.hear(*guess(WORDS[:2]))
    assert table.hear(*guess(WORDS[2:], start=5)) == []


def test_plain_words_vouch_for_a_doubtful_one_but_not_for_an_unlikely_one(table):
    assert table.hear(*guess(WORDS, scores=(6, 6, 6, -1.9))) == []
    assert table.hear(*guess(WORDS, start=20, scores=(6, 6, 6, -0.2))) == ["found"]


def test_the_finder_is_named_only_if_the_voice_is_known(table):
    table.hear(*guess(WORDS))
    assert table.actions[0].players == ()
    table.referee.meet("Max", Utterance(0, 1, "bonjour", voice=GUESSER))
    table.referee.meet("Zoé", Utterance(0, 1, "bonjour", voice=OTHER))
    table.hear(*guess(WORDS, start=20))
    assert table.actions[0].players == ("Max",)


def test_the_drawer_cannot_find_their_own_sign(table):
    table.referee.meet("Léa", Utterance(0, 1, "bonjour", voice=READER))
    assert table.hear(*guess(WORDS, READER)) == ["suspect"]

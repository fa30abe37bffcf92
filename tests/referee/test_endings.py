from dataclasses import replace

import pytest

from assistant.referee.blame import blame_for
from assistant.referee.voices import same_speaker
from assistant.rules.evidence import Hit, Phrase, Syllable
from assistant.rules.listening import Listening, Target
from tests.support.evidence import GUESSER, OTHER, READER, Table

HANDS = Target("1", "vilain", opening="Jeux de mains, jeux de", forbidden=("vilenie",))
NIGHT = Target("2", "conseil", opening="La nuit porte")
OPENING = (HANDS.opening, 0.0, 1.5, READER)


@pytest.fixture
def table():
    return Table(Listening((HANDS, NIGHT), holder="Léa"))


@pytest.fixture
def opened(table):
    assert table.hear(OPENING) == []
    return table


def test_a_teammates_answer_is_found(opened):
    assert opened.hear(("vilain", 2.5, 3.0, GUESSER)) == ["found"]
    assert (opened.actions[0].target, opened.actions[0].how, opened.actions[0].at) == ("1", "heard", 2.5)


def test_a_word_seen_by_two_windows_is_ruled_on_once(opened):
    assert opened.hear(("vilain", 2.5, 3.0, GUESSER)) == ["found"]
    assert opened.hear(("vilain", 2.55, 3.05, GUESSER), ("bravo", 3.2, 3.6, OTHER)) == []


def test_an_ending_whose_opening_was_not_read_must_be_plain(table):
    assert table.hear(("conseil", 0.0, 0.5, GUESSER, 0.5)) == []
    assert table.hear(("conseil", 1.0, 1.5, GUESSER, 6.0)) == ["found"]


def test_the_reader_who_runs_on_fouls(table):
    assert table.hear(OPENING, ("vilain", 1.5, 2.0, replace(READER, peak=-3))) == ["foul"]
    assert table.actions[-1].value == "ending"


def test_an_ending_that_is_a_word_of_agreement_does_not_excuse_the_reader():
    table = Table(Listening((Target("1", "parfait", opening="Nul n'est"),), holder="Léa"))
    assert table.hear(("Nul n'est", 0, 1.5, READER), ("parfait", 1.5, 2, READER)) == ["foul"]


def test_a_quick_guesser_does_not(table):
    assert table.hear(OPENING, ("vilain", 1.45, 2.0, GUESSER)) == ["found"]


@pytest.mark.parametrize(
    ("last_vowel", "blame"), [(Syllable(1.45, 0, level=0), "foul"), (Syllable(1.2, 0, level=-10), "")]
)
def test_a_like_voice_is_not_blamed_if_the_opening_lingered_and_faded(last_vowel, blame):
    alike = replace(READER, print=(0.65, 0.76, 0.0, 0.0))
    opening = Hit(Phrase((HANDS.opening,)), 9, 0, 1.5, READER, (Syllable(0.1, 1), last_vowel))
    ending = Hit(Phrase(("vilain",)), 9, 1.5, 2, alike, (Syllable(1.6, 1, level=0), Syllable(1.9, 0)))
    assert blame_for(ending, opening, same_speaker(alike, [READER])) == blame


def test_an_answer_heard_again_is_no_wrong_guess_at_the_next_card():
    table = Table(Listening((Target("1", "vilain"),), count_guesses=True))
    assert table.hear(("vilain", 1, 1.5, GUESSER), unfinished=True) == ["found"]
    table.listening = Listening((Target("2", "conseil"),), count_guesses=True)
    assert table.hear(("vilain", 1, 1.6, GUESSER)) == []
    assert table.hear(("fromage", 3, 3.6, GUESSER)) == ["guess"]


def test_an_ending_that_is_not_plain_is_never_more_than_suspected(table):
    assert table.hear(OPENING, ("vilain", 1.5, 2.0, READER, -0.9)) == ["suspect", "found"]


def test_the_readers_voice_after_a_pause_is_a_foul_if_certain_and_else_a_suspect(opened):
    somewhat = replace(READER, print=(0.72, 0.69, 0.0, 0.0))
    assert opened.hear(("vilain", 3.0, 3.5, somewhat)) == ["suspect", "found"]
    opened.hear((NIGHT.opening, 5.0, 6.0, READER))
    assert opened.hear(("conseil", 8.0, 8.5, READER)) == ["foul"]


def test_without_voice_prints_running_on_is_suspected_and_a_guess_counts(table):
    assert table.hear((HANDS.opening, 0, 1.5, None), ("vilain", 1.5, 2, None)) == ["suspect", "found"]
    table.hear((NIGHT.opening, 5, 6, None))
    assert table.hear(("conseil", 7, 7.5, None)) == ["found"]


def test_after_much_talk_an_answer_must_be_plainer(opened):
    for second in range(2, 30):
        opened.hear(("blabla", second, second + 0.9, OTHER))
    assert opened.hear(("vilain", 31, 31.5, GUESSER, 1.0)) == []
    assert opened.hear(("vilain", 40, 40.5, GUESSER, 4.0)) == ["found"]


@pytest.mark.parametrize(("around", "rulings"), [([], ["found"]), ([("blabla", 31.5, 32.5, OTHER)], [])])
def test_after_much_talk_a_short_answer_within_more_talk_must_be_plainer_still(around, rulings):
    table = Table(Listening((Target("1", "pain"),)))
    for second in range(2, 30):
        table.hear(("blabla", second, second + 0.9, OTHER))
    assert table.hear(("pain", 31, 31.5, GUESSER, 3.2), *around) == rulings


@pytest.mark.parametrize(("around", "rulings"), [([], ["found"]), ([("blabla", 3, 4, OTHER)], [])])
def test_a_short_answer_within_talk_waits_for_the_reader_unless_it_is_plain(around, rulings):
    table = Table(Listening((Target("1", "pain", opening="Long comme un jour sans"),), holder="Léa"))
    table.hear(("Long comme un jour sans", 0, 1.5, READER))
    assert table.hear(("pain", 2.5, 3, GUESSER, 0.5), *around) == rulings
    assert table.hear(("oui", 4.5, 5, READER)) + rulings == ["found"]


def test_a_doubtful_guess_counts_straight_after_its_opening(opened):
    assert opened.hear(("vilain", 2.5, 3.0, GUESSER, -0.6)) == ["found"]


def test_a_later_one_waits_for_its_repeat(opened):
    assert opened.hear(("vilain", 3.5, 4.0, GUESSER, -0.6)) == []
    assert opened.hear(("vilain", 5.0, 5.5, GUESSER, -0.6)) == ["found"]


def test_one_doubtful_sentence_heard_twice_is_no_repeat(opened):
    assert opened.hear(("vilain", 3.5, 3.8, GUESSER, -0.6), ("et puis", 3.8, 4.6, GUESSER)) == []
    assert opened.hear(("alors", 3.5, 4.0, GUESSER), ("vilain", 4.1, 4.5, GUESSER, -0.6)) == []


def test_the_readers_yes_settles_a_doubtful_guess_and_nothing_else(opened):
    assert opened.hear(("oui", 2.0, 2.3, READER)) == []
    opened.hear(("vilain", 2.5, 3.0, GUESSER, -1.5))
    assert opened.hear(("oui", 3.2, 3.5, OTHER)) == []
    assert opened.hear(("oui", 3.8, 4.1, READER)) == ["found"]


def test_the_readers_yes_with_the_ending_is_no_foul(opened):
    assert opened.hear(("oui", 3.0, 3.3, READER), ("vilain", 3.3, 3.8, READER)) == ["found"]
    assert opened.actions[0].how == "told"


def test_moving_on_after_some_guess_is_an_assumed_find(opened):
    opened.hear(("euh, machin", 2.0, 2.8, GUESSER))
    assert opened.hear((NIGHT.opening, 3.5, 4.5, READER)) == ["found"]
    assert (opened.actions[0].target, opened.actions[0].how) == ("1", "assumed")


def test_moving_on_with_no_guess_finds_nothing(opened):
    assert opened.hear((NIGHT.opening, 3.5, 4.5, READER)) == []


@pytest.mark.parametrize(("words", "kind"), [("vilenie", "root"), ("V-I-L-A", "spelt")])
def test_only_the_reader_can_foul_with_a_forbidden_word(opened, words, kind):
    assert opened.hear((words, 2.5, 3.5, GUESSER)) == []
    assert opened.hear((words, 4.5, 5.5, READER)) == ["foul"]
    assert opened.actions[0].value == kind


def test_the_ending_is_not_found_inside_a_longer_relative(opened):
    assert (
        opened.hear(("vilain", 2.5, 3.0, GUESSER, 2.0), ("vilenie", 2.5, 3.2, GUESSER), transcript="vilenie")
        == []
    )


def test_letters_said_one_by_one_are_suspected(opened):
    heard = [
        opened.hear((letter, 3 + n, 3.4 + n, READER)) for n, letter in enumerate(("V.", "I.", "Elle.", "Ah."))
    ]
    assert heard[:2] == [[], []]
    assert ["suspect"] in heard


def test_a_word_of_the_same_stem_is_only_suspected(opened):
    opened.hear((NIGHT.opening, 2.0, 3.0, READER))
    assert opened.hear(("va voir ton conseiller", 4.0, 5.5, READER)) == ["suspect"]


@pytest.mark.parametrize(("strictness", "found"), [("lenient", 3), ("normal", 2), ("strict", 1)])
def test_strictness(strictness, found):
    listening = Listening((Target("1", "vilain"),))
    heard = [Table(listening, (), strictness).hear(("vilain", 0, 1, None, score)) for score in (-0.5, 0.5, 2)]
    assert heard.count(["found"]) == found


def test_the_loudspeakers_own_words_never_count(opened):
    opened.referee.said("La réponse était vilain.", 2.0, 4.0)
    assert opened.hear(("vilain", 3.2, 3.8, OTHER)) == []
    opened.referee.said("Dix secondes !", 6.0, 7.5)
    assert opened.hear(("vilain", 6.2, 6.8, GUESSER)) == ["found"]


@pytest.mark.parametrize("guess", ["un Turc", "un bœuf"])
def test_either_side_of_a_slash_is_the_ending(guess):
    strong = Target("1", "un Turc / un bœuf", opening="Fort comme")
    table = Table(Listening((strong,), holder="Léa"))
    table.hear((strong.opening, 0.0, 1.5, READER))
    assert table.hear((guess, 2.5, 3.0, GUESSER)) == ["found"]

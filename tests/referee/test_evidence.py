"""What text scenes cannot show: scores, overlapping windows, and voices that are alike or unknown."""

import math
from dataclasses import replace

import pytest

from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action, Choice
from assistant.rules.evidence import TABLE, Utterance
from assistant.rules.listening import Listening, Target
from tests.support.evidence import GUESSER, OTHER, READER, Table

HANDS = Target("1", "vilain", opening="Jeux de mains, jeux de", forbidden=("vilenie",))
NIGHT = Target("2", "conseil", opening="La nuit porte")
OPENING = (HANDS.opening, 0.0, 1.5, READER)
SIGN = Target("1", "aux **poissons** de **tirer** la **langue** dans l'**arbre**", ("arbre=sapin",))
WORDS = ("poissons", "tirer", "langue", "arbre")


@pytest.fixture
def table():
    return Table(Listening((HANDS, NIGHT), holder="Léa"))


@pytest.fixture
def opened(table):
    assert table.hear(OPENING) == []
    return table


@pytest.fixture
def drawing():
    return Table(Listening((SIGN,), holder="Léa", guessers=("Max", "Zoé")))


@pytest.mark.parametrize(
    ("read_on", "silent", "at", "suspected"),
    [
        ("Léa", {"Léa"}, 3, False),
        ("Léa", set(), 3, True),
        (TABLE, {"Léa"}, 3, True),
        ("Léa", {"Léa"}, 60, True),
    ],
    ids=["her phone is silent", "it cannot tell", "it never heard her", "she may have left it"],
)
def test_the_readers_phone_clears_her_of_a_guess_in_a_voice_like_hers(table, read_on, silent, at, suspected):
    table.hear((HANDS.opening, 0.0, 1.5, READER), microphone=read_on)
    ruled = table.hear(("vilain", at, at + 0.6, READER), silent=frozenset(silent))
    assert bool({"suspect", "foul"} & set(ruled)) == suspected and (suspected or ruled == ["found"])


def test_a_teammate_who_sounds_like_the_reader_is_known_from_an_earlier_answer():
    def alike(likeness):
        return replace(READER, print=(likeness, math.sqrt(1 - likeness**2), 0.0, 0.0))

    def last_ruling(first_guess, speaker):
        table = Table(Listening((HANDS, NIGHT), holder="Léa"))
        table.hear(OPENING)
        assert table.hear(("vilain", 2.5, 3.1, first_guess)) == ["found"]
        table.hear((NIGHT.opening, 4.0, 5.0, READER))
        return table.hear(("conseil", 6.0, 6.6, speaker))

    assert "suspect" in last_ruling(OTHER, alike(0.72))
    assert last_ruling(alike(0.6), alike(0.72)) == ["found"]
    assert last_ruling(alike(0.6), READER) != ["found"]


def guess(speaker=GUESSER, start=0.0, scores=(6,) * 4):
    return [
        (word, start + n / 2, start + n / 2 + 0.4, speaker, score)
        for n, (word, score) in enumerate(zip(WORDS, scores, strict=True))
    ]


def test_a_find_bears_the_time_of_its_words_and_keeps_what_it_was_based_on(opened):
    assert opened.hear(("vilain", 2.5, 3.0, GUESSER)) == ["found"]
    assert (opened.actions[0].target, opened.actions[0].how, opened.actions[0].at) == ("1", "heard", 2.5)
    record = opened.referee.records[-1]
    assert (record.target, record.remark.words, record.remark.score) == ("1", "vilain", 6.0)


def test_a_word_seen_by_two_windows_is_ruled_on_once(opened):
    assert opened.hear(("vilain", 2.5, 3.0, GUESSER)) == ["found"]
    assert opened.hear(("vilain", 2.55, 3.05, GUESSER), ("bravo", 3.2, 3.6, OTHER)) == []


def test_an_answer_heard_again_is_no_wrong_guess_at_the_next_card():
    table = Table(Listening((Target("1", "vilain"),), count_guesses=True))
    assert table.hear(("vilain", 1, 1.5, GUESSER), unfinished=True) == ["found"]
    table.listening = Listening((Target("2", "conseil"),), count_guesses=True)
    assert table.hear(("vilain", 1, 1.6, GUESSER)) == []
    assert table.hear(("fromage", 3, 3.6, GUESSER)) == ["guess"]


@pytest.mark.parametrize(("words", "rulings"), [("euh", []), ("aucune idée", []), ("fromage", ["guess"])])
def test_only_a_guess_uses_up_a_guess(words, rulings):
    table = Table(Listening((HANDS,), holder="Léa", count_guesses=True))
    table.hear(OPENING)
    assert table.hear((words, 3, 3.6, GUESSER)) == rulings


def test_an_ending_that_is_not_plain_is_never_more_than_suspected(table):
    assert table.hear(OPENING, ("vilain", 1.5, 2.0, READER, -0.9)) == ["suspect", "found"]


def test_an_ending_that_is_a_word_of_agreement_does_not_excuse_the_reader():
    table = Table(Listening((Target("1", "parfait", opening="Nul n'est"),), holder="Léa"))
    assert table.hear(("Nul n'est", 0, 1.5, READER), ("parfait", 1.5, 2, READER)) == ["foul"]


def test_a_voice_like_the_readers_is_suspected_and_the_guess_counts(opened):
    somewhat = replace(READER, print=(0.8, 0.6, 0.0, 0.0))
    assert opened.hear(("vilain", 3.0, 3.5, somewhat)) == ["suspect", "found"]


def test_without_voice_prints_running_on_is_at_most_suspected_and_a_guess_counts(table):
    assert "foul" not in table.hear((HANDS.opening, 0, 1.5, None), ("vilain", 1.5, 2, None))
    table.hear((NIGHT.opening, 5, 6, None))
    assert table.hear(("conseil", 7, 7.5, None)) == ["found"]


def test_after_much_talk_an_answer_must_be_plainer(opened):
    for second in range(2, 30):
        opened.hear(("blabla", second, second + 0.9, OTHER))
    assert opened.hear(("vilain", 31, 31.5, GUESSER, 1.0)) == []
    assert opened.hear(("vilain", 40, 40.5, GUESSER, 4.0)) == ["found"]


def test_a_doubtful_guess_counts_straight_after_its_opening(opened):
    assert opened.hear(("vilain", 2.5, 3.0, GUESSER, -0.6)) == ["found"]


def test_a_later_one_waits_for_its_repeat(opened):
    assert opened.hear(("vilain", 3.5, 4.0, GUESSER, -0.6)) == []
    assert opened.hear(("vilain", 5.0, 5.5, GUESSER, -0.6)) == ["found"]
    assert opened.actions[0].why == "repeated"


def test_one_doubtful_word_placed_differently_by_two_windows_is_no_repeat(opened):
    assert opened.hear(("vilain", 3.5, 3.8, GUESSER, -0.6), ("euh", 3.8, 4.6, GUESSER)) == []
    assert opened.hear(("alors", 3.5, 4.0, GUESSER), ("vilain", 4.1, 4.5, GUESSER, -0.6)) == []


def test_a_word_that_the_deck_forbids_is_a_breach_from_the_reader_alone(opened):
    assert opened.hear(("vilenie", 2.5, 3.5, GUESSER)) == []
    assert opened.hear(("vilenie", 4.5, 5.5, READER)) in (["foul"], ["suspect"])
    assert opened.actions[0].value == "root"


def test_the_ending_is_not_found_inside_a_longer_relative(opened):
    opened.hear((NIGHT.opening, 2.0, 3.0, READER))
    assert opened.hear(("conseil", 4.0, 4.6, GUESSER, 2.0), transcript="conseiller") == []


@pytest.mark.parametrize(("strictness", "found"), [("lenient", 3), ("normal", 2), ("strict", 1)])
def test_strictness(strictness, found):
    listening = Listening((Target("1", "vilain"),))
    heard = [Table(listening, (), strictness).hear(("vilain", 0, 1, None, score)) for score in (-0.5, 0.5, 2)]
    assert heard.count(["found"]) == found


def test_with_no_games_rulings_an_answer_counts_wherever_it_is_said():
    table = Table(Listening((Target("1", "pain"),)))
    assert table.hear(("il faut du", 0, 1, None), ("pain", 1, 1.3, None), ("pour ce soir", 1.3, 2, None))


def test_the_loudspeakers_own_words_never_count(opened):
    opened.referee.said("La réponse était vilain.", 2.0, 4.0)
    assert opened.hear(("vilain", 3.2, 3.8, OTHER)) == []
    opened.referee.said("Dix secondes !", 6.0, 7.5)
    assert opened.hear(("vilain", 6.2, 6.8, GUESSER)) == ["found"]


@pytest.mark.parametrize("words", ["un Turc", "un bœuf"])
def test_either_side_of_a_slash_is_the_ending(words):
    strong = Target("1", "un Turc / un bœuf", opening="Fort comme")
    table = Table(Listening((strong,), holder="Léa"))
    table.hear((strong.opening, 0.0, 1.5, READER))
    assert table.hear((words, 2.5, 3.0, GUESSER)) == ["found"]


def test_plain_words_vouch_for_a_doubtful_one_but_not_for_an_unlikely_one(drawing):
    assert drawing.hear(*guess(scores=(6, 6, 6, -1.9))) == []
    assert drawing.hear(*guess(start=20, scores=(6, 6, 6, -0.2))) == ["found"]


def test_the_finder_is_named_only_if_the_voice_is_known(drawing):
    drawing.hear(*guess())
    assert drawing.actions[0].players == ()
    drawing.referee.meet("Max", Utterance(0, 1, "bonjour", voice=GUESSER))
    drawing.referee.meet("Zoé", Utterance(0, 1, "bonjour", voice=OTHER))
    drawing.hear(*guess(start=20))
    assert drawing.actions[0].players == ("Max",)


def test_the_drawer_cannot_find_their_own_sign(drawing):
    drawing.referee.meet("Léa", Utterance(0, 1, "bonjour", voice=READER))
    assert drawing.hear(*guess(READER)) == ["suspect"]


def test_an_ending_stretched_back_over_an_utterance_that_lacked_it_is_no_running_on(table):
    table.hear(OPENING, transcript=HANDS.opening)
    table.hear(OPENING, ("", 1.5, 2.3, None), transcript=HANDS.opening)
    stretched = ("vilain", 1.5, 3.0, replace(OTHER, seconds=0.2))
    table.hear(OPENING, stretched, transcript=f"{HANDS.opening} vilain")
    assert table.referee.records[-1].remark.speaker.evidence == "word"
    assert [action.name for action in table.actions] == ["found"]


@pytest.mark.parametrize(("half_heard", "ruled"), [(True, "found"), (False, "foul")])
def test_a_whole_saying_after_a_reading_that_was_barely_heard_is_a_teammates(table, half_heard, ruled):
    if half_heard:
        table.hear((*OPENING, -1.0), transcript="Je demande de")
    assert table.hear((HANDS.opening, 2.5, 4.0, GUESSER), ("vilain", 4.0, 4.5, GUESSER)) == [ruled]


@pytest.mark.parametrize(("team", "ruled"), [("Aucune idée.", ["pass"]), ("Bonjour.", [])])
def test_a_pass_that_was_badly_heard_counts_once_the_team_has_given_up(team, ruled):
    table = Table(Listening((HANDS,), holder="Léa"), [Spoken(Choice(Action("pass")), ("passe",))])
    table.hear(OPENING)
    table.hear((team, 2.5, 3.3, GUESSER))
    assert table.hear(("on passe", 4.0, 4.6, READER, 0.0), transcript="On casse.") == ruled

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.languages.everyday import everyday
from assistant.languages.language import LANGUAGES, LEXICONS
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action, Choice
from assistant.rules.listening import Listening
from tests.support.evidence import GUESSER, Table

SPOKEN = (
    Spoken(Choice(Action("pass")), ("passe",)),
    Spoken(Choice(Action("stop")), ("stop",)),
    Spoken(Choice(Action("sleep")), ("stop écoute",)),
    Spoken(Choice(Action("card"), takes="number"), ("carte {number}", "numéro {number}")),
    Spoken(Choice(Action("join"), takes="name"), ("ajoute {name}",)),
    Spoken(Choice(Action("agree"), reply=True), ("oui",)),
    *(
        Spoken(Choice(Action("finder", players=(name,)), reply=True, combinable=True), (name,))
        for name in ("Léa", "Frédéric")
    ),
)


@pytest.fixture
def table():
    return Table(Listening(), SPOKEN)


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("Arbitre, passe !", [("pass", "", ())]),
        ("passe", []),
        ("Passe-moi le sel, arbitre", []),
        ("arbitre numéro quarante-deux", [("card", "42", ())]),
        ("Arbitre, carte", []),
        ("Arbitre, c'est la carte 12", [("card", "12", ())]),
        ("Arbitre, j'ai la vingt et un", [("card", "21", ())]),
        ("Arbitre, j'ai douze ans", []),
        ("Arbitre, c'est un", []),
        ("Arbitre, ajoute Camille. Camille. Camille.", [("join", "", ("Camille",))]),
        ("Arbitre, ajoute Zoé s'il te plaît", [("join", "", ("Zoé",))]),
        ("Arbitre, ajoute Anne Laure à la partie", [("join", "", ("Anne Laure",))]),
        ("Oui !", [("agree", "", ())]),
        ("et là il me dit oui mais pas avant demain soir", []),
        ("Frédérique et Lea", [("finder", "", ("Frédéric", "Léa"))]),
    ],
)
def test_what_is_said_and_what_is_taken(table, text, taken):
    actions = table.referee.typed(text, 0, Listening(), SPOKEN)
    assert [(action.name, action.value, action.players) for action in actions] == taken


def test_the_longer_command_wins_when_it_was_plainly_said(table):
    hits = ("Arbitre, stop", 0, 1, GUESSER, 9.0), ("Arbitre, stop écoute", 0, 1.5, GUESSER, 4.0)
    assert table.hear(*hits, transcript="Arbitre, stop, écoute") == ["sleep"]


def test_a_command_seen_by_two_windows_is_obeyed_once(table):
    assert table.hear(("Arbitre, passe", 0, 1, GUESSER)) == ["pass"]
    assert table.hear(("Arbitre, passe", 0, 1.1, GUESSER)) == []
    assert table.hear(("Arbitre, passe", 0, 2.4, GUESSER)) == []


@pytest.mark.parametrize(
    ("language", "agreeing", "refusing", "neither"),
    [
        ("fr", "ouais; bien sûr; non mais oui", "nan; pas d'accord; oui mais non; bien sûr que non", "ok"),
        ("en", "yeah; sure", "nope; of course not; yeah no", "okay; not sure"),
    ],
)
def test_a_question_is_answered_in_everyday_words(language, agreeing, refusing, neither):
    choices = (
        Choice(Action("review", value=one), reply=True, wording=f"review_{one}") for one in ("yes", "no")
    )
    spoken = [Spoken(choice, phrases_for(choice, Catalogue(language))) for choice in choices]
    for texts, values in ((agreeing, ["yes"]), (refusing, ["no"]), (neither, [])):
        for text in texts.split("; "):
            actions = Table(Listening(), language=language).referee.typed(text, 0, Listening(), spoken)
            assert [action.value for action in actions] == values, text


def test_an_order_that_a_breath_has_cut_in_two_is_obeyed_whole_and_once(table):
    start, whole = ("Arbitre, stop", 0, 1, GUESSER), ("Arbitre, stop écoute", 0, 1.8, GUESSER)
    assert table.hear(start) == ["stop"]
    assert table.hear(start, whole, transcript="Arbitre, stop. Et toi ?") == []
    assert table.hear(start, whole, transcript="Arbitre, stop, écoute") == ["sleep"]
    assert table.hear(start, whole, transcript="Arbitre, stop, écoute") == []


def test_while_it_says_its_own_name_it_heeds_only_a_stop_that_it_did_not_say(table):
    table.referee.said("Dites Arbitre, pause.", 0, 3)
    assert table.hear(("Arbitre, passe", 1, 1.8, None)) == []
    assert table.hear(("Arbitre, stop", 2, 2.8, GUESSER)) == ["stop"]
    table.referee.said("Dites Arbitre, stop.", 10, 13)
    assert table.hear(("Arbitre, stop", 11, 12, None)) == []


def test_a_line_cut_short_stops_muting(table):
    table.referee.said("Dites Arbitre, passe.", 0, 10)
    table.referee.said("Pause.", 1, 1.5)
    table.referee.said("Dites Arbitre, passe.", 0, 1)
    assert table.hear(("Arbitre, passe", 4, 5, GUESSER)) == ["pass"]


def test_it_asks_which_player_is_meant_when_two_names_sound_the_same():
    spoken = [
        Spoken(Choice(Action("leave", players=(name,))), (f"{name} s'en va",))
        for name in ("Michel", "Michèle")
    ]
    [action] = Table(Listening()).referee.typed("Arbitre, Michel s'en va", 0, Listening(), spoken)
    assert (action.name, action.players) == ("unclear", ("Michel", "Michèle"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("waiting", ["start", "resume", pytest.param("pause", marks=pytest.mark.slow)])
def test_every_everyday_wording_is_taken_for_its_own_command(language, waiting):
    names = [waiting, *["foul", "undo", "score", "time", "repeat", "help", "rules", "recap", "stop"]]
    names += ["found", "pass"] * (waiting == "pause")
    choices = [Choice(Action(name)) for name in names]
    spoken = [Spoken(choice, phrases_for(choice, Catalogue(language))) for choice in choices]
    for name in names if waiting == "pause" else names[:1]:
        for text in everyday(language).commands[name].texts:
            line = f"{LEXICONS[language].wake_word}, {text} !"
            actions = Table(Listening(), language=language).referee.typed(line, 0, Listening(), spoken)
            assert [action.name for action in actions] == [name], line


def test_the_sound_of_a_command_does_not_outweigh_its_written_denial():
    found = Spoken(Choice(Action("found")), ("got it",))
    hit, table = ("Referee, got it", 0, 2, GUESSER), Table(Listening(), [found], language="en")
    assert table.hear(hit, transcript="Referee, he hasn't got it yet") == []
    assert table.hear(("Referee, got it", 5, 6, GUESSER), transcript="Referee, gothic") == ["found"]


@pytest.mark.parametrize(("score", "taken"), [(0.5, []), (6.0, ["phones_on"])])
def test_a_faint_likeness_does_not_open_the_table_to_phones(score, taken):
    table = Table(Listening(), [Spoken(Choice(Action("phones_on")), ("active les téléphones",))])
    hit = ("Arbitre, active les téléphones", 0, 2, GUESSER, score)
    assert table.hear(hit, transcript="Arbitre, quelqu'un téléphone") == taken

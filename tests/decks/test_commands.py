"""`arbitre deck`, as it is typed."""

import json
import re

import pytest
from pypdf import PdfReader
from typer.testing import CliRunner

from assistant.cli.deck import app
from assistant.decks.editions import edition_on_the_table
from assistant.errors import ArbitreError
from assistant.settings import save_settings
from tests.support.modes import MODES

FACE = "opening,ending\nPile ou,face\nSain et,sauf\nTôt ou,tard\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARBITRE_HOME", str(tmp_path / "home"))


@pytest.fixture
def write(tmp_path):
    return lambda text: (tmp_path / "mine.csv").write_text(text, encoding="utf-8")


def run(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False)


def checked(options=""):
    result = run(f"check mine.csv --json --lang fr {options}")
    return result.exit_code, json.loads(result.stdout)


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def test_every_built_in_deck_passes():
    result = run("check --json")
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert [report["problems"] + report["warnings"] for report in reports] == [[]] * 4
    assert result.exit_code == 0
    assert {(report["lang"], report["game"]): len(report["entries"]) for report in reports} == {
        ("fr", "konito"): 800,
        ("fr", "watzit"): 525,
        ("en", "konito"): 827,
        ("en", "watzit"): 486,
    }


def test_a_small_deck_is_only_warned_about(write):
    write("niveau;début;fin;aussi\nDifficile;Pile ou;face;côté|revers")
    status, report = checked()
    assert status == 0
    assert list(report) == ["game", "entries", "problems", "warnings"]
    assert report["entries"] == [
        {"level": "hard", "opening": "Pile ou", "ending": "face", "also": ["côté", "revers"]}
        | {"forbidden": [], "clue": "", "card": ""}
    ]
    assert "too few cards for the mode teams" in report["warnings"][0]
    assert "row 2: never dealt" in report["warnings"][-1]


@pytest.mark.parametrize(
    ("deck", "problems"),
    [
        (
            "level,opening,ending,card\neasy,Pile ou,face,1\n\neasy,PILE ou…,face,\n"
            "easy,Le chat voit,un chat,\nsoft,Tôt ou,tard,\nhard,Sain et,sauf,1\neasy,La ville,vilain,",
            [
                "row 4.*duplicate of row 2",
                "row 5.*contained in its opening",
                "row 6.*level",
                "row 7.*one level",
            ],
        ),
        (
            "pile,text,also\nA,aux chats,\nA,aux **rats,\nD,au **zoo**,\nB,de **rire**,rir=pouffer\n"
            "B,De **rire**,\nC,,\nC,,",
            [
                "row 2.*no bold",
                "row 3.*unbalanced",
                "row 4.*not a pile",
                "row 5.*not a bold",
                "row 6.*duplicate",
            ],
        ),
    ],
)
def test_every_problem_is_listed_at_once_with_its_row(write, deck, problems):
    write(deck)
    status, report = checked()
    assert status == 1
    for pattern, problem in zip(problems, report["problems"], strict=True):
        assert re.match(pattern, problem)
    assert report["problems"][0] in run("check mine.csv --lang en").stdout


def test_an_unreadable_deck_still_gives_json(write):
    write("a,b\n1,2")
    result = CliRunner().invoke(app, ["check", "mine.csv", "--json"])
    assert result.exit_code == 1
    assert "not a header" in json.loads(result.stdout)["problems"][0]


def test_words_outside_the_vocabulary_of_vosk_are_named(write, tmp_path, monkeypatch):
    (tmp_path / "words.txt").write_text("face 1\ntard 2\n")
    monkeypatch.setattr("assistant.store.models.ensure", lambda name, notify: tmp_path)
    write(FACE)
    [warning] = [each for each in checked("--engine vosk")[1]["warnings"] if "vocabulary" in each]
    assert re.match("row 3: .*sauf", warning)


@pytest.mark.parametrize("game", ["konito", "watzit"])
@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_new_deck_is_sound(game, language):
    run(f"new {game} mine.csv --lang {language}")
    status, report = checked()
    assert (status, report["game"]) == (0, game)


@pytest.mark.slow
def test_the_pdf_bears_the_numbers_that_the_referee_knows():
    run("print --lang en --paper letter -o cards.pdf")
    printed = edition_on_the_table("konito", "en")
    assert list(PdfReader("cards.pdf").pages[0].mediabox) == [0, 0, 612, 792]
    cards = re.split(r"Card (?=\d)", text_of("cards.pdf").replace("’", "'"))[1:]
    colours = {"easy": "green", "medium": "orange", "hard": "red"}
    for face, card in zip(printed.deal.faces, cards, strict=True):
        assert card.startswith(f"{face.number} ")
        assert all(row.ending in card for row in face.expressions)
        assert f"Pawn: {colours[face.pawn]}" in card
        assert (", challenge" in card) == face.challenge
        assert f"Konito (English), edition {printed.number}" in card


@pytest.mark.parametrize("game", ["konito", "watzit"])
def test_nothing_in_large_print_is_under_24_points(game):
    run(f"new {game} mine.csv --lang fr")
    run("print mine.csv --large --backs --lang fr")
    sizes = []
    for page in PdfReader("mine-large.pdf").pages:
        page.extract_text(visitor_text=lambda text, *state: sizes.extend(state[-1:] if text.strip() else ()))
    assert min(sizes) == 24


def test_plain_text_names_the_bold_words_of_each_hand(tmp_path):
    run("print watzit --text --lang fr")
    cards = edition_on_the_table("watzit", "fr").deal.cards
    hand = [card for card in cards if card.number == cards[-1].number]
    text = (tmp_path / "watzit-cards.txt").read_text(encoding="utf-8")
    sign, words = text.partition(f"Main {hand[0].number}\n")[2].splitlines()[1].split("À faire deviner")
    assert "*" not in text
    for card in hand:
        assert card.lines[1].text.replace("**", "") in sign
        assert all(word in words for word in card.lines[1].text.split("**")[1::2])


def test_a_card_shows_text_as_typed_and_missing_letters_are_named(write):
    write(FACE.replace("Pile ou", "<b>Zoé</b> & {x} 猫"))
    assert "猫" in run("print mine.csv --lang fr").stderr
    assert "<b>Zoé</b> & {x}" in text_of("mine-cards.pdf")


@pytest.mark.parametrize(
    ("deck", "options", "cause"),
    [
        (FACE, "-o mine.csv", "cannot be written"),
        (FACE, "--cards 1,9-12", 'No card of this set is "9-12"'),
        (FACE, "--cards mauve", "numbers from 1 to 1"),
        (FACE, "-o absent/cards.pdf", "Cannot write"),
        (FACE.replace("Pile", "très long " * 200), "--large", "too long for a page"),
        ("opening,ending\nPile ou,face", "", "too few rows"),
    ],
)
def test_what_cannot_be_printed_is_explained(write, deck, options, cause):
    write(deck)
    with pytest.raises(ArbitreError, match=cause):
        run(f"print mine.csv {options} --lang en")


def numbers_on(page):
    """Each card's number, with the column that it is in."""
    found = []

    def note(text, matrix, *_):
        found.extend((int(number), int(matrix[4] > 290)) for number in re.findall(r"Card (\d+)", text))

    page.extract_text(visitor_text=note)
    return found


@pytest.mark.slow
def test_a_subset_keeps_its_numbers_and_each_back_lies_behind_its_front():
    run("print --edition 5493 --cards 7,20-21,2 --backs -o some.pdf")
    front, back = map(numbers_on, PdfReader("some.pdf").pages)
    assert front == [(2, 0), (7, 1), (20, 0), (21, 1)]
    assert back == [(number, 1 - column) for number, column in front]


@pytest.mark.parametrize(
    ("options", "colours"), [("--count 6", {"green", "orange", "red"}), ("--cards RED --count 6", {"red"})]
)
def test_a_few_cards_are_of_every_colour_unless_one_is_named(tmp_path, options, colours):
    run("print --edition 5493 -o some.txt --cards 1")
    run(f"print --edition 5493 -o some.txt {options}")
    headings = re.findall(r"^Card \d+\. \w+, (\w+)", (tmp_path / "some.txt").read_text("utf-8"), re.MULTILINE)
    assert (len(headings), set(headings)) == (6, colours)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "en"])
def test_each_modes_crib_is_one_page(language):
    for game, modes in MODES.items():
        for mode in modes:
            run(f"crib {game} --mode {mode} --lang {language}" + " --box" * (mode != "quiz"))
            assert len(PdfReader(f"{game}-crib.pdf").pages) == 1, (game, mode)


def test_the_crib_follows_the_settings_and_gives_the_phrases_of_play(tmp_path):
    save_settings({"rules.konito.turn_seconds": 75})
    run("crib konito --box --text --lang en")
    text = (tmp_path / "konito-crib.txt").read_text("utf-8")
    assert "75 seconds" in text
    assert "“card won” Count the whole card." in text

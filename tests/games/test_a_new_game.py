"""A game is one folder: the product names none, and plays one that it has never heard of."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import assistant
from assistant.announcer.catalogue import Catalogue
from assistant.cli.app import app
from assistant.decks.formats import FORMATS
from assistant.decks.reading import Upload
from assistant.errors import ArbitreError
from assistant.games import NAMES
from assistant.rules.checks import SetupError
from assistant.rules.registry import GAMES, register
from assistant.runtime.preparing import Request, prepare
from assistant.runtime.saved import Journal, SavedGame
from assistant.runtime.unfinished import reopen, unfinished_games
from assistant.settings import Settings, load_settings, user_file
from assistant.settings.rules import GAME_SECTIONS
from assistant.ui.handsfree.plan import Plan, reply
from assistant.ui.handsfree.script import question
from assistant.ui.terminal.controls import Controls
from assistant.ui.terminal.keyboard import keys_in
from assistant.ui.terminal.screen import Screen
from assistant.ui.web import SetupPage
from tests.games.riddles.game import GAME
from tests.support.game_loop import Scene
from tests.ui.web.conftest import chromium, devices, served_table  # noqa: F401 (fixtures)
from tests.ui.web.pages import heading, press

CSV = b"Theme;Word\nAnimal;giraffe\nFruit;banana\nTool;hammer\n"
DECK, PLAYERS = Upload("riddles.csv", CSV), ("Anna", "Boris")
ENGLISH = {"language": "en"}


@pytest.fixture(autouse=True)
def riddles(monkeypatch):
    for registered in (GAMES, FORMATS, GAME_SECTIONS):
        monkeypatch.setitem(registered, GAME.name, None)
    register(GAME)


def test_few_files_outside_the_games_folders_name_one():
    root = Path(assistant.__file__).parent
    naming = {
        path.relative_to(root).as_posix()
        for path in (*root.rglob("*.py"), *root.rglob("*.js"))
        if not any(path.is_relative_to(root / "games" / name) for name in NAMES)
        if re.search("|".join(NAMES), path.read_text(encoding="utf-8"), re.IGNORECASE)
    }
    assert "games/__init__.py" in naming and len(naming) <= 6, naming


def test_its_options_are_settings():
    user_file().write_text("[rules.riddles]\nWords = 4\n", encoding="utf-8")
    with pytest.raises(SetupError, match="needs 4 words, and the deck makes 3"):
        SavedGame(prepare(Request("riddles", players=PLAYERS, decks=(DECK,)), load_settings())).replayed()
    user_file().write_text("[rules.riddles]\nword = 4\n", encoding="utf-8")
    with pytest.raises(ArbitreError, match=r"line 2.*Did you mean `words`"):
        load_settings()


def test_its_deck_is_checked(tmp_path):
    (tmp_path / "mine.csv").write_bytes(CSV + b"Fruit;banana\nColour;\n")
    result = CliRunner().invoke(app, ["deck", "check", str(tmp_path / "mine.csv"), "--lang", "en"])
    assert result.exit_code == 1
    assert "row 5: " in result.stdout and "duplicate of row 3" in result.stdout
    assert "row 6: the word is empty." in result.stdout


def test_it_is_offered_hands_free():
    asked = question(Plan("en", count=2))
    assert asked.text == "What shall we play: Konito, Watzit, riddles, or the quiz?"
    plan = asked.answers[reply("riddles")].plan
    assert (plan.game, plan.mode) == ("riddles", "coop")


def test_it_is_played_by_key_and_by_typed_guess_then_saved_and_resumed(capsys):
    def sit(journal):
        scene = Scene("riddles", settings=ENGLISH, journal=journal)
        scene.game_loop.begin()
        return scene, Controls(scene.game_loop, may_replay=False)

    def strike(controls, text):
        for key in keys_in(text):
            controls.press(key)
        return controls.frame()

    request = Request("riddles", players=PLAYERS, decks=(DECK,), in_order=True)
    setup = prepare(request, Settings().overridden(ENGLISH))
    with closing(Journal(SavedGame(setup))) as journal:
        scene, controls = sit(journal)
        screen = Screen(Catalogue("en"))
        with screen.live:
            screen._console.print(screen._compose(strike(controls, "\nv")))
        assert re.search(r"Anna's word.*Animal: +giraffe", capsys.readouterr().out, re.DOTALL)
        strike(controls, " ")
        assert "No, not “apple”." in strike(controls, "\tapple\n").note
        strike(controls, "banana\n")
        assert [told.fields["answer"] for told in scene.told("found")] == ["giraffe", "banana"]

    assert [game.title(Catalogue("en")) for game in unfinished_games()] == [
        "Riddles (together), with Anna and Boris"
    ]
    with closing(reopen()) as journal:
        assert journal.saved.setup == setup
        scene, controls = sit(journal)
        assert scene.view.clock.paused and scene.view.sides[0].score == 2
        strike(controls, "\n\thammer\n")
        assert scene.game.over
        assert "No more riddles." in [caption.text for caption in scene.captions]


def test_it_is_set_up_and_played_on_the_page(served_table, devices):  # noqa: F811
    setup_page = SetupPage(served_table.settings)
    with served_table.table.setting_up(setup_page):
        page = devices.open(served_table.table.url)
        page.get_by_role("radio", name="Riddles").check()
        page.get_by_label("Add players").fill("Anna, Boris")
        page.keyboard.press("Enter")
        page.get_by_label("Add your own deck").set_input_files(
            {"name": "r.csv", "mimeType": "", "buffer": CSV}
        )
        expect(page.get_by_text("3 rows", exact=True)).to_be_visible()
        page.get_by_role("heading", name="Options").click()
        page.get_by_label("Words to find").fill("2")
        press(page, "Let's play!")
        first, second, _ = served_table.take(setup_page).game.setup.deal.rows

    press(page, "Start")
    press(page, "Anna's word")
    press(page, "I am Anna: show me")
    expect(page.locator(".secrets")).to_have_text(f"{first.theme}: {first.word}")
    press(page, "Found")
    page.get_by_label("Type a guess").fill(second.word)
    page.keyboard.press("Enter")
    expect(heading(page)).to_contain_text("Victory for Anna and Boris")
    expect(page.locator(".recap .line").last).to_have_text(f"{second.theme}: {second.word}")

"""On the set-up page: the unfinished games, and which printed set is on the table."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from assistant.ui.web import SetupPage
from tests.support.printed_sets import print_two_sets
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import audit, button, press

pytestmark = pytest.mark.slow


def test_saved_games_are_listed_discarded_and_resumed(served_table, devices, arbitre_home):
    games = arbitre_home / "games"
    games.mkdir()
    for number in (2, 3, 4):
        shutil.copy(Path(__file__).parents[2] / "runtime/saved-format-1.jsonl", games / f"{number}.jsonl")
    (games / "1.jsonl").write_text("?")
    with served_table.table.setting_up(setup_page := SetupPage(served_table.settings)):
        page = devices.open(served_table.table.url)
        page.get_by_text("3 others").click()
        rows = page.locator(".saved li")
        for words in ("Konito", "Panda, Koala", "Owls, 1", "Saved on"):
            expect(rows.first).to_contain_text(words)
        expect(rows.last).to_contain_text("1.jsonl is damaged")
        # The names on the form are not the saved game's, and a longer label stays whole.
        page.get_by_label("Add players").fill("Sam")
        page.keyboard.press("Enter")
        expect(rows.first).not_to_contain_text("Sam")
        page.get_by_role("radio", name="Français").check()
        expect(button(rows.first, "Reprendre")).to_be_visible()
        audit(page)
        page.get_by_role("radio", name="English").check()
        button(rows.first, "Discard").click()
        audit(page)
        assert (games / "4.jsonl").exists()
        press(page, "Discard for good")
        expect(rows).to_have_count(3)
        button(rows.nth(1), "Resume").click()
        journal = wait_until(lambda: setup_page.answer)
    journal.close()
    assert journal.slot.number == 2
    assert sorted(path.stem for path in games.glob("*.jsonl")) == ["1", "2", "3"]


def test_it_asks_which_printed_set_is_on_the_table(served_table, devices, tmp_path):
    _, family = print_two_sets(tmp_path, "en")
    with served_table.table.setting_up(setup_page := SetupPage(served_table.settings)):
        page = devices.open(served_table.table.url)
        page.get_by_label("Add players").fill("Léa, Max")
        page.get_by_role("radio", name="Printed cards").check()
        press(page, "Let's play!")
        expect(page.locator(".start")).to_contain_text("Which edition")
        audit(page)
        page.get_by_role("button", name=str(family.number)).click()
        assert wait_until(lambda: setup_page.answer).game.setup.deal.faces == family.deal.faces

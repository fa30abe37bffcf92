"""Cards added and mended on the page, and a boxed sign typed on a phone, in a browser."""

import pytest
from playwright.sync_api import expect

from assistant.decks.own import own_folder
from assistant.decks.reading import read_cells
from assistant.ui.web import SetupPage
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import audit, button, press
from tests.ui.web.test_setting_up import add, choose, upload

pytestmark = pytest.mark.slow


@pytest.fixture
def setup_page(served_table):
    setup_page = SetupPage(served_table.settings)
    with served_table.table.setting_up(setup_page):
        yield setup_page


def fill(page, **cells):
    for heading, text in cells.items():
        page.get_by_label(heading, exact=True).fill(text)


def test_a_card_of_the_box_is_typed_mended_and_played(served_table, setup_page, devices):
    page = devices.open(served_table.table.url)
    add(page, "Léa, Max, Zoé, Hugo")
    choose(page, "From the box")
    press(page, "Type in cards")
    page.get_by_label("Name to save").fill("../Our box")
    page.get_by_label("Pawn").select_option("red")
    fill(page, Card="42")
    for count, (opening, ending) in enumerate([("Granny bakes", "=scones"), ("Uncle snores", "")], 1):
        fill(page, Opening=opening, Ending=ending)
        press(page, "Add the row")
        expect(page.locator(".decks > li")).to_have_count(count)
    expect(page.locator(".remarks")).to_contain_text("row 3")
    press(page, "Edit row 3")
    fill(page, Ending="<b>loudly")
    press(page, "Save the row")
    expect(page.locator(".decks")).to_contain_text("<b>loudly")
    press(page, "Delete row 2")
    expect(page.locator(".decks > li")).to_have_count(1)
    press(page, "Put the deleted row back")
    expect(page.locator(".decks > li")).to_have_count(2)
    audit(page)
    assert ",=" not in (own_folder() / "Our-box.csv").read_text("utf-8")

    press(page, "Done")
    press(page, "Remove Our-box.csv")
    press(page, "Add Our-box.csv")
    expect(page.locator(".decks")).to_contain_text("2 rows")
    press(page, "Let's play!")
    [face] = served_table.take(setup_page).game.setup.deal.faces
    assert (face.number, face.pawn, [row.ending for row in face.expressions]) == (
        42,
        "hard",
        ["=scones", "<b>loudly"],
    )


def test_an_upload_is_mixed_into_the_built_in_deck(served_table, setup_page, devices):
    page = devices.open(served_table.table.url)
    add(page, "Léa, Max")
    upload(page, {"family.csv": b"opening,ending\nGranny bakes,scones\n"})
    page.get_by_label("Mix them into the built-in deck").check()
    press(page, "Let's play!")
    first, *others = served_table.take(setup_page).game.setup.deal.faces
    assert "scones" in [row.ending for row in first.expressions]
    assert len(others) > 100


def test_an_upload_is_mended_in_a_copy_that_loses_nothing(served_table, setup_page, devices):
    page, copy = devices.open(served_table.table.url), own_folder() / "family.csv"
    upload(page, {"family.csv": b"opening,ending,note\nGranny bakes,scones,hers\nUncle snores,,his\n"})
    press(page, "Edit family.csv")
    press(page, "Edit row 3")
    fill(page, Ending="loudly")
    press(page, "Save the row")
    expect(page.locator(".decks")).to_contain_text("loudly")
    assert [(row["level"], row["note"]) for row in read_cells(copy, "konito")] == [
        ("easy", "hers"),
        ("easy", "his"),
    ]

    copy.write_text("opening,ending\nWritten,elsewhere\n")
    press(page, "Delete row 2")
    expect(page.locator(".problem")).to_contain_text("changed elsewhere")
    assert "Written" in copy.read_text()


def test_a_boxed_sign_is_typed_on_its_own_phone_alone(served_table, devices):
    served_table.play("watzit", box=True)
    table, invitation = devices.open(served_table.table.url), served_table.table.phones_on()
    mine, other = devices.phone(invitation, "Léa"), devices.phone(invitation, "Max")
    mine.get_by_label("Your sign").fill(
        "for ghosts / to iron a shirt / in a lift, while the rest of them all *snore*"
    )
    mine.keyboard.press("Enter")
    wait_until(lambda: served_table.lines("Léa"))
    expect(mine.locator(".prohibition")).to_contain_text("snore")
    expect(button(table, "Start")).to_be_visible()
    expect(table.get_by_label("Your sign")).to_have_count(0)
    assert "snore" not in table.content() + other.content()

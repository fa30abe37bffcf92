"""The set-up page, in a browser."""

import io
import sys

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from assistant.audio.samples import RATE
from assistant.ui.web import SetupPage
from tests.support.printed_sets import print_built_in
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import PHONE, audit, button, heading, key_press, press, sit
from tests.ui.web.served_table import DECKS


@pytest.fixture
def setup_page(served_table):
    setup_page = SetupPage(served_table.settings)
    with served_table.table.setting_up(setup_page):
        yield setup_page


def choose(page, name):
    page.get_by_role("radio", name=name).check()


def add(page, names):
    page.get_by_label("Add players").fill(names)
    page.keyboard.press("Enter")


def upload(page, files, label="Add your own deck"):
    given = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.get_by_label(label).set_input_files(given)


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def test_names_and_one_button_start_a_game_by_keyboard(served_table, setup_page, devices):
    page = devices.open(served_table.table.url)
    expect(page.get_by_text("No microphone: you can play")).to_be_visible()
    audit(page)
    key_press(page, "Let's play!")
    expect(page.locator("#announcer")).to_contain_text("4 more players needed.")
    page.keyboard.type("Léa, Max,, <b>Zoé</b>\n")
    expect(page.locator(".players strong")).to_have_text(["Léa", "Max", "<b>Zoé</b>"])
    key_press(page, "Let's play!")
    expect(heading(page)).to_contain_text("warming up")
    served_table.table.report("Fetching the model: 40%")
    expect(page.get_by_text("Fetching the model: 40%")).to_be_visible()
    audit(page)
    setup = served_table.take(setup_page).game.setup
    assert (setup.game, setup.mode, setup.players) == ("konito", "coop", ("Léa", "Max", "<b>Zoé</b>"))
    expect(button(page, "Start")).to_be_visible()


def test_teams_decks_options_and_each_players_needs_reach_the_game(served_table, setup_page, devices):
    page = devices.open(served_table.table.url)
    add(page, "Léa, Max, Zoé, Hugo, Sam")
    page.get_by_label("Léa's team").select_option("The Foxes")
    page.get_by_label("Zoé's team").select_option("The Foxes")
    expect(page.locator(".start")).to_contain_text("as equal as can be")
    page.get_by_label("Max's team").select_option("The Owls")
    press(page, "Adapt the game for Zoé")
    page.get_by_label("Extra time").select_option("30 seconds")
    page.get_by_label("Text size").select_option("200%")
    page.get_by_label("Speech rate").select_option("150%")
    page.get_by_text("Options").click()
    page.get_by_label("Seconds in a turn").fill("90")
    page.get_by_label("First reader").select_option("Zoé")
    page.get_by_label("The referee says").select_option("Little")
    page.get_by_label("Spoken clues only").check()
    rows = [line.split(",") for line in DECKS["konito"].data.decode().split("\n")[1:]]
    upload(
        page,
        {
            "<b>one</b>.csv": "\n".join(map(";".join, [("Début", "Fin"), *rows[:30]])).encode("cp1252"),
            "two.tsv": "\n".join(map("\t".join, [("opening", "ending"), *rows[30:60]])).encode("utf-16"),
            "three.xlsx": workbook([("opening", "ending"), *rows[60:90]]),
            "faulty.csv": b"level,opening,ending\nsuper,Better late than,never\n",
            "signs.csv": DECKS["watzit"].data,
            "photo.csv": b"\x89PNG\r\n\x1a\n\x00\x00",
        },
    )
    expected = [
        "<b>one</b>.csv 30 rows",
        "30 rows",
        "30 rows",
        'row 2: "super"',
        "Watzit deck",
        "cannot be played",
    ]
    expect(page.locator(".decks > li")).to_contain_text(expected)
    press(page, "Turn phones on")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    audit(page)
    phone = devices.open(served_table.table.invitation.url, PHONE)
    sit(phone, "Zoé")
    expect(heading(phone)).to_contain_text("Waiting for the game")
    audit(phone)

    choose(page, "Français")
    expect(heading(phone)).to_contain_text("La partie se prépare")
    press(page, "On joue !")
    setup = served_table.take(setup_page).game.setup
    assert (setup.language, setup.teams) == ("fr", (("Max", "Sam"), ("Léa", "Zoé", "Hugo")))
    assert (setup.options.verbosity, setup.options.spoken_clues_only) == ("brief", True)
    dealt = {row.ending for face in setup.deal.faces for row in face.expressions}
    assert all(dealt & {ending for _, ending in rows[start : start + 30]} for start in (0, 30, 60))
    assert dealt <= {ending for _, ending in rows[:90]}
    expect(phone.locator("html")).to_have_attribute("lang", "fr")
    expect(phone.locator("html")).to_have_css("font-size", "32px")
    press(phone, "C'est parti")
    assert wait_until(lambda: served_table.view.clock).total == 120


@pytest.mark.parametrize("cards", ["From the box", "Printed cards"])
def test_watzit_with_cards_of_paper(served_table, setup_page, devices, cards):
    print_built_in("watzit", "en")
    page = devices.open(served_table.table.url)
    choose(page, "Watzit")
    add(page, "Léa, Max, Zoé, Hugo, Sam, Inès, Yann, Paul, Nour")
    choose(page, cards)
    press(page, "Adapt the game for Sam")
    page.get_by_label("Child").check()
    page.get_by_text("Options").click()
    page.get_by_label("A bonus for the first to finish").uncheck()
    press(page, "Let's play!")
    setup = served_table.take(setup_page).game.setup
    assert (setup.mode, list(map(len, setup.teams))) == ("duos", [2, 2, 2, 3])
    assert (setup.box, setup.options.printed) == (cards == "From the box", cards == "Printed cards")
    assert (setup.options.watzit.children, setup.options.watzit.finisher_points) == (("Sam",), 0)
    if setup.options.printed:
        page.get_by_label("Number of Léa's cards").fill("7")
        audit(page)
        page.keyboard.press("Enter")
        expect(page.locator(".captions")).to_contain_text("7")
        expect(page.get_by_label("Number of Léa's cards")).to_have_count(0)


def test_a_game_that_cannot_be_played_is_explained_and_nothing_typed_is_lost(
    served_table, setup_page, devices
):
    page = devices.open(served_table.table.url)
    add(page, "Sean, Shawn")
    press(page, "Let's play!")
    expect(page.locator(".start .problem")).to_contain_text("Sean and Shawn")
    press(page, "Remove Shawn")
    add(page, "Max")
    upload(page, {"tiny.csv": b"opening,ending\nQui dort,dine\nLa nuit porte,conseil\nTel pere,tel fils"})
    expect(page.locator(".decks")).to_contain_text("3 rows")
    press(page, "Let's play!")
    expect(page.locator(".start .problem")).to_contain_text("too small")
    audit(page)
    press(page, "Remove tiny.csv")
    press(page, "Let's play!")
    assert served_table.take(setup_page).game.players == ("Sean", "Max")


@pytest.mark.skipif(sys.platform != "linux", reason="the virtual devices need Linux")
def test_the_microphone_check_follows_the_level_and_lets_go_with_the_page(
    virtual_audio, served_table, setup_page, devices
):
    virtual_audio.add_room_noise()
    page = devices.open(served_table.table.url)
    expect(page.get_by_text("Say something")).to_be_visible()
    meter = page.get_by_role("meter")
    virtual_audio.speak(0.5 * np.sin(np.arange(60 * RATE) / 8), wait=False)
    expect(page.get_by_text("I hear you well")).to_be_visible()
    expect(meter).to_have_attribute("aria-valuenow", "90")
    expect(page.get_by_label("Earpiece")).to_contain_text("spk")
    audit(page)
    page.close()
    wait_until(lambda: not virtual_audio.pactl("list", "short", "source-outputs"))

"""Phones and one laptop, used as players would, at a person's pace."""

from contextlib import closing

from playwright.sync_api import expect

from assistant.rules.game import Game
from assistant.ui.web import SetupPage
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import PHONE, audit, button, heading, press, sit
from tests.ui.web.served_table import DECKS, ServedTable, card_words
from tests.ui.web.test_accessibility import set_comfort
from tests.ui.web.test_setting_up import add, upload


def with_a_motor(page):
    page.add_init_script("window.shaken = []; navigator.vibrate = (pattern) => shaken.push(pattern);")


def log(served_table):
    return [action.name for action in served_table.game.log if action.name != "tick"]


def test_a_phone_from_its_name_to_a_restart(served_table, devices):
    setup_page = SetupPage(served_table.settings)
    with served_table.table.setting_up(setup_page):
        table = devices.open(served_table.table.url)
        add(table, "Max, Zoé, Hugo")
        phone = devices.open(served_table.table.phones_on().url, PHONE, before=with_a_motor)
        phone.get_by_label("Not on the list?").fill("Léa")
        press(phone, "Continue")
        phone.get_by_role("radio", name="Moon").check()
        audit(phone)
        press(phone, "Yes, that's me")
        press(phone, "I'm ready")
        row = table.locator(".players > li").last
        expect(row).to_contain_text("Léa connected ready")
        expect(row.locator(".emblem-lines")).to_be_visible()
        table.get_by_text("Options").click()
        table.get_by_label("First reader").select_option("Léa")
        press(table, "Let's play!")
        setup = served_table.take(setup_page).game.setup

    # The card comes face down, and turns back when the phone is left alone, but not while it is read.
    expect(button(phone, "Show my card")).to_be_visible()
    assert served_table.lines("Léa")[0].answer not in phone.content()
    assert len(phone.evaluate("shaken")) == 1
    press(phone, "Show my card")
    start = button(phone, "Start").bounding_box()
    phone.evaluate("(now) => { Date.now = () => now; }", phone.evaluate("Date.now()") + 11_000)
    expect(phone.locator(".face")).to_have_count(0)
    assert abs(button(phone, "Start").bounding_box()["y"] - start["y"]) < 1
    press(phone, "Start")
    expect(phone.locator(".face .current")).to_be_visible()

    # A wrong name shows nothing before it is confirmed. An opponent's buzz reaches the reader.
    rival = devices.open(served_table.table.invitation.url, PHONE)
    press(rival, "Hugo")
    press(rival, "No, go back")
    sit(rival, "Max")
    expect(rival.locator("main button:visible")).to_have_text(["Foul", "Lend my microphone"])
    press(rival, "Foul")
    expect(phone.locator(".toast")).to_have_text("Max buzzed!")
    expect(phone.locator(".face .current")).to_contain_text(served_table.lines("Léa")[0].answer)
    assert len(phone.evaluate("shaken")) == 2

    press(rival, "All commands")
    press(rival, "Give my seat back")
    rival.get_by_label("Not on the list?").fill("Sam")
    rival.keyboard.press("Enter")
    press(rival, "Yes, that's me")
    expect(heading(rival)).to_have_text("Asking the host…")
    expect(table.locator(".request")).to_contain_text("Sam asks to join.")
    audit(table)
    press(table, "Agree")
    served_table.ring()
    expect(rival.locator("main.seat")).to_be_visible()

    # The phone's own text size holds until the settings say otherwise.
    set_comfort(phone, "Text size", "150%")
    served_table.close()
    expect(phone.locator(".toast")).to_contain_text("The referee has left")
    for sizes, pixels in (({}, "24px"), ({"Léa": 200}, "32px")):
        with closing(
            ServedTable(**{"table.port": served_table.table.port, "table.text_size": sizes})
        ) as again:
            again.run(Game(setup), again.settings)
            expect(button(phone, "Start")).to_be_visible()
            expect(phone.locator(".toast")).to_have_count(0)
            expect(phone.locator("html")).to_have_css("font-size", pixels)


def test_one_laptop_with_no_microphone(served_table, devices, human_pace):
    served_table.play()
    page = devices.open(served_table.table.url)
    expect(page.locator(".latest")).to_contain_text("press “Start”")
    expect(page.locator(".captions")).not_to_contain_text("Referee,")
    press(page, "Start")
    press(page, "I am Léa: show me")
    expect(page.locator(".face")).to_be_visible()
    assert served_table.view.clock is None
    press(page, "Start")
    press(page, "Pass")
    expect(page.locator(".toast")).to_have_text("Try the first expression!")
    button(page, "Found").click(click_count=3)
    wait_until(lambda: served_table.scores == [1, 0])

    # The bell brings the recap under a finger that was on its way to "Found".
    press(page, "Hide the card")
    served_table.ring()
    button(page, "Take away card 1").click(force=True)
    expect(page.locator(".toast")).to_contain_text("Too late")
    assert log(served_table) == ["start", "pass", "found", "found", "found"]

    # Letters of a word are no shortcuts, in the field, out of it, or past the bell. One alone is.
    served_table.play(mode="quiz", players=("Léa",))
    press(page, "Start")
    field = page.get_by_label("Type a guess")
    expect(button(page, "Undo")).to_be_enabled()
    expect(field).to_be_visible()
    page.keyboard.type("zeb")
    served_table.ring()
    expect(button(page, "Start")).to_be_enabled()
    page.keyboard.type("u puzzle")
    expect(field).to_have_value("zebu puzzle")
    assert "undo" not in log(served_table)
    press(page, "Start")
    expect(button(page, "Found")).to_be_enabled()
    page.keyboard.press("f")
    wait_until(lambda: page.evaluate("1") and "found" in log(served_table))


def test_the_set_up_outlasts_a_reload_and_the_settings_outrank_the_browser(served_table, devices):
    setup_page = SetupPage(served_table.settings)
    with served_table.table.setting_up(setup_page):
        page = devices.open(served_table.table.url)
        add(page, "Léa, Max")
        press(page, "Adapt the game for Max")
        page.get_by_label("Text size").select_option("200%")
        press(page, "Remove Max")
        page.get_by_role("radio", name="Français").check()
        files = {"photo.csv": b"\x89PNG\r\n\x1a\n\x00\x00"}
        upload(page, files, "Ajouter votre paquet")
        page.get_by_label("Ajouter des joueurs").fill("Max")
        page.keyboard.press("Enter")
        expect(page.locator(".start")).to_contain_text("photo.csv ne peut pas être joué")
        press(page, "Retirer photo.csv")
        upload(page, {"mine.csv": DECKS["konito"].data + b"\nPas de fin,"}, "Ajouter votre paquet")
        expect(page.locator(".remarks li").first).to_contain_text("ligne 122")
        page.reload()
        expect(page.locator(".remarks li").first).to_be_visible()
        press(page, "On joue !")
        new_game = served_table.take(setup_page)
    assert new_game.preferences == {"language": "fr", "table.text_size": {"Max": 200}}
    assert card_words(served_table.lines(served_table.view.player))

    served_table.close()
    changes = {"table.port": served_table.table.port, "table.text_size": {"max": 300}}
    with closing(ServedTable(**changes)) as again, again.table.setting_up(SetupPage(again.settings)):
        page.reload()
        press(page, "Adapt the game for Max")
        expect(page.get_by_label("Text size")).to_have_value("300")
        expect(page.locator(".decks")).to_have_count(0)

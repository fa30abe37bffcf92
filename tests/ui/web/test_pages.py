"""Coming back, pressing too late, passing the screen round, and the buttons of every mode."""

import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import assistant.ui.web
from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for
from tests.support.modes import MODES
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import PHONE, audit, button, heading, press, sit
from tests.ui.web.served_table import PLAYERS, card_words


class Wifi:
    """Stands between a page and the server. While it is `down`, messages vanish and nobody is told."""

    def __init__(self):
        self.down = False

    def connect(self, page):
        page.route_web_socket("**/live/*", self._carry)

    def _carry(self, near):
        if self.down:
            near.close()
            return
        far = near.connect_to_server()
        near.on_message(lambda message: self.down or far.send(message))
        far.on_message(lambda message: self.down or near.send(message))


def test_a_phone_comes_back_to_its_seat(served_table, devices):
    served_table.play()
    wifi, invitation = Wifi(), served_table.table.phones_on()
    page = devices.phone(invitation, "Léa", before=wifi.connect)
    assert "#" not in page.url
    page.reload()
    press(page, "Start")
    expect(button(page, "Pass")).to_be_visible()

    wifi.down = True
    press(page, "Found")
    served_table.do("foul")
    expect(page.locator(".toast")).to_contain_text("connection is lost")
    audit(page)
    wifi.down = False
    expect(page.locator(".face .current")).to_contain_text(served_table.lines("Léa")[0].answer)
    expect(page.locator(".toast")).to_have_count(0)
    assert [action.name for action in served_table.game.log] == ["start", "foul"]

    # The tab is closed and the code scanned again, and then comes another game.
    page.goto("about:blank")
    page.goto(invitation.url)
    expect(page.locator(".face")).to_be_visible()
    served_table.play("watzit")
    expect(page.locator(".sign")).to_be_visible()
    served_table.close()
    expect(page.locator(".toast")).to_contain_text("The referee has left")


def test_a_wrong_code_a_taken_seat_and_a_spectator(served_table, devices):
    served_table.play()
    owner = served_table.phone("Léa")
    page = devices.open(served_table.table.invitation.url + "1", PHONE)
    expect(page.locator(".problem")).to_contain_text("not this game's code")
    audit(page)
    page.get_by_label("The game's code").fill(served_table.table.invitation.code)
    press(page, "Join")
    expect(button(page, "Léa taken")).to_be_disabled()
    press(page, "Just watch")
    owner.press(owner.button("start"))
    expect(page.get_by_role("timer")).to_be_visible()
    expect(page.locator("main button")).to_have_count(0)
    assert devices.words_sent_to(page) == set()
    press(page, "All commands")
    press(page, "Give my seat back")
    sit(page, "Max")
    for dialog in ("All commands", "Display and sound"):
        press(page, dialog)
        audit(page)
        press(page, "Close")
        expect(button(page, dialog)).to_be_focused()


def test_a_finger_that_came_down_on_one_card_does_not_land_on_the_next(served_table, devices):
    served_table.play()
    page = devices.phone(served_table.table.phones_on(), "Léa")
    served_table.do("start")
    button(page, "Found").hover()
    page.mouse.down()
    served_table.do("foul")
    expect(page.locator(".face .current")).to_contain_text(served_table.lines("Léa")[0].answer)
    page.mouse.up()
    expect(page.locator(".toast")).to_contain_text("Too late")

    for clicks, found in ((1, 1), (2, 2)):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(page.locator(".face .found")).to_have_count(found)
    press(page, "Pause")
    expect(page.get_by_role("timer")).to_contain_text("Paused")
    assert [action.name for action in served_table.game.log] == ["start", "foul", "found", "found", "pause"]


def test_one_laptop_is_passed_round(served_table, devices):
    served_table.play("watzit", players=PLAYERS[:3])
    page, sent = devices.open(served_table.table.url), set()
    press(page, "Pass and peek")
    for player, following in zip(PLAYERS[:3], (*PLAYERS[1:3], None), strict=True):
        expect(heading(page)).to_have_text(f"Turn the screen to {player}")
        assert not card_words(page.content()) and devices.words_sent_to(page) == sent
        press(page, f"I am {player}: show me")
        expect(page.locator(".sign")).to_be_visible()
        assert card_words(page.content()) == served_table.words(player)
        sent |= served_table.words(player)
        press(page, f"Hide, and pass to {following}" if following else "Hide the card")
    press(page, "See a card again")
    press(page, "I am Léa: show me")
    expect(page.locator(".sign")).to_be_visible()
    served_table.do("start")
    expect(button(page, "Max has finished")).to_be_visible()
    assert not card_words(page.content())


def test_a_suspected_foul_is_replayed_on_request(served_table, devices, monkeypatch):
    game_loop, replays = served_table.play(), []
    monkeypatch.setattr(game_loop.audio_io.speaker, "replay", replays.append)
    page = devices.open(served_table.table.url)
    served_table.do("start")
    game_loop._driver.narrator.keep_clip(0.25, 0.25, 0.5)
    served_table.do("suspect", value="ending", since=0.25)
    served_table.ring()
    press(page, "Hear it again")
    wait_until(lambda: len(replays) == 2)
    press(page, "Yes, it's a foul")
    expect(page.locator(".recap .verdict .badge")).to_have_text("Foul")
    for dialog in ("All commands", "Phones"):
        press(page, dialog)
        audit(page)
        page.keyboard.press("Escape")


def test_the_quiz_takes_typed_guesses(served_table, devices):
    served_table.play(mode="quiz", players=("Léa",))
    page = devices.open(served_table.table.url)
    press(page, "Start")
    page.get_by_label("Type a guess").fill("<b>no</b> idea")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_contain_text("<b>no</b> idea")
    audit(page)
    asked = served_table.game.listening().targets[0].answer
    assert asked not in devices.words_sent_to(page)
    page.get_by_label("Type a guess").fill(asked)
    page.keyboard.press("Enter")
    expect(page.locator(".captions")).to_contain_text(f"Found: {asked}")


def test_every_choice_of_every_mode_has_its_button(served_table, devices):
    """Each game is played at random. In each new situation, the page must hold a button for each choice."""
    page, lot, catalogue = devices.open(served_table.table.url), random.Random(0), Catalogue("en")
    names = (*PLAYERS, "Sam", "Nour", "Yann", "Paul")
    labels = """async () => {
        const { redraw } = await import("/static/store.js");
        await redraw({ dialog: "commands" });
        const labels = document.querySelectorAll("button > span, .field > span");
        return [...labels].map((label) => label.firstChild.data);
    }"""
    for game, mode in ((game, mode) for game, modes in MODES.items() for mode in modes):
        game_loop, seen = served_table.play(game, mode, names[: MODES[game][mode][0]], turns=3), set()
        while not served_table.game.over:
            snapshot = game_loop.snapshot()
            wanted = {
                label_for(choice, catalogue) for choice in (*snapshot.choices, *snapshot.system_choices)
            }
            if snapshot.view.phase not in seen:
                seen.add(snapshot.view.phase)
                wait_until(lambda wanted=wanted: wanted <= set(page.evaluate(labels)))
            plays = [one.action for one in snapshot.choices if one.reply or one.group == "play"]
            if snapshot.view.clock and snapshot.view.phase != "finder" and lot.random() < 0.2:
                served_table.ring()
            else:
                game_loop.submit(lot.choice(plays))
        expect(page.locator(".podium")).to_be_visible()


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_scripts_ask_only_for_words_that_exist(language):
    scripts = "".join(
        path.read_text("utf-8") for path in Path(assistant.ui.web.__file__).parent.rglob("*.js")
    )
    keys = re.findall(r'\bt\("([\w.]+)"', scripts)
    assert len(keys) > 50
    assert [key for key in keys if f"table.{key}" not in Catalogue(language)] == []

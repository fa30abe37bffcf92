"""The real command serves the page, beside the terminal or without one."""

import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from assistant.settings import load_settings
from tests.cli.command import ARBITRE, arbitre, events_in
from tests.support.speech import face_deck, fair_face, mix_lines, record
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import button, heading, press

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="they need a terminal and virtual devices"),
]


@pytest.fixture(autouse=True)
def settings(arbitre_home):
    (arbitre_home / "config.toml").write_text(
        'language = "en"\n[voice]\nspeak = false\n[table]\nport = 0\n[rules.konito]\nturn_seconds = 600\n'
    )


class Command:
    def __init__(self, process, pipe):
        self.process, self.pipe, self._printed = process, pipe, b""
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def printed(self):
        return self._printed.decode(errors="replace")

    @property
    def url(self):
        return wait_until(lambda: re.search(r"http://127\.0\.0\.1:\d+/", self.printed))[0]

    def answer(self, question, line):
        wait_until(lambda: question in self.printed)
        os.write(self.pipe, line.encode())

    def exit_status(self):
        status = self.process.wait(60)
        assert "Traceback" not in self.printed
        return status

    def _read(self):
        with suppress(OSError):
            while data := os.read(self.pipe, 65536):
                self._printed += data


@contextmanager
def started(*arguments, terminal=False):
    ours, theirs = os.openpty() if terminal else os.pipe()
    streams = {"stdin": theirs if terminal else subprocess.DEVNULL, "stdout": theirs, "stderr": theirs}
    process = subprocess.Popen([*ARBITRE, *map(str, arguments)], **streams, start_new_session=True)
    os.close(theirs)
    try:
        yield Command(process, ours)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, 9)
        process.wait()
        os.close(ours)


def start_turn(page):
    press(page, "Start")
    page.get_by_role("button", name="show me").click()
    expect(page.locator(".face")).to_be_visible()
    press(page, "Start")


def quit_from(page):
    for name in ("All commands", "Quit", "Yes, quit"):
        press(page, name)
    expect(page.locator(".toast")).to_contain_text("The referee has left")


def test_bare_arbitre_opens_the_page_and_hosts_a_whole_evening_from_it(devices, tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with started(terminal=True) as command:
        command.answer("Your choice", "half a li")
        page = devices.open(command.url)
        page.get_by_label("Add players").fill("Léa, Max")
        page.get_by_text("Options").click()
        page.get_by_label("The referee says").select_option("Little")
        press(page, "Let's play!")
        start_turn(page)
        for name in ("Found", "All commands", "New game", "Resume"):
            press(page, name)
        expect(page.get_by_role("timer")).to_contain_text("Paused")
        press(page, "All commands")
        press(page, "New game")
        expect(page.locator(".players strong")).to_have_text(["Léa", "Max"])
        page.get_by_label("Add players").fill("Zoé, Hugo")
        page.keyboard.press("Enter")
        page.get_by_role("radio", name="Teams").check()
        for name in ("Let's play!", "All commands", "End the game"):
            press(page, name)
        press(page, "Play again")
        expect(page.locator(".side .members")).to_have_text(["Léa, Zoé", "Max, Hugo"])
        for name in ("All commands", "New game"):
            press(page, name)
        expect(page.get_by_label("Zoé's team")).to_have_value("1")
        page.get_by_role("radio", name="Watzit").check()
        press(page, "Adapt the game for Max")
        page.get_by_label("Child").check()
        for name in ("Let's play!", "All commands", "Max is leaving", "All commands", "End the game"):
            press(page, name)
        press(page, "Play again")
        expect(button(page, "Pass and peek")).to_be_visible()
        expect(page.locator(".who strong")).to_have_text(["Léa", "Zoé", "Hugo"])
        quit_from(page)
        assert command.exit_status() == 0
    rules = load_settings().rules
    assert (rules.verbosity, rules.watzit.children, rules.konito.turn_seconds) == ("brief", ("Max",), 600)
    assert (tmp_path / "opened").read_text() == command.url + "\n"


def test_a_game_set_up_in_the_terminal_appears_on_the_page(devices):
    with started("--plain", terminal=True) as command:
        page = devices.open(command.url)
        expect(heading(page)).to_have_text("What shall we play?")
        command.answer("Your choice", "1\n")
        command.answer("Who is playing?", "Léa, Max\n")
        command.answer("What shall we play?", "1\n")
        expect(page.locator(".side")).to_contain_text("Léa and Max")
        quit_from(page)
        assert command.exit_status() == 0


def test_with_no_terminal_and_no_sound_a_game_is_played_and_resumed_by_its_buttons(devices, tmp_path):
    events = tmp_path / "events.jsonl"
    with started("play", "konito", "--port", 0, "--no-browser", "--events", events) as command:
        page = devices.open(command.url)
        start_turn(page)
        press(page, "Found")
        expect(page.locator(".face .found")).to_have_count(1)
        quit_from(page)
        assert command.exit_status() == 0
    with started("resume", "--port", 0, "--no-browser", "--events", events) as command:
        page = devices.open(command.url)
        press(page, "Resume")
        quit_from(page)
        assert command.exit_status() == 0
    assert [event["how"] for event in events_in(events, "found")] == ["told"]
    assert events_in(events, "resumed")


def test_a_spoken_answer_shows_on_the_page(virtual_audio, devices, tmp_path):
    virtual_audio.add_room_noise()
    deck = ["--deck", face_deck(tmp_path, "en"), "--in-order"]
    with started("play", "konito", *deck, "--engine=whisper", "--port", 0, "--no-browser") as command:
        page = devices.open(command.url)
        expect(page.locator(".ear")).to_have_text("Listening")
        start_turn(page)
        expect(page.get_by_role("timer")).to_be_visible()
        press(page, "Hide the card")
        virtual_audio.speak(mix_lines(fair_face("en")[:2], "en"))
        expect(page.locator(".captions")).to_contain_text("Found: never")


def test_a_recording_is_served_only_on_request_and_a_busy_port_is_named(tmp_path):
    recording = record(tmp_path, [], "en", seconds=0.5)
    assert "http://" not in arbitre("play", "konito", "--input", recording).stderr
    served = arbitre("play", "konito", "--input", recording, "--port", 0, "--no-browser")
    assert served.returncode == 0 and "http://127.0.0.1:" in served.stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = arbitre("play", "konito", "--port", port)
    assert refused.returncode == 1 and f"port {port}: another program" in refused.stderr

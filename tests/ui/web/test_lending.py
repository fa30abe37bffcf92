"""Phones in Chromium lend their microphones over HTTPS. Each hears a WAV file."""

import subprocess
import sys
from contextlib import ExitStack, closing

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from assistant.audio.samples import RATE
from tests.support.speech import mix_lines
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import PHONE, Devices, audit, button, launch, press
from tests.ui.web.served_table import PHONES_ADDRESS

pytestmark = pytest.mark.slow


class Phone:
    """A browser of its own. It plays its WAV from the start each time that it opens the microphone."""

    def __init__(self, playwright, wav, stack):
        self._wav = wav
        self.will_hear([])
        fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={wav}"]
        browser = stack.enter_context(closing(launch(playwright, *fake, "--use-fake-ui-for-media-stream")))
        self.devices = stack.enter_context(closing(Devices(browser)))

    def will_hear(self, lines, seconds=40):
        soundfile.write(self._wav, mix_lines(lines, seconds=seconds), RATE)

    def join(self, url, player=None, **options):
        self.page = self.devices.open(url, PHONE, ignore_https_errors=True, **options)
        if player:
            press(self.page, player)

    def pass_the_warning(self, lend="Lend my microphone", go="Go on to the warning"):
        press(self.page, lend)
        press(self.page, go)
        self.page.wait_for_url("https://**/phone")

    def lend(self, lend="Lend my microphone"):
        press(self.page, lend)
        expect(self.page.locator(".sending.listening")).to_be_visible()


@pytest.fixture
def new_phone(tmp_path):
    with sync_playwright() as playwright, ExitStack() as stack:
        phones = []

        def new_phone():
            phones.append(Phone(playwright, tmp_path / f"{len(phones)}.wav", stack))
            return phones[-1]

        yield new_phone
        assert [fault for phone in phones for fault in phone.devices.faults] == []


def refuse_secure_sockets(page):
    """As Safari may. The server refuses a socket at an unknown path."""
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url) { super(url.replace("/live/", url.startsWith("wss") ? "/refused/" : "/live/")); }
    };""")


@pytest.mark.parametrize("before", [None, refuse_secure_sockets], ids=["socket", "plain requests"])
def test_a_phone_is_warned_keeps_its_seat_and_sends_only_while_it_says_so(served_table, new_phone, before):
    game_loop = served_table.play()
    microphones, phone = game_loop.audio_io.phones, new_phone()
    phone.will_hear([(0.2, "reader", "La nuit porte")], seconds=1.5)
    phone.join(served_table.table.phones_on().url, "Max", before=before)
    page = phone.page
    press(page, "Lend my microphone")
    expect(page.locator(".warning-steps")).to_contain_text(f"Proceed to {PHONES_ADDRESS}")
    audit(page)
    press(page, "Close")
    phone.pass_the_warning()
    expect(page.locator(".brand")).to_contain_text("Max")
    assert microphones.streams == {}

    phone.lend()
    wait_until(lambda: microphones.streams["Max"].received > 1)
    wait_until(lambda: np.abs(game_loop.audio_io.recent.between(0, 1000)).max() > 0.05)
    page.wait_for_function("() => document.querySelector('.lending .meter').ariaValueNow > 50")
    audit(page)
    press(page, "Mute")
    wait_until(lambda: not microphones.streams)
    expect(page.locator(".sending")).to_have_text("Muted")
    press(page, "Unmute")
    expect(page.locator(".sending")).to_have_text("Listening")

    game_loop.audio_io.system.asleep = True
    expect(page.locator(".sending")).to_have_text("Not listening yet")
    game_loop.audio_io.system.asleep = False
    expect(page.locator(".sending")).to_have_text("Listening")
    press(page, "Stop lending")
    wait_until(lambda: not microphones.streams)
    expect(button(page, "Lend my microphone")).to_be_visible()


def test_the_doctor_checks_a_phone(new_phone, arbitre_home):
    (arbitre_home / "config.toml").write_text(f'[table]\naddress = "{PHONES_ADDRESS}"\nport = 0\n')
    phone = new_phone()
    phone.will_hear([(0.3, "reader", "La nuit porte")], seconds=2)
    command = [sys.executable, "-m", "assistant", "doctor", "--phone", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as doctor:
        try:
            phone.join(next(line.strip() for line in doctor.stdout if "http://" in line))
            phone.pass_the_warning()
            phone.lend()
            told = doctor.stdout.read()
            assert doctor.wait() == 0
        finally:
            doctor.kill()
    assert "Level: your voice is at" in told and "of the phone's sound was lost" in told

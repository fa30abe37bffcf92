"""Phones in Chromium lend their microphones over HTTPS. Each hears a WAV file."""

import subprocess
import sys
from contextlib import ExitStack, closing

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from assistant.announcer.catalogue import Catalogue
from assistant.audio.samples import RATE
from assistant.games.watzit.cards import Line, Piles, WatzitCard
from assistant.hearing.listener import open_listener
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.runtime.audio_io import hearing_options
from assistant.runtime.recognition import LockstepRecognition
from assistant.ui.web import SetupPage
from tests.support.speech import face_deck, mix_lines
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import PHONE, Devices, audit, button, launch, press, sit
from tests.ui.web.served_table import PATIENCE, PHONES_ADDRESS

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
            sit(self.page, player)

    def pass_the_warning(self, lend="Lend my microphone", go="Go on to the warning"):
        press(self.page, lend)
        press(self.page, go)
        self.page.wait_for_url("https://**/phone")

    def await_listening(self):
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
    host, phone = served_table.client("host"), new_phone()
    phone.will_hear([(0.2, "reader", "La nuit porte")], seconds=1.5)
    with served_table.table.setting_up(SetupPage(served_table.settings)):
        host.send("draft", language="en", players=["Max"])
        phone.join(served_table.table.phones_on().url, "Max", before=before)
        page = phone.page
        press(page, "Lend my microphone")
        expect(page.locator(".warning-steps")).to_contain_text(f"Proceed to {PHONES_ADDRESS}")
        audit(page)
        press(page, "Close")
        phone.pass_the_warning()
        expect(page.locator(".brand")).to_contain_text("Max")
        expect(page.locator(".sending")).to_have_text("Standing by")
        host.until(lambda state: any(seat["microphone"] for seat in state.get("seats", ())))

    game_loop = served_table.play()
    microphones = game_loop.audio_io.phones
    phone.await_listening()
    wait_until(lambda: microphones.streams["Max"].received > 1)
    wait_until(lambda: np.abs(game_loop.audio_io.recent.during(0, 1000)).max() > 0.05)
    page.wait_for_function("() => document.querySelector('.lending .meter').ariaValueNow > 50")
    audit(page)
    press(page, "Mute")
    wait_until(lambda: not microphones.streams)
    host.until(lambda state: not any(seat["microphone"] for seat in state.get("seats", ())))
    page.reload()
    expect(page.locator(".sending")).to_have_text("Muted")
    press(page, "Unmute")
    expect(page.locator(".sending")).to_have_text("Listening")

    game_loop.audio_io.system.asleep = True
    expect(page.locator(".sending")).to_have_text("Standing by")
    game_loop.audio_io.system.asleep = False
    expect(page.locator(".sending")).to_have_text("Listening")
    press(page, "Stop lending")
    wait_until(lambda: not microphones.streams)
    expect(button(page, "Lend my microphone")).to_be_visible()


@pytest.mark.parametrize("served_table", [{"language": "fr", "hearing.engine": "whisper"}], indirect=True)
def test_three_phones_alone_referee_a_konito_turn_and_a_watzit_round(served_table, new_phone, tmp_path):
    players, words, effects = ("Léa", "Max", "Hugo"), Catalogue("fr"), []
    lend, stop, go = (words.text(f"table.microphone.{key}") for key in ("lend", "stop", "go"))
    listener = open_listener(hearing_options(served_table.settings, "fr"), print)

    def begin(start):
        served_table.end_game()  # Or its thread would still be using the listener.
        listener.restart()
        served_table.recognition = LockstepRecognition(listener)
        start().subscribe(lambda update: effects.extend(update.effects))

    def say(player, speaker, line):
        """The other phones hear only a hiss: three browsers cannot start their files together."""
        wait_until(lambda: len(served_table.game_loop.audio_io.phones.streams) == len(players), PATIENCE)
        phone = phones[player]
        phone.will_hear([(2.5, speaker, line)])
        press(phone.page, stop)
        press(phone.page, lend)

    def ruled(type_):
        return wait_until(lambda: [one.fields for one in effects if one.type == type_], PATIENCE)

    begin(lambda: served_table.play("konito", "coop", players, decks=(face_deck(tmp_path),), in_order=True))
    phones = {player: new_phone() for player in players}
    for player, phone in phones.items():
        phone.join(served_table.table.phones_on().url, player)
        phone.pass_the_warning(lend, go)
        phone.await_listening()
    served_table.do("start")
    say("Max", "guesser", "Vilain")
    assert [found["answer"] for found in ruled("found")] == ["vilain"]
    say("Léa", "guesser", "Le beau temps")
    assert ruled("foul") and len(ruled("found")) == 1

    sign = {"A": "aux **poissons**", "B": "de **tirer** la **langue**", "C": "dans l'**arbre**"}
    cards = tuple(WatzitCard(1, pile, (Line(pile, text),) * 3) for pile, text in sign.items())
    game = Game(Setup("watzit", "classic", players, deal=Piles(cards=cards), in_order=True))
    effects.clear()
    begin(lambda: served_table.run(game, served_table.settings))
    for words_said in ("c'est parti", "Léa a fini", "tout le monde a fini", "c'est parti"):
        assert served_table.game_loop.type(f"Arbitre, {words_said}")
    say("Hugo", "guesser", "Un poisson qui tire la langue sous un arbre")
    ruled("found")
    wait_until(lambda: served_table.scores[2] > 1)  # Everybody starts with one point.
    assert served_table.scores[1] == 1 and "ask_finder" not in [one.type for one in effects]


def test_the_doctor_checks_a_phone(new_phone, arbitre_home):
    (arbitre_home / "config.toml").write_text(f'[table]\naddress = "{PHONES_ADDRESS}"\nport = 0\n')
    phone = new_phone()
    phone.will_hear([(0.3, "reader", "La nuit porte")], seconds=2)
    command = [sys.executable, "-m", "assistant", "doctor", "--phone", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as doctor:
        try:
            phone.join(next(line.strip() for line in doctor.stdout if "http://" in line))
            phone.pass_the_warning()
            told = doctor.stdout.read()
            assert doctor.wait() == 0
        finally:
            doctor.kill()
    assert "Level: your voice is at" in told and "of the phone's sound was lost" in told

import math
import os
import threading
import time
from contextlib import ExitStack, closing
from queue import SimpleQueue

import numpy as np
import pytest

from assistant.announcer import kokoro, natural_voice
from assistant.announcer.catalogue import Catalogue
from assistant.announcer.clauses import Repertoire, clauses
from assistant.announcer.clip_store import ClipStore
from assistant.announcer.natural_voice import NaturalVoice
from assistant.announcer.natural_voice_choice import open_natural_voice
from assistant.announcer.speaker import Speaker
from assistant.announcer.tempo import at_speed
from assistant.audio.samples import RATE
from assistant.child_process import ChildProcess
from assistant.errors import ArbitreError
from assistant.rules.actions import Action
from assistant.settings import Settings
from assistant.store import background, models
from tests.support.game_loop import Device, Scene
from tests.support.signals import sine
from tests.support.virtual_audio import wait_until

FRENCH = Catalogue("fr")


class Worker:
    """Answers at once, except for the clauses that it `holds` until they are cancelled."""

    def __init__(self, cost=0.5, holds=lambda clause: False):
        self.asked, self.holds = [], holds
        self._cost, self._answers, self._holding = cost, SimpleQueue(), False

    def send(self, clause):
        if clause is not None:
            self.asked.append(clause)
            self._holding = self.holds(clause)
            if not self._holding:
                self._answers.put((sine(440, 0.01), self._cost))
        elif self._holding:
            self._holding = False
            self._answers.put(None)

    def receive(self):
        if isinstance(answer := self._answers.get(), Exception):
            raise answer
        return answer

    def close(self):
        self._answers.put(ArbitreError("Stopped.", "Try again."))


@pytest.fixture
def voice_with(tmp_path, monkeypatch):
    monkeypatch.setattr(natural_voice, "_CLAUSES_TO_START", 3)
    monkeypatch.setattr(natural_voice, "_MOST_AHEAD", 8)
    with ExitStack() as stack:

        def opened(*workers, notify=pytest.fail, most_cost=1):
            waiting = list(workers)
            voice = NaturalVoice(
                lambda _: waiting.pop(0) if waiting else None,
                ClipStore(tmp_path, "v"),
                FRENCH,
                notify,
                most_cost,
            )
            return stack.enter_context(closing(voice))

        yield opened


def always():
    return True


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "Score : les Hiboux, 3 ; Léa, 2. Bravo, Léa !",
            ["Score :", "Les Hiboux, 3 ;", "Léa, 2.", "Bravo, Léa !"],
        ),
        ("Mr. Smith has 1.5 points at 10:30.", ["Mr. Smith has 1.5 points at 10:30."]),
        (
            "Quand tout le monde est prêt, dites « Arbitre, tout le monde a fini ». Quoi ?! … <>",
            ["Quand tout le monde est prêt,", "Dites « Arbitre, tout le monde a fini ».", "Quoi ?!"],
        ),
        ("\0 * ", []),
    ],
)
def test_a_line_is_cut_where_a_speaker_pauses(line, expected):
    assert clauses(line) == expected


def test_the_repertoire_has_names_and_numbers_but_no_word_of_a_card():
    repertoire = Repertoire(FRENCH, ["Léa", "Anne", "a+(b"])
    known = [FRENCH.text("say.reveal.missed", drawer="Anne"), FRENCH.text("say.time_left", seconds=17)]
    assert all(clause in repertoire for line in known for clause in clauses(line))
    assert clauses(known[0])[0] in repertoire.ahead
    assert clauses(FRENCH.text("say.prohibition", answer="aux radis de voler"))[-1] not in repertoire


def test_the_store_is_bounded_and_drops_what_was_unused_for_longest(tmp_path):
    noise = np.random.default_rng(0).uniform(-1, 1, RATE).astype(np.float32)
    store = ClipStore(tmp_path, "v", most_bytes=70_000)
    for age, clause in enumerate("ab"):
        store.write(clause, noise)
        os.utime(store._path(clause), (age, age))
    assert np.allclose(store.read("a"), noise, atol=1e-4)
    store.write("c", noise)
    assert [clause in store for clause in "abc"] == [True, False, True]


def test_a_damaged_or_unwritable_store_only_forgets(tmp_path):
    store = ClipStore(tmp_path, "v")
    store._path("a").write_bytes(b"fLaC")
    assert store.read("a") is None and "a" not in store
    (tmp_path / "file").touch()
    blocked = ClipStore(tmp_path / "file", "v")
    blocked.write("a", sine(440, 0.1))
    assert blocked.read("a") is None


def test_the_catalogue_is_kept_for_the_next_start_and_an_answer_is_not(voice_with, tmp_path):
    voice = voice_with(Worker())
    voice.meet(["Léa"])
    voice.expect([FRENCH.text("say.time_left", seconds=17) + " Vaut mieux que deux tu l'auras."])
    kept = Repertoire(FRENCH, ["Léa"]).ahead[:8]
    wait_until(lambda: all(clause in ClipStore(tmp_path, "v") for clause in kept))
    assert len(voice.render("Vaut mieux que deux tu l'auras.", 1, always))
    voice.close()

    again = voice_with(Worker(holds=lambda _: True))
    wait_until(lambda: again.ready)
    assert len(again.render(FRENCH.text("say.time_left", seconds=17), 1, always))
    assert "Vaut mieux que deux tu l'auras." not in ClipStore(tmp_path, "v")


def test_a_line_to_say_cancels_what_is_being_rendered_ahead(voice_with):
    voice = voice_with(worker := Worker(holds=lambda clause: clause == "Plus tard."))
    voice.expect(["Plus tard."])
    wait_until(lambda: "Plus tard." in worker.asked)
    assert len(voice.render("Maintenant.", 1, always))
    wait_until(lambda: worker.asked[-3:] == ["Plus tard.", "Maintenant.", "Plus tard."])


def test_an_interrupted_line_is_not_waited_for(voice_with):
    voice = voice_with(worker := Worker(holds=lambda clause: clause == "Long."))
    wait_until(lambda: voice.ready)
    assert len(voice.render("Long.", 1, lambda: "Long." not in worker.asked)) == 0
    assert voice.ready


def test_the_system_voice_speaks_first_and_again_once_the_other_falls_behind(voice_with, monkeypatch):
    monkeypatch.setattr(natural_voice, "_PATIENCE_SECONDS", 0.05)
    arrived, first = threading.Event(), Worker()
    first.holds = lambda clause: clause == "Trois." or not arrived.wait()
    first.send, send = lambda clause: threading.Thread(target=send, args=[clause]).start(), first.send
    device, voice = Device(time.monotonic), voice_with(first, Worker())
    speaker = Speaker(device, device)
    speaker.natural = voice

    def say(text):
        speaker.say(text)
        wait_until(lambda: not speaker._to_render)

    say("Un.")
    arrived.set()
    wait_until(lambda: voice.ready)
    voice.expect(["Deux."])
    wait_until(lambda: "Deux." in first.asked)
    for text in ("Deux.", "Trois.", "Deux."):
        say(text)
    voice.try_again()
    say("Deux.")
    speaker.close(timeout=0)
    assert device.lines == ["Un.", "Trois.", "Deux."]


@pytest.mark.parametrize(("most_cost", "taken"), [(1, False), (math.inf, True)])
def test_a_slow_machine_keeps_the_system_voice_unless_told_otherwise(voice_with, tmp_path, most_cost, taken):
    voice = voice_with(Worker(cost=2), most_cost=most_cost)
    wait_until(lambda: voice.ready or not voice._thread.is_alive())
    assert voice.ready == any(tmp_path.iterdir()) == taken


def test_a_worker_that_keeps_failing_is_given_up_with_one_notice(voice_with):
    workers, notices = [Worker(holds=lambda _: True) for _ in range(3)], []
    for worker in workers:
        worker.close()
    voice = voice_with(*workers, notify=notices.append)
    wait_until(lambda: notices)
    assert not voice.ready and len(notices) == 1 and "Stopped." in notices[0]


@pytest.mark.parametrize("reason", ["off", "removed", "one core", "system", "light"])
def test_nothing_starts_where_the_voice_is_not_wanted(monkeypatch, tmp_path, reason):
    monkeypatch.setenv("ARBITRE_MODELS", str(tmp_path))
    monkeypatch.setattr(os, "cpu_count", lambda: 1 if reason == "one core" else 4)
    monkeypatch.setattr(background, "BackgroundFetch", pytest.fail)
    if reason != "off":
        monkeypatch.delenv("ARBITRE_BACKGROUND")
    if reason == "removed":
        background.remember_answer("kokoro", False)
    settings = {"system": {"voice.synthesiser": "system"}, "light": {"hearing.profile": "light"}}.get(
        reason, {}
    )
    assert open_natural_voice("fr", pytest.fail, Settings().overridden(settings)) is None


def test_the_voice_opens_and_closes_without_waiting_for_its_download(monkeypatch, tmp_path):
    class Endless:
        def __init__(self, name):
            self.close = lambda: stopped.append(name)

        def poll(self):
            return background.Progress("downloading", 0.1)

    notices, stopped = [], []
    monkeypatch.setenv("ARBITRE_MODELS", str(tmp_path))
    monkeypatch.setattr(background, "BackgroundFetch", Endless)
    with closing(
        open_natural_voice("en", notices.append, Settings().overridden({"voice.synthesiser": "kokoro"}))
    ) as voice:
        wait_until(lambda: notices)
        assert not voice.ready
    assert stopped == ["kokoro"] and "93 MB" in notices[0]


class Expecting:
    """Notes what it is told to expect, and never speaks."""

    ready = False

    def __init__(self):
        self.lines = []

    def expect(self, lines):
        self.lines += lines

    def meet(self, players):
        self.players = players

    def try_again(self):
        pass


@pytest.mark.parametrize("mode", ["teams", "quiz"])
def test_every_line_of_a_turn_is_expected_before_it_is_said(mode):
    scene = Scene(mode=mode, settings={"rules.konito.turn_seconds": 20})
    expecting = scene.audio_io.speaker.natural = Expecting()

    def script():
        yield from scene.until_quiet()
        scene.loudspeaker.lines.clear()
        for name in ("start", "found"):
            scene.game_loop.submit(Action(name))
            yield 2
        yield 40

    scene.run(script())
    assert expecting.players == scene.game.players
    assert scene.told("found") and scene.told("turn_over")
    assert set(scene.loudspeaker.lines) <= set(expecting.lines)


@pytest.mark.parametrize("speed", [0.5, 2.5])
def test_speed_changes_the_length_and_not_the_pitch(speed):
    samples = at_speed(sine(440, 2), speed)
    assert len(samples) == pytest.approx(2 * RATE / speed, rel=0.05)
    assert np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples) == pytest.approx(440, abs=5)


def test_phonemes_keep_the_punctuation_and_say_numbers():
    assert kokoro.phonemes("Léa, 3 cartes !", "fr") == "leˈa, tʁwˈa kˈaʁt!"


def test_french_names_are_not_said_in_english():
    assert kokoro.phonemes("Arthur, Mathilde, Matthieu", "fr") == "aʁtˈyʁ, matˈild, matjˈø"


@pytest.mark.slow
def test_kokoro_can_be_cancelled_and_is_understood():
    from assistant.hearing.whisper.model import Vocabulary, WhisperModel

    with closing(ChildProcess("Kokoro", kokoro.serve, "en", 1)) as worker:
        for message in ("This long sentence is never to be finished.", None, "You have 30 seconds left."):
            worker.send(message)
        assert worker.receive(200) is None
        speech, cost = worker.receive(200)
    folder = models.ensure("whisper-base", print)
    vocabulary = Vocabulary(folder, "en")
    whisper = WhisperModel(folder, vocabulary)
    assert "seconds left" in vocabulary.text(whisper.transcribe(whisper.encode(speech))).lower()
    assert cost > 0

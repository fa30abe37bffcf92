from contextlib import closing

import numpy as np
import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.synthesiser import Synthesiser
from assistant.announcer.voice import Voice, fixed_sentences, open_voice
from assistant.announcer.voice_worker import serve
from assistant.audio.samples import RATE
from assistant.errors import ArbitreError
from assistant.hearing.whisper.model import Vocabulary, WhisperModel
from assistant.store import models
from tests.support import children
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow

ESPEAK = (serve, "espeak-ng", "fr")


@pytest.fixture(scope="module")
def french():
    with closing(open_voice("fr", pytest.fail)) as voice:
        yield voice


def test_every_line_is_whole_and_at_the_speed_asked(french):
    text = "Bravo à toute l'équipe bleue, qui gagne la partie"
    # Each speed differs a little, to get past the cache.
    slow, fast = zip(
        *([len(french.render(text, s + n / 1e4)) for s in (1, 1.5)] for n in range(8)), strict=True
    )
    assert french.name == "pyttsx3"
    assert 2 * RATE < min(slow) <= max(slow) < 1.05 * min(slow)
    assert max(fast) < 0.75 * min(slow)


def test_markup_in_a_name_is_only_text(french):
    assert len(french.render("[[Zoé]] <b>")) == pytest.approx(len(french.render("Zoé b")), rel=0.02)
    assert len(french.render("--help\0 \udc80")) > 0
    assert len(french.render(" … ")) == 0


def test_speech_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with closing(open_voice("en", pytest.fail)) as voice:
        assert len(voice.render("Ten seconds left"))
        assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("broken", [children.crash, children.hang, children.fail])
def test_a_broken_synthesiser_is_replaced(broken):
    notices = []
    chain = [Synthesiser("broken", broken, patience=0.3), Synthesiser("espeak-ng", *ESPEAK)]
    with closing(Voice(chain, notices.append)) as voice:
        assert len(voice.render("Bonjour")) and len(voice.render("Bonsoir"))
    assert notices == ["The broken voice does not work: trying espeak-ng."]


def test_a_worker_is_restarted_only_for_what_is_not_cached():
    synthesiser = Synthesiser("espeak-ng", *ESPEAK)
    with closing(Voice([synthesiser], pytest.fail)) as voice:
        both = voice.render("Temps écoulé. Bravo !")
        (killed := synthesiser.start()).close()
        assert np.array_equal(voice.render("Bravo !"), both[-len(voice.render("Bravo !")) :])
        assert synthesiser.start() is killed
        assert len(voice.render("Bonsoir"))
        assert synthesiser.start() is not killed


def test_with_no_synthesiser_left_it_says_so_once_and_tries_again_later(monkeypatch):
    monkeypatch.setattr("assistant.announcer.voice._FIRST_REVIVAL_SECONDS", 0)
    notices, synthesiser = [], Synthesiser("broken", children.crash)
    with closing(Voice([synthesiser], notices.append, "fr")) as voice:
        assert len(voice.render("Bonjour")) == len(voice.render("Bonsoir")) == 0
        synthesiser.render = Synthesiser("espeak-ng", *ESPEAK).render
        assert len(voice.render("Bonjour"))
    assert notices == [Catalogue("fr").text("voice.none_left")]


class Counter(Synthesiser):
    """Gives a second of sound for anything."""

    def __init__(self):
        super().__init__("counter", children.fail)
        self.asked = []

    def render(self, text, speed):
        self.asked.append((text, speed))
        return np.ones(RATE, np.float32)


@pytest.mark.parametrize(
    ("language", "line"), [("fr", "Faute ! Carte passée."), ("en", "Foul! Card passed.")]
)
def test_fixed_lines_are_rendered_ahead_at_each_speed_and_outlast_the_others(language, line):
    fixed, counter = fixed_sentences(Catalogue(language)), Counter()
    with closing(Voice([counter], pytest.fail, language, fixed)) as voice:
        for speed in (1, 1.25):
            voice.render("Léa", speed)
            wait_until(lambda last=(fixed[-1], speed): last in counter.asked)
            for number in range(300):
                voice.render(f"{number} points", speed)
            counter.asked.clear()
            assert len(voice.render(line, speed)) and not counter.asked
            assert len(voice.render("0 points", speed)) and counter.asked


def test_the_current_folder_cannot_break_the_voice(tmp_path, monkeypatch):
    (tmp_path / "soundfile.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with closing(open_voice("en", pytest.fail)) as voice:
        assert len(voice.render("Hello"))


def test_piper_is_understood():
    with closing(open_voice("en", print, "piper")) as voice:
        speech = voice.render("You have thirty seconds left.")
        assert voice.name == "Piper"
    folder = models.ensure("whisper-base", print)
    vocabulary = Vocabulary(folder, "en")
    whisper = WhisperModel(folder, vocabulary)
    assert "seconds left" in vocabulary.text(whisper.transcribe(whisper.encode(speech))).lower()


def test_without_its_model_piper_gives_way(monkeypatch):
    def offline(*_):
        raise ArbitreError("No connection.", "Connect.")

    monkeypatch.setattr(models, "ensure", offline)
    notices = []
    with closing(open_voice("fr", notices.append, "piper")) as voice:
        assert voice.name == "pyttsx3"
    assert "No connection." in notices[0]

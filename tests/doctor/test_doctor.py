"""The checks, on virtual devices and the real engine."""

from contextlib import closing

import numpy as np
import pytest
import typer

from assistant.cli.doctor import doctor
from assistant.doctor import hearing, sound, trial
from assistant.doctor.aloud import Aloud
from assistant.errors import ArbitreError
from assistant.hearing.measurements import Score, measured
from assistant.settings import Settings, user_file
from assistant.store import models
from tests.support import children
from tests.support.speech import clip
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def only_whisper_tiny(tmp_path, monkeypatch):
    """A folder of models to which nothing can be fetched."""
    folder = tmp_path / "models"
    folder.mkdir()
    for name in ("whisper-tiny", "voice-encoder"):
        (folder / name).symlink_to(models.ensure(name, print))
    monkeypatch.setenv("ARBITRE_MODELS", str(folder))
    monkeypatch.setattr(models, "ensure", offline)
    return folder


def offline(name, _):
    if folder := models.installed(name):
        return folder
    raise ArbitreError(f"{name} cannot be fetched.", "Connect.")


def scoring(monkeypatch, **loads):
    """Stands for engines of these speeds. Returns the list of those tried."""
    tried = []

    def try_engine(settings):
        tried.append(settings.hearing.engine)
        return Score(12, 10, 0, 2 * loads[tried[-1]], loads[tried[-1]])

    monkeypatch.setattr(hearing, "try_engine", try_engine)
    return tried


def test_with_no_devices_it_still_measures_the_engine_and_saves_it(only_whisper_tiny, capsys):
    user_file().write_text("# Mine.\n[sound]\nvolume = 0.5\n")
    with pytest.raises(typer.Exit) as leaving:
        doctor(lang="en")
    printed = capsys.readouterr().out
    assert leaving.value.exit_code == 1
    assert "There is no microphone" in printed
    assert "Plug one in" in printed
    assert int(printed.partition("Whisper light: ")[2].split()[0]) >= 6
    assert printed.endswith("There are 2 faults to mend.\n")
    assert [*measured()] == ["whisper-tiny"]
    assert user_file().read_text() == "# Mine.\n[sound]\nvolume = 0.5\n"


def test_it_hears_a_voice_and_its_own_echo(virtual_audio):
    virtual_audio.add_room_noise()
    virtual_audio.add_echo(60)
    settings, found = Settings(language="en"), []
    with closing(Aloud(settings, print)) as aloud:
        for finding in sound.SoundChecks(settings, aloud).findings():
            found.append(finding.text)
            if finding.text.startswith("Talk"):
                words = np.pad(clip("reader", "Jeux de mains, jeux de vilain"), (0, 16_000))
                talker = virtual_audio.speak(np.tile(words, 30), wait=False)
            elif finding.text.startswith("Level"):
                talker.kill()
    assert found[0] == "Loudspeaker: spk."
    assert any(text.startswith("Level: your voice is at") for text in found)
    assert found[-1].startswith("Echo:")
    assert "none reaches" not in found[-1]


def test_a_service_says_a_line_aloud_once(virtual_audio, tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    heard = virtual_audio.record()
    with closing(Aloud(Settings(), print)) as aloud:
        aloud.say_once("Bonjour.")
        wait_until(lambda: abs(heard.samples).max() > 0.05)
        monkeypatch.setattr(aloud, "say", lambda text: pytest.fail("it was said again"))
        aloud.say_once("Bonjour.")


def test_each_result_and_remedy_is_said(only_whisper_tiny, monkeypatch, capsys):
    said = []
    scoring(monkeypatch, whisper=0.9)
    monkeypatch.setattr(Aloud, "say", lambda _, text: said.append(text))
    with pytest.raises(typer.Exit):
        doctor(lang="fr", no_save=True)
    printed = " ".join(capsys.readouterr().out.split())
    assert all(text in printed for text in said)
    assert any("Aucun moteur ne suit" in text and "plus léger" in text for text in said)
    assert "arbitre models fetch vosk-fr" in printed
    assert not measured()


def test_a_crashed_engine_and_a_damaged_model_are_results(only_whisper_tiny, monkeypatch):
    monkeypatch.setattr(trial, "_score", children.crash)
    (only_whisper_tiny / "piper-en").mkdir()
    checks = hearing.HearingChecks(Settings(language="en"), print)
    faults = [one for one in (*checks.check_models(), *checks.compare(save=True)) if one.grade == "fault"]
    assert "damaged" in faults[0].text
    assert "stopped (Killed" in faults[1].detail
    assert "no speech engine" in faults[2].text
    assert not measured()

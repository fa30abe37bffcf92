"""The doctor saves what it has measured, and never over what the user chose."""

import pytest

from assistant.doctor import hearing
from assistant.doctor.trial import Score
from assistant.settings import load_settings, user_file
from assistant.store import models


@pytest.fixture
def examine(monkeypatch):
    """Every engine is installed and hears as well. Those named are too slow."""
    monkeypatch.setattr(models, "is_present", lambda name: name.startswith(("whisper", "vosk")))

    def examine(*slow):
        def try_engine(settings):
            load = 0.9 if f"{settings.hearing.engine} {settings.hearing.profile}" in slow else 0.1
            return Score(12, 10, 0, load, load)

        monkeypatch.setattr(hearing, "try_engine", try_engine)
        settings = load_settings().overridden({"language": "en"})
        last = [*hearing.HearingChecks(settings, print).compare(save=True)][-1]
        saved = load_settings().hearing
        return f"{saved.engine} {saved.profile}", last

    return examine


@pytest.mark.parametrize(
    ("mine", "after"),
    [
        ('[hearing]\nprofile = "light" # Mine\n', "whisper light"),
        ('[Hearing]\nProfile = "Light"\nEngine = "AUTO"\n', "whisper light"),
        ('hearing = { profile = "light" }\n', "whisper light"),
        ('hearing.engine = "vosk"\n', "vosk light"),
        ('[hearing]\nengine = "vosk"\nprofile = "default"\n', "vosk default"),
    ],
)
def test_the_users_choice_and_the_files_mode_are_kept(examine, mine, after):
    user_file().write_text(mine)
    user_file().chmod(0o600)
    for _ in range(2):
        settings, last = examine()
        assert settings == after
        assert "I keep your own choice. To have Whisper," in last.text
    assert user_file().stat().st_mode & 0o777 == 0o600


def test_a_choice_that_is_too_slow_is_kept_with_a_warning(examine):
    mine = '[hearing]\nengine = "whisper"\nprofile = "default"\n'
    user_file().write_text(mine)
    last = examine("whisper default")[1]
    assert (last.grade, user_file().read_text()) == ("warning", mine)
    assert "Whisper light" in last.remedy


def test_it_revises_its_own_choice_until_the_user_edits_it(examine):
    user_file().write_text('[hearing]\nengine = "auto" # My note\n')
    assert examine("whisper default", "whisper light")[0] == "vosk light"
    assert examine()[0] == "whisper default"
    assert 'engine = "whisper" # My note (doctor chose whisper)\n' in user_file().read_text()
    user_file().write_text(user_file().read_text().replace('"default"', '"light"'))
    assert examine()[0] == "whisper light"

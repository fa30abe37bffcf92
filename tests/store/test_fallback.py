"""An engine whose model cannot be had, or is damaged."""

import shutil

import pytest

from assistant import paths
from assistant.errors import ArbitreError
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.store import receipt
from assistant.store.models import ensure

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def whisper():
    """Fetched before the publisher takes the manifest's place."""
    return ensure("whisper-tiny", print)


@pytest.fixture
def offline(whisper, publisher):
    """A machine whose publishers refuse everything."""
    for name in ("parakeet", "vosk-fr", "whisper-base", "whisper-tiny", "voice-encoder"):
        publisher.offer(name, "refusing")
    return publisher


def test_auto_takes_the_other_engine_and_says_so_but_a_named_one_does_not(offline, whisper):
    shutil.copytree(whisper, paths.models() / "whisper-tiny")
    (paths.models() / "whisper-base").mkdir()
    notices = []
    assert open_listener(HearingOptions("fr"), notices.append).name == "whisper"
    assert any("Whisper light instead of Whisper" in notice and "damaged" in notice for notice in notices)
    assert any("Voices cannot be told apart" in notice for notice in notices)
    with pytest.raises(ArbitreError, match="arbitre models fetch vosk-fr"):
        open_listener(HearingOptions("fr", engine="vosk"), print)


def test_with_neither_model_the_error_is_about_the_preferred_one(offline):
    with pytest.raises(ArbitreError, match="arbitre models fetch whisper-tiny"):
        open_listener(HearingOptions("fr", profile="light"), print)
    assert len(offline.asked) == 2


@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "vocabulary.json", "config.json"])
def test_a_users_own_whisper_with_a_truncated_file_is_refused(whisper, tmp_path, name):
    folder = shutil.copytree(whisper, tmp_path / "own", ignore=shutil.ignore_patterns("receipt.json"))
    assert not receipt.exists(folder)
    (folder / name).write_bytes((folder / name).read_bytes()[:50])
    with pytest.raises(ArbitreError, match=str(folder.name)):
        open_listener(HearingOptions("fr", model_folder=folder), print)

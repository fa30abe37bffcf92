"""One message, with its cause and its remedy; exit status 1; no traceback."""

import os
import re
import socket

import pytest

from assistant.store import models
from tests.cli.command import arbitre
from tests.support.speech import face_deck, record

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    whole = record(tmp_path, [], name="good.wav").read_bytes()
    for name, content in {"empty.wav": b"", "cut.wav": whole[:9000], "text.ogg": b"hello" * 99}.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "broken.csv").write_text("level,opening,ending\neasy,Qui dort,\n")
    face_deck(tmp_path)
    return tmp_path


def refused(arguments, message, **options):
    done = arbitre(*arguments.split(), **options)
    assert done.returncode == 1
    assert done.stderr.count("arbitre: ") == 1
    assert re.search(message, done.stderr, re.DOTALL), done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--input missing.wav", "missing.wav does not exist.*path"),
        ("--input empty.wav", "empty.wav is empty.*again"),
        ("--input cut.wav", "cut.wav is truncated.*again"),
        ("--input text.ogg", "text.ogg is not an audio file.*FLAC"),
        ("--input good.wav --output good.wav", "overwritten.*another"),
        ("--output nowhere/out.wav --lang en", "Cannot write .*out.wav.*folder"),
        ("--events nowhere/events.jsonl --lang en", "Cannot write.*events.jsonl.*folder"),
        ("--deck missing.csv --lang en", "missing.csv.*name"),
        ("--deck broken.csv --lang en", "row 2.*ending is empty.*Fill"),
        ("--deck broken.csv --lang fr", "ligne 2.*« fin » est vide.*Remplissez"),
        ("--deck face.csv", "too small.*Add rows"),
        ("--players Léa,Max", "4 to 16.*coop"),
        ("--players Léa,Max,Zoé,LEA", "nickname"),
    ],
)
def test_bad_files_and_players(folder, arguments, message):
    refused(f"play konito {arguments}", message)


def test_a_child_named_on_the_command_line_must_be_playing():
    refused("play watzit --players Léa,Max,Zoé --child Tom", "Tom, who is not playing.*Léa, Max, Zoé")


def test_nothing_to_resume():
    refused("resume", "no saved game.*Start one")


def test_a_typo_in_the_settings(arbitre_home):
    (arbitre_home / "config.toml").write_text("[sound]\nvolumme = 0.5")
    refused("play konito", "config.toml.*line 2.*`volume`")


def test_a_model_folder_that_is_missing_or_damaged(folder, arbitre_home):
    (arbitre_home / "config.toml").write_text("hearing.model_folder = 'mine'")
    refused("play konito --input good.wav", "mine")
    (folder / "mine").mkdir()
    for file in models.ensure("whisper-tiny", print).iterdir():
        with file.open("rb") as whole:
            (folder / "mine" / file.name).write_bytes(whole.read(100_000 if file.suffix == ".bin" else -1))
    refused("play konito --input good.wav", "damaged")


def test_a_model_that_is_missing_and_out_of_reach(folder):
    with socket.socket() as deaf_proxy:
        deaf_proxy.bind(("127.0.0.1", 0))
        offline = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        offline |= {"all_proxy": f"http://127.0.0.1:{deaf_proxy.getsockname()[1]}", "ARBITRE_MODELS": "none"}
        refused("play konito --input good.wav", "arbitre models", env=offline)

from pathlib import Path

import pytest

from assistant.audio.recordings import Recordings
from assistant.cli.inputs import input_in, recordings_of
from assistant.errors import ArbitreError


def recordings(*given):
    return recordings_of([input_in(text) for text in given], ("Zoé", "Jean Luc"))


def test_a_name_matches_in_any_case_and_the_table_may_come_too():
    assert recordings("zoe=a=1.wav", "table.wav", "jean  luc=b.wav") == Recordings(
        {"Zoé": Path("a=1.wav"), "Jean Luc": Path("b.wav")}, Path("table.wav")
    )


def test_a_file_with_an_equals_sign_is_still_the_tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Zoé=1.wav").touch()
    assert recordings("Zoé=1.wav") == Path("Zoé=1.wav")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["Max=a.wav"], "'Max' is not playing"),
        (["=a.wav"], "is not playing"),
        (["Zoé=a.wav", "ZOE=b.wav"], "two recordings for Zoé"),
        (["a.wav", "b.wav"], "two recordings for the table"),
    ],
)
def test_a_mistake_is_named(given, cause):
    with pytest.raises(ArbitreError, match=cause):
        recordings(*given)

"""The recorded games, through the real engine and rules. tools/make_demos.py has what is said."""

import json
import re
import subprocess
import sys
from http.client import HTTPConnection

import numpy as np
import pytest
import soundfile

from assistant.announcer.tones import tone
from assistant.audio.files import read_audio
from assistant.audio.samples import RATE
from assistant.cli.demo import demo
from assistant.runtime.demo import recording_of
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow


def rulings(path):
    """Each answer heard, foul and pass, in order, and the final scores."""
    events = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert events[-1]["type"] == "game_over"
    ruled = [
        event["answer"] if event.get("how") == "heard" and "answer" in event else event["type"]
        for event in events
        if event["type"] in ("found", "foul", "passed")
    ]
    return ruled, [side["score"] for side in events[-1]["scores"]]


def holds(whole, part):
    """Whether the part is somewhere in the whole, at its own loudness."""
    size = len(whole) + len(part)
    match = np.fft.irfft(np.fft.rfft(whole, size) * np.fft.rfft(part, size).conj(), size)
    return match.max() > 0.8 * (part @ part)


def test_with_no_loudspeaker_it_prints_its_rulings_and_says_where_the_sound_is(tmp_path, arbitre_home):
    command = [sys.executable, "-m", "assistant", "demo", "--lang", "fr", "--events", tmp_path / "events"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--port", "0", "--no-browser"], encoding="utf-8", **pipes) as process:
        port = next(found[1] for line in process.stderr if (found := re.search(r"http://[\w.]+:(\d+)", line)))
        page = HTTPConnection("127.0.0.1", int(port), timeout=60)
        page.request("GET", "/")
        assert page.getresponse().status == 200
        page.close()
        printed, notices = process.stdout.read(), process.stderr.read()

    assert process.returncode == 0, notices
    first, second = ["à Rome", "conseil", "des oreilles"], ["les souris dansent", "en mangeant", "le moine"]
    assert rulings(tmp_path / "events") == ([*first, "foul", *second, "passed"], [2, 0])
    assert re.search(r"18\.\d s  J'entends : « .+ »\nTrouvé : conseil", printed)
    assert "Pas de haut-parleur" in notices
    [wav] = arbitre_home.iterdir()  # No game is saved.
    assert str(wav) in printed
    sound = read_audio(wav)
    assert holds(sound[27 * RATE : 31 * RATE], tone("foul")) and not holds(sound[: 27 * RATE], tone("foul"))
    assert holds(sound, read_audio(recording_of("konito", "fr"))[11 * RATE : 13 * RATE])


@pytest.mark.parametrize(
    ("language", "words"), [("fr", ["poissons", "girafes"]), ("en", ["penguins", "giraffes"])]
)
def test_two_signs_of_three_are_found_and_by_the_right_players(tmp_path, language, words):
    demo("watzit", language, output=tmp_path / "demo.wav", events=tmp_path / "events")
    found, scores = rulings(tmp_path / "events")
    assert [re.search(r"\*\*(\w+)", sign)[1] for sign in found] == words
    assert scores == [8, 7, 1]


def test_a_different_recording_is_played_aloud_to_a_different_result(
    virtual_audio, tmp_path, monkeypatch, capsys
):
    """It starts sooner, the first answer is cut out, and the reader passes."""
    original = read_audio(recording_of("konito", "en"))
    cuts = [(8.6, 13.1), (17.2, 18.6), (50.7, 53)]
    edited = np.concatenate([original[round(start * RATE) : round(end * RATE)] for start, end in cuts])
    soundfile.write(tmp_path / "edited.wav", edited, RATE)
    monkeypatch.setattr("assistant.runtime.demo.recording_of", lambda *_: tmp_path / "edited.wav")
    loudspeaker = virtual_audio.record()

    demo("konito", "en", events=tmp_path / "events")

    assert rulings(tmp_path / "events") == (["passed"], [0, 0])
    assert ".wav" not in capsys.readouterr().out
    wait_until(lambda: holds(loudspeaker.samples, tone("pass")))

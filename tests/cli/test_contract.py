"""What `arbitre`, `play` and `resume` promise to a script: with no sound device, and no terminal."""

import os
import re
import signal
import subprocess
import sys

import pytest
import soundfile

from assistant.audio.samples import RATE
from tests.cli.command import ARBITRE, arbitre, events_in, running
from tests.support.speech import face_deck, fair_face, record, round_the_table
from tests.support.virtual_audio import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_french(arbitre_home):
    (arbitre_home / "config.toml").write_text('language = "fr"')


def one_face(folder):
    return "play", "konito", "--deck", face_deck(folder), "--in-order", "--turns=1"


def test_a_recording_is_refereed_with_nothing_asked_and_nothing_saved(tmp_path, arbitre_home):
    events, sound = tmp_path / "events.jsonl", tmp_path / "referee.wav"
    recording = record(tmp_path, fair_face(), name="turn.flac")
    done = arbitre(*one_face(tmp_path), "--input", recording, "--events", events, "--output", sound)
    assert done.returncode == 0
    assert "Victoire" in done.stdout
    found = events_in(events, "found")
    assert [(event["answer"], event["how"]) for event in found] == [
        ("vilain", "heard"),
        ("le beau temps", "heard"),
        ("conseil", "heard"),
    ]
    assert [event["at"] for event in found] == pytest.approx([3, 7, 11], abs=0.7)
    assert [event["type"] for event in events_in(events, "point", "turn_over", "game_over")] == [
        "point",
        "turn_over",
        "game_over",
    ]
    samples, rate = soundfile.read(sound)
    assert abs(samples[round(found[-1]["at"] * rate) :]).max() > 0.1
    assert [path.name for path in arbitre_home.iterdir()] == ["config.toml"]


def test_each_players_recording_tells_a_find_from_a_foul(tmp_path, arbitre_home):
    lines = [*fair_face()[:3], (6.7, "other", "Le beau temps")]
    heard, events = round_the_table(lines, ["reader", "guesser", "other"]), tmp_path / "events.jsonl"
    # The second ending comes in another voice, but on the reader's own phone.
    cut = 6 * RATE
    heard["reader"][cut:], heard["other"][cut:] = heard["other"][cut:].copy(), heard["reader"][cut:].copy()
    inputs = []
    for name, speaker in {"léa=": "reader", "Max=": "guesser", "Hugo=": "other", "": ""}.items():
        soundfile.write(path := tmp_path / f"{speaker}-microphone.wav", heard[speaker], RATE)
        inputs += ["--input", f"{name}{path}"]
    (arbitre_home / "config.toml").write_text('language = "fr"\n[rules.konito]\nfirst_reader = "Léa"')
    table = ("--mode=coop", "--players=Léa,Max,Hugo", "--events", events)
    assert arbitre(*one_face(tmp_path), *table, *inputs).returncode == 0
    assert [event["type"] for event in events_in(events, "found", "foul", "suspect")] == ["found", "foul"]


def test_with_no_sound_device_it_warns_and_takes_typed_guesses_and_names_stay_text(tmp_path):
    names = ["<b>Léa</b>", "[red]Max", "{0} Zoé", "$(Tom)"]
    typed = "\nville\nVILAIN\nle beau temps\nje dirais conseil\ntermine la partie\n"
    events = tmp_path / "events.jsonl"
    done = arbitre(*one_face(tmp_path), "--players", ",".join(names), "--events", events, typed=typed)
    assert done.returncode == 0
    assert "Pas de micro" in done.stderr
    assert all(name in done.stdout for name in names)
    assert "\x1b" not in done.stdout
    assert len(events_in(events, "found")) == 3
    (over,) = events_in(events, "game_over")
    assert sorted(player for side in over["scores"] for player in side["players"]) == sorted(names)
    assert arbitre("resume").returncode == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_it_copes_with_standard_input_closed():
    command = ["sh", "-c", 'exec "$@" <&-', "sh", *ARBITRE, "play", "watzit", "--box"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    assert "Place au Watzit" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_after_a_kill_resume_restores_the_game_paused_and_a_second_instance_is_refused(tmp_path):
    with running(tmp_path, *one_face(tmp_path)) as first:
        for line in ("", "vilain"):
            first.type(line)
        first.until_event("found")
        second = arbitre("resume")
        assert (second.returncode, "autre fenêtre" in second.stderr) == (1, True)
        first.process.kill()
    face_deck(tmp_path).unlink()
    with running(tmp_path, "resume") as resumed:
        resumed.until_event("paused")
        for line in ("", "le beau temps", "conseil"):
            resumed.type(line)
        resumed.until_event("point")
        resumed.process.send_signal(signal.SIGINT)
        assert resumed.exit_status() == 0
        assert "arbitre resume" in resumed.printed


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_bare_arbitre_asks_then_draws_the_game_and_leaves_the_terminal_as_it_was():
    import termios

    keyboard, terminal = os.openpty()
    os.set_blocking(keyboard, False)
    before, shown = termios.tcgetattr(terminal), bytearray()

    def shows(text):
        try:
            shown.extend(os.read(keyboard, 1 << 16))
        except BlockingIOError:
            return text in re.sub(r"\x1b\[[?0-9;]*\w", "", shown.decode(errors="replace"))

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    process = subprocess.Popen([*ARBITRE, "--no-browser"], **streams, env=os.environ | {"TERM": "xterm"})
    try:
        steps = [("Démo", "1\n"), ("Qui joue", "Léa, Max\n"), ("À quoi", "1\n"), ("Entrée C'est parti", "\n")]
        for expected, keys in [*steps, ("Espace Trouvé", "   "), ("1 point pour Léa et Max", "q")]:
            wait_until(lambda text=expected: shows(text))
            os.write(keyboard, keys.encode())
        wait_until(lambda: shows("arbitre resume"))
        assert process.wait(60) == 0
        assert termios.tcgetattr(terminal) == before
    finally:
        process.kill()
        os.close(keyboard)
        os.close(terminal)


@pytest.mark.parametrize("arguments", ["play chess", "play konito --mode duos", "play konito --turns 0"])
def test_wrong_usage_exits_2(arguments):
    assert arbitre(*arguments.split()).returncode == 2

"""No command destroys, replaces or shows more than it should of what belongs to the user."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from assistant.audio.playback import WavOutput
from assistant.audio.samples import RATE
from assistant.cli import main, serving
from assistant.cli.options import Hosting
from assistant.cli.outputs import check_outputs
from assistant.errors import ArbitreError
from assistant.rules.actions import Action
from assistant.runtime.events import writing_events
from tests.cli.command import arbitre, events_in
from tests.support.full_disk import full_disk
from tests.support.game_loop import Scene
from tests.support.speech import face_deck, record

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they need links and limits on a file's size")

SAVED = Path(__file__).parents[1] / "runtime/saved-format-1.jsonl"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, arbitre_home):
    monkeypatch.chdir(tmp_path)
    (arbitre_home / "config.toml").write_text('language = "en"\nvoice.speak = false')
    record(tmp_path, [], seconds=0.5)
    (tmp_path / "link").symlink_to(face_deck(tmp_path))
    (tmp_path / "games").symlink_to(arbitre_home / "games")
    (arbitre_home / "games").mkdir()
    for number in (1, 2):
        shutil.copy(SAVED, f"games/{number}.jsonl")
    return tmp_path


@pytest.fixture
def run(monkeypatch, capsys):
    """In this process, which is quick. Gives the exit status and all that was printed."""

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["arbitre", *arguments.split(" ")])
        with pytest.raises(SystemExit) as stop:
            main()
        code, printed = stop.value.code, "".join(capsys.readouterr())
        return (1, printed + code) if isinstance(code, str) else (code, printed)

    return run


def contents(folder):
    files = [*folder.iterdir(), *folder.glob("games/*.jsonl")]
    return {path: path.read_bytes() for path in files if path.is_file()}


def write_sound(path, seconds):
    WavOutput(path, lambda: seconds).close()


def write_events(path, *names, append=False):
    scene = Scene()
    with writing_events(scene.game_loop, path, append):
        scene.game_loop.begin()
        for name in names:
            scene.game_loop.submit(Action(name))


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("play konito --output recording.wav", "--force"),
        ("play konito --events face.csv", "--force"),
        ("play konito --events games/1.jsonl", "--force"),
        ("demo --output recording.wav", "--force"),
        ("resume --events link", "--force"),
        ("resume --output X --events X", "another file"),
        ("resume 1 --events games/1.jsonl --force", "another file"),
        ("play konito --input recording.wav --output ./recording.wav --force", "another file"),
        ("play konito --deck face.csv --events link --force", "another file"),
    ],
)
def test_an_output_that_would_destroy_a_file_is_refused(run, folder, arguments, remedy):
    before = contents(folder)
    status, printed = run(arguments)
    assert (status, remedy in printed) == (1, True)
    assert contents(folder) == before


def test_our_own_output_is_replaced_only_by_its_own_kind_and_keeps_its_mode(folder):
    sound, events = folder / "out.wav", folder / "out.jsonl"
    for mode in (0o600, 0o640):
        check_outputs(Hosting(sound, events), force=False)
        write_sound(sound, 1)
        write_events(events, "start")
        if mode == 0o640:
            assert [path.stat().st_mode & 0o777 for path in (sound, events)] == [0o600, 0o600]
        for path in (sound, events):
            path.chmod(mode)
    assert len(events_in(events, "turn_started")) == 1
    for swapped in (Hosting(output=events), Hosting(events=sound)):
        with pytest.raises(ArbitreError, match="--force"):
            check_outputs(swapped, force=False)
        check_outputs(swapped, force=True)


def test_a_disk_that_fills_leaves_the_earlier_sound_whole(folder):
    write_sound(folder / "out.wav", 1)
    before = contents(folder)
    with pytest.raises(ArbitreError, match=r"Cannot write .*out\.wav"), full_disk(beyond=3 * RATE):
        write_sound(folder / "out.wav", 2)
    assert contents(folder) == before


@pytest.mark.parametrize(("append", "room"), [(False, -10), (False, 10), (True, 10)])
def test_a_disk_that_fills_leaves_the_earlier_events_whole(folder, append, room):
    path = folder / "out.jsonl"
    write_events(path)
    before = contents(folder)
    with pytest.raises(ArbitreError, match="Cannot write"), full_disk(beyond=path.stat().st_size + room):
        write_events(path, "start", "found", append=append)
    assert contents(folder) == before


def test_saved_games_are_listed_and_discarded_by_command(run):
    Path("games/3.jsonl").write_text("?")
    status, printed = run("saved")
    assert status == 0
    assert all(
        words in printed
        for words in ("2. Konito", "Panda, Koala", "Owls, 1", "Saved on", "3.jsonl is damaged")
    )
    assert run("saved discard 1 9")[0] == run("resume 9")[0] == 1
    assert Path("games/1.jsonl").exists()
    assert run("saved discard 1 3")[0] == 0
    assert [path.name for path in Path("games").glob("*.jsonl")] == ["2.jsonl"]


@pytest.mark.parametrize(
    "arguments",
    [
        "play konito --input {}",
        "play konito --deck {} --input x",
        "resume --events {}",
        "judge {}",
        "deck check {}",
        "demo {}",
    ],
)
def test_a_terminal_escape_in_a_name_is_never_printed(run, arguments):
    name = "\x1b]0;owned\x07\x9b2J"
    Path(name).write_text("?")
    status, printed = run(arguments.format(name))
    assert status and "owned" in printed
    assert not any(code in printed for code in ("\x1b]", "\x07", "\x9b"))


@pytest.mark.slow
def test_faulty_rows_are_named_and_an_endless_line_is_cut(folder):
    with (folder / "face.csv").open("a") as deck:
        deck.write("easy,Qui dort,\n")
    typed = f"\n{'x' * 4096}q\nvilain\nq\n"
    done = arbitre("play", "konito", "--deck=face.csv", "--in-order", "--turns=1", "--events=e", typed=typed)
    assert "row 5" in done.stderr
    assert len(events_in(folder / "e", "found")) == 1


@pytest.mark.slow
def test_a_chosen_game_is_resumed_and_force_replaces_a_file(folder):
    done = arbitre("resume", 1, "--events", "face.csv", "--force", typed="q\n")
    assert "arbitre resume 1" in done.stderr
    assert events_in(folder / "face.csv", "score")


@pytest.mark.slow
def test_a_game_with_a_port_and_no_input_is_left_when_nobody_comes():
    impatient = f"import {serving.__name__} as s, assistant.cli as c; s._ARRIVAL_SECONDS = 1; c.main()"
    command = [sys.executable, "-c", impatient, "play", "konito", "--port", "0", "--no-browser"]
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120, check=True)

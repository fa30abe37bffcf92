import errno
import os
import random
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from assistant.errors import ArbitreError
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.saved import Journal, SavedGame, read_saved
from assistant.runtime.unfinished import discard, find, on_offer, reopen, unfinished_games
from tests.runtime import killed_games
from tests.support.game_loop import Scene

FIXTURE = Path(__file__).with_name("saved-format-1.jsonl")


@pytest.fixture
def journal():
    journal = Journal(SavedGame(killed_games.setup()))
    yield journal
    journal.close()


def started(journal, *names):
    scene = Scene(journal=journal)
    scene.game_loop.begin()
    for name in names:
        assert scene.game_loop.submit(Action(name))
    return scene


def left(*names):
    """A game that was quit after these actions."""
    with closing(Journal(SavedGame(killed_games.setup()))) as journal:
        started(journal, *names)


def saved_before(home, content):
    """As the first release left it."""
    path = home / "games/1.jsonl"
    path.parent.mkdir()
    path.write_bytes(content)
    path.parent.chmod(0o755)
    path.chmod(0o644)
    return path


def resumed_number(number=None, *names):
    with closing(reopen(number)) as journal:
        started(journal, *names)
    return journal.slot.number


def full(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_resuming_restores_scores_cards_and_turn_with_the_clock_paused(journal):
    first = started(journal, "start", "found", "found", "found", "found")
    first.run(iter([17.5]))
    journal.close()

    second = Scene(journal=reopen())
    second.run(iter([30]))
    reader = first.view.player
    assert (second.view.sides, second.view.player) == (first.view.sides, reader)
    assert second.game_loop.secret(reader).cards == first.game_loop.secret(reader).cards
    assert second.view.clock.paused
    assert second.view.clock.left == pytest.approx(60 - 17.5, abs=1.1)

    second.game_loop.leaving = False
    second.game_loop.submit(Action("resume"))
    second.game_loop.submit(Action("undo"))
    assert not any(line.how for line in second.game_loop.secret(reader).cards[0].lines)


def test_each_action_is_on_disk_before_it_is_announced(journal, arbitre_home, monkeypatch):
    scene, synced, when_sounded = started(journal), [], []
    monkeypatch.setattr(
        os, "fsync", lambda _: synced.append(len(read_saved(arbitre_home / "games/1.jsonl").log))
    )
    monkeypatch.setattr(scene.audio_io.speaker, "tone", lambda _: when_sounded.append(synced[-1]))
    for name in ("start", "found", "foul"):
        scene.game_loop.submit(Action(name))
    assert when_sounded[:3] == [1, 2, 3]


@pytest.mark.slow
def test_a_log_cut_at_any_byte_of_its_last_record_loses_only_that_record(journal, arbitre_home):
    log = started(journal, "start", "found", "foul").game.log
    journal.close()
    path = arbitre_home / "games/1.jsonl"
    whole = path.read_bytes()
    cuts = range(whole.rindex(b"\n", 0, -1) + 1, len(whole) - 1)
    assert len(cuts) > 10
    for cut in cuts:
        # After a power cut, some file systems fill the rest with zeros.
        path.write_bytes(whole[:cut] + b"\0" * (cut % 2 * 9))
        reopened = reopen()
        assert (reopened.saved.log, reopened.saved.set_aside) == (log[:-1], 0)
        after = started(reopened, "found").game.log
        reopened.close()
        assert read_saved(path).log == after


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.slow
def test_200_kills_lose_nothing_that_was_announced(tmp_path, monkeypatch):
    command = [sys.executable, "-m", "tests.runtime.killed_games", tmp_path, "200"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    setup, lengths = killed_games.setup(), set()
    for seed in range(200):
        monkeypatch.setenv("ARBITRE_HOME", str(tmp_path / str(seed)))
        told = [int(length) for length in (tmp_path / f"{seed}.told").read_text().split()]
        if (journal := reopen()) is None:
            assert not told
            continue
        journal.close()
        saved, unbroken, rng = journal.saved, Game(setup), random.Random(seed)
        assert not saved.set_aside
        assert len(saved.log) >= max(told, default=0)
        while len(unbroken.log) < len(saved.log):
            unbroken.apply(killed_games.next_action(unbroken, rng))
        resumed = saved.replayed()
        assert resumed.table_view(0) == unbroken.table_view(0)
        assert all(resumed.secret_view(name) == unbroken.secret_view(name) for name in setup.players)
        lengths.add(len(saved.log))
    assert len(lengths) >= 5


def test_a_game_saved_in_format_1_opens_without_its_deck():
    saved = read_saved(FIXTURE)
    game = saved.replayed()
    view = game.table_view(saved.at)
    assert sorted(side.score for side in view.sides) == [0, 1]
    assert [(line.answer, line.how) for line in game.secret_view(view.player).cards[0].lines] == [
        ("dîne", "told"),
        ("la force", ""),
        ("tel fils", ""),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\n", "damaged"),
        (b"[1]\n", "damaged"),
        (b'{"format": 1, "setup": {}}\n', "damaged"),
        (b'{"format": 2}\n', "newer"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_named_and_kept(arbitre_home, content, message):
    path = arbitre_home / "games/7.jsonl"
    path.parent.mkdir()
    path.write_bytes(content)
    with pytest.raises(ArbitreError, match=f"7.jsonl.*{message}"):
        reopen()
    assert path.read_bytes() == content


def test_a_damaged_game_resumes_from_before_the_damage_and_its_original_is_kept(journal, arbitre_home):
    started(journal, "start", "found", *["pause", "resume"] * 4)
    journal.close()
    path = arbitre_home / "games/1.jsonl"
    lines = path.read_bytes().splitlines(keepends=True)
    assert len(lines) == 12
    path.write_bytes(damaged := b"".join([*lines[:4], b"???\n", *lines[5:]]))
    assert find(1).set_aside == 8

    with closing(reopen()) as reopened:
        scene = started(reopened)
        reopened.discard()  # As at the game's end.
    assert [action.name for action in scene.game.log] == ["start", "found", "pause"]
    assert "ses 8 dernières actions sont mises de côté" in scene.captions[0].text
    assert str(reopened.original) in scene.captions[1].text
    assert reopened.original.read_bytes() == damaged


def test_a_damaged_game_is_left_alone_while_no_copy_of_it_can_be_made(arbitre_home, monkeypatch):
    path = saved_before(arbitre_home, FIXTURE.read_bytes().replace(b'"start"', b'"sta', 1))
    damaged = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with closing(reopen()) as reopened:
        started(reopened, "start")
    assert path.read_bytes() == damaged


def test_a_second_instance_neither_resumes_nor_touches_the_first_ones_game(journal, arbitre_home):
    first = started(journal, "start")
    assert reopen() is None
    other = Journal(SavedGame(journal.saved.setup))
    started(other, "start", "foul")
    other.discard()
    other.close()
    first.game_loop.submit(Action("found"))
    assert read_saved(arbitre_home / "games/1.jsonl").log == first.game.log


def test_a_full_disk_warns_once_and_catches_up_when_there_is_room(journal, arbitre_home, monkeypatch):
    scene = started(journal, "start")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for _ in range(3):
            assert scene.game_loop.submit(Action("found"))
    scene.game_loop.submit(Action("found"))
    assert len([caption for caption in scene.captions if "No space left" in caption.text]) == 1
    assert read_saved(arbitre_home / "games/1.jsonl").log == scene.game.log


def test_play_goes_on_where_nothing_can_be_written(journal, arbitre_home):
    shutil.rmtree(arbitre_home)
    arbitre_home.touch()  # Permissions would not stop root.
    scene = started(journal, "start", "found", "found", "found")
    assert scene.told("point")
    assert len([caption for caption in scene.captions if caption.notice]) == 1


@pytest.mark.slow
def test_no_game_is_dropped_to_make_room_for_another():
    for _ in range(21):
        left("start")
    assert [game.number for game in unfinished_games()] == list(range(21, 0, -1))


@pytest.mark.parametrize("before_leaving", [(), ("score",), ("pause",)])
def test_a_game_left_before_its_first_move_does_not_hide_an_unfinished_one(before_leaving):
    left("start")
    with closing(Journal(SavedGame(killed_games.setup()))) as mistake:
        scene = started(mistake)
        for name in before_leaving:
            scene.game_loop.submit(Action(name))
    assert resumed_number() == 1
    assert [game.number for game in on_offer()] == [1]
    assert [(game.number, game.begun) for game in unfinished_games()] == [(1, True), (2, False)]


def test_the_game_played_last_is_the_one_resumed():
    left("start")
    left("start")
    assert [resumed_number(), resumed_number(1, "resume", "found"), resumed_number()] == [2, 1, 1]


def test_a_game_is_not_discarded_while_in_play_nor_once_it_has_changed(journal, arbitre_home):
    started(journal, "start")
    (listed,) = unfinished_games()
    with pytest.raises(ArbitreError, match="another window"):
        discard(listed)
    journal.close()
    os.utime(arbitre_home / "games/1.jsonl", (0, 0))
    with pytest.raises(ArbitreError, match="played since"):
        discard(listed)
    discard(find(1))
    assert unfinished_games() == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_saved_games_are_private_even_those_saved_before(arbitre_home):
    saved_before(arbitre_home, FIXTURE.read_bytes())
    left("start")
    files = [arbitre_home / "games", *arbitre_home.glob("games/*")]
    assert {"1.jsonl", "2.jsonl"} <= {path.name for path in files}
    assert [path for path in files if path.stat().st_mode & 0o077] == []

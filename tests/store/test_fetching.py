import errno
import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from assistant import paths
from assistant.errors import ArbitreError
from assistant.store import installing
from assistant.store.folders import unloadable
from assistant.store.models import ensure, from_folder, is_present
from tests.support.publisher import ARCHIVE, WEIGHTS

pytestmark = pytest.mark.slow


def fetched(notices=None):
    folder = ensure("small", ([] if notices is None else notices).append)
    return (folder / "am" / "final.mdl").read_bytes()


def part():
    return paths.models() / ".small.partial" / "downloads" / "small.zip"


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_model_is_fetched_once_with_progress_on_standard_error(publisher, capsys):
    publisher.offer("small", "honest")
    notices = []

    assert fetched(notices) == fetched(notices) == WEIGHTS

    assert len(publisher.asked) == len(notices) == 1
    assert "MIT" in notices[0]
    printed = capsys.readouterr()
    assert (printed.out, printed.err.splitlines()[-1]) == ("", "Small: 100%")
    assert not part().parent.exists()


@pytest.mark.parametrize("manner", ["refusing", "hanging-up", "lying", "endless"])
def test_a_failing_source_is_asked_once_and_then_the_next(publisher, manner):
    publisher.offer("small", manner, "honest")

    assert fetched() == WEIGHTS
    assert publisher.asked == [(manner, 0), ("honest", 0)]


def test_with_no_source_left_the_error_names_each_failure_and_the_remedy(publisher):
    publisher.offer("small", "hanging-up", "refusing", "lying")

    with pytest.raises(
        ArbitreError, match=r"not be reached.*answered 403.*wrong checksum.*models fetch small"
    ):
        fetched()
    assert not is_present("small")


def test_a_dropped_connection_resumes(publisher):
    publisher.offer("small", "dropping")

    assert fetched() == WEIGHTS
    starts = [start for _, start in publisher.asked]
    assert len(starts) > 2
    assert starts == sorted(set(starts))


@pytest.mark.parametrize(
    ("manner", "kept"),
    [
        ("no-ranges", ARCHIVE[:1000]),
        ("honest", b"rubbish"),
        ("honest", ARCHIVE[::-1]),
        ("honest", ARCHIVE * 2),
    ],
    ids=["no ranges", "bad start", "bad whole", "too long"],
)
def test_a_part_that_cannot_be_resumed_is_fetched_again(publisher, manner, kept):
    publisher.offer("small", manner)
    part().parent.mkdir(parents=True)
    part().write_bytes(kept)

    assert fetched() == WEIGHTS


def test_a_killed_download_leaves_no_model_and_no_lock_and_is_resumed(publisher):
    arguments = (publisher.offer("small", "stalling"), paths.models() / "small", print)
    process = multiprocessing.get_context("spawn").Process(target=installing.fetch, args=arguments)
    process.start()
    try:
        wait_until(lambda: part().exists() and part().stat().st_size)
    finally:
        process.kill()
        process.join()
    assert not is_present("small")

    publisher.offer("small", "honest")

    assert fetched() == WEIGHTS
    assert publisher.asked[-1][1] > 0


def test_two_at_once_download_once(publisher):
    publisher.offer("small", "stalling")
    notices = []

    with ThreadPoolExecutor() as pool:
        both = [pool.submit(fetched, notices) for _ in range(2)]
        wait_until(lambda: any("Waiting" in notice for notice in notices))
        publisher.go_on.set()

    assert [one.result() for one in both] == [WEIGHTS, WEIGHTS]
    assert len(publisher.asked) == 1


@pytest.mark.parametrize("name", ["am/final.mdl", "receipt.json"])
@pytest.mark.parametrize(
    "harm",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[::-1]),
    ],
)
def test_a_damaged_model_is_named_with_its_remedy(publisher, name, harm):
    publisher.offer("small", "honest")
    harm(ensure("small", print) / name)

    with pytest.raises(ArbitreError, match=f"damaged: {name}.*arbitre models fetch small"):
        fetched()


def test_a_full_disk_is_named_and_the_download_is_kept(publisher, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    publisher.offer("small", "honest")
    with monkeypatch.context() as patch:
        patch.setattr("shutil.copyfileobj", full)
        with pytest.raises(ArbitreError, match="is full"):
            fetched()

    assert not is_present("small")
    assert fetched() == WEIGHTS
    assert len(publisher.asked) == 1


def test_a_disk_too_small_is_told_before_the_download(publisher):
    publisher.offer("small", "honest", installed_megabytes=10**12)

    with pytest.raises(ArbitreError, match=r"needs 1000000000000 MB of free space.*ARBITRE_MODELS"):
        fetched()
    assert not publisher.asked


def test_a_folder_whose_name_is_not_utf_8_is_named_before_the_download(publisher, tmp_path, monkeypatch):
    publisher.offer("small", "honest")
    folder = tmp_path / os.fsdecode("modèles".encode("latin-1"))
    (folder / "am").mkdir(parents=True)
    (folder / "am" / "final.mdl").touch()
    monkeypatch.setenv("ARBITRE_MODELS", str(folder))

    for use in fetched, lambda: from_folder(folder):
        with pytest.raises(ArbitreError, match=r"mod.les.* is not in UTF-8"):
            use()
    assert not publisher.asked


def test_only_a_model_that_can_be_fetched_again_is_to_be_removed():
    assert "models remove whisper-tiny" in unloadable(paths.models() / "whisper-tiny", ValueError()).remedy
    assert "remove" not in unloadable(paths.models() / "mine", ValueError()).remedy


def test_a_models_folder_that_cannot_be_made_is_named(publisher):
    publisher.offer("small", "honest")
    paths.models().write_text("a file in the way")

    with pytest.raises(ArbitreError, match=r"cannot be written.*ARBITRE_MODELS"):
        fetched()


def test_a_model_that_is_there_needs_no_network_code():
    ensure("voice-encoder", print)
    script = (
        "import sys; from assistant.store.models import ensure; ensure('voice-encoder', print);"
        "print(*{'socket', 'requests', 'numpy', 'rich'} & sys.modules.keys())"
    )

    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )

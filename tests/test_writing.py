import os
import stat

import pytest

from assistant.errors import ArbitreError
from assistant.writing import check_replaceable, explained, replacing, write_whole
from tests.support.disks import full_disk


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").write_bytes(b"old")
    return tmp_path / "old"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("name", ["old", "new"])
@pytest.mark.parametrize("size", [100, 100_000])
def test_a_full_disk_changes_nothing(old, name, size):
    path = old.with_name(name)
    with pytest.raises(ArbitreError, match="free space"), explained(path), full_disk(after=10):
        write_whole(path, bytes(size))
    assert [*old.parent.iterdir()] == [old]
    assert old.read_bytes() == b"old"


def test_an_interruption_changes_nothing(old):
    with pytest.raises(KeyboardInterrupt), replacing(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [*old.parent.iterdir()] == [old]
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize("before", [0o600, 0o640, 0o666, 0o755])
def test_the_mode_is_kept_and_the_draft_is_private(old, before):
    old.chmod(before)
    with replacing(old) as file:
        file.write(b"new")
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == 0o600
    assert (old.read_bytes(), mode(old)) == (b"new", before)


def test_a_new_file_is_like_any_other_unless_it_is_private(old):
    write_whole(old.with_name("usual"), b"")
    write_whole(old.with_name("secret"), b"", private=True)
    assert (mode(old.with_name("usual")), mode(old.with_name("secret"))) == (mode(old), 0o600)


@pytest.mark.parametrize("target", ["old", "not there yet"])
def test_a_link_stays_a_link(old, target):
    link = old.with_name("link")
    link.symlink_to(target)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert old.with_name(target).read_bytes() == b"new"


@pytest.mark.parametrize("name", ["loop", "folder", "absent/file", "old/file"])
def test_what_cannot_be_a_file_is_explained(old, name):
    old.with_name("loop").symlink_to("loop")
    old.with_name("folder").mkdir()
    with pytest.raises(ArbitreError, match="Cannot write"), explained(old.parent / name):
        write_whole(old.parent / name, b"new")


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        check_replaceable(pipe, "a note", lambda _: False)
        write_whole(pipe, b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()


def test_only_somebody_elses_content_needs_force(old):
    old.with_name("link").symlink_to(old)
    for path in (old, old.with_name("link")):
        with pytest.raises(ArbitreError, match=r"not a note that Arbitre wrote.*--force"):
            check_replaceable(path, "a note", lambda _: False)
    check_replaceable(old, "a note", lambda _: False, force=True)
    check_replaceable(old, "a note", lambda _: True)
    old.with_name("empty").touch()
    for name in ("empty", "absent"):
        check_replaceable(old.with_name(name), "a note", lambda _: False)

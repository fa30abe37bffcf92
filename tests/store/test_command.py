import pytest
from typer.testing import CliRunner

from assistant import paths
from assistant.cli.models import app
from assistant.errors import ArbitreError
from assistant.store.models import installed


def models(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def test_a_model_is_listed_fetched_verified_mended_and_removed(publisher):
    publisher.offer("small", "honest")
    assert "absent" in models().stdout
    assert models("verify").exit_code == 0
    assert models("verify", "small").exit_code == 1

    assert models("fetch", "small").stdout == "small: ready\n"
    assert "present" in models("list").stdout
    assert models("verify").stdout == "small: intact\n"

    (installed("small") / "am" / "final.mdl").write_bytes(b"oops")
    result = models("verify")
    assert (result.exit_code, "final.mdl has changed" in result.stderr) == (1, True)
    models("fetch", "small")
    assert installed("small")

    assert models("remove", "small").stdout == "small: removed\n"
    assert not [path for path in paths.models().iterdir() if path.is_dir()]


def test_one_failure_does_not_stop_the_others(publisher):
    publisher.offer("first", "refusing")
    publisher.offer("second", "honest")

    result = models("fetch")

    assert (result.exit_code, result.stdout) == (1, "second: ready\n")
    assert "answered 403" in result.stderr


@pytest.mark.parametrize("command", ["fetch", "verify", "remove"])
def test_a_name_that_is_no_model_lists_the_real_ones(publisher, command):
    publisher.offer("small", "honest")

    with pytest.raises(ArbitreError, match="Choose among small"):
        models(command, "..")


def test_a_stocked_folder_serves_a_machine_with_no_network(publisher, tmp_path, monkeypatch):
    for name in ("first", "second"):
        publisher.offer(name, "honest")
    models("fetch", "first")
    assert models("stock", tmp_path / "stick").exit_code == 0
    monkeypatch.setenv("ARBITRE_MODELS", str(tmp_path / "offline"))

    assert models("fetch", "--from", tmp_path / "stick").exit_code == 0

    assert installed("first") and installed("second")
    assert len(publisher.asked) == 2


def test_an_empty_or_damaged_stock_installs_nothing(publisher, tmp_path):
    publisher.offer("small", "honest")
    with pytest.raises(ArbitreError, match="does not hold any model"):
        models("fetch", "--from", tmp_path / "stick")

    models("stock", tmp_path / "stick")
    (tmp_path / "stick" / "small" / "am" / "final.mdl").write_bytes(b"oops")
    result = models("fetch", "--from", tmp_path / "stick")

    assert (result.exit_code, "is damaged" in result.stderr, installed("small")) == (1, True, None)


def test_a_users_folder_with_a_models_name_is_not_replaced(publisher, tmp_path):
    publisher.offer("small", "honest")
    (tmp_path / "small").mkdir()
    (tmp_path / "small" / "notes.txt").write_text("mine")

    assert models("stock", tmp_path).exit_code == 1
    assert (tmp_path / "small" / "notes.txt").read_text() == "mine"


def test_a_users_folder_with_a_models_name_is_not_removed(publisher):
    publisher.offer("small", "honest")
    (paths.models() / "small").mkdir(parents=True)
    (paths.models() / "small" / "notes.txt").write_text("mine")

    assert models("remove", "small").exit_code == 1
    assert (paths.models() / "small" / "notes.txt").read_text() == "mine"


def test_a_large_model_is_fetched_only_by_name(publisher):
    publisher.offer("large", "honest", on_request=True)

    assert "left out" in models("fetch").stderr
    assert not publisher.asked
    assert models("fetch", "large").stdout == "large: ready\n"

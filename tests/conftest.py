"""Keeps every test away from the user's games, settings, sound devices and browser."""

import random
import re
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from assistant import paths
from assistant.languages.messages import set_host_language
from assistant.store.manifest import known_models
from tests.support.game_loop import speakers_closed  # noqa: F401 (a fixture for every test)
from tests.support.virtual_audio import virtual_audio  # noqa: F401 (a fixture for every test)

# These models are tested where somebody has fetched them.
_MAY_BE_MISSING = re.compile(r"vosk-(fr|en) has not been fetched")
# These need more than the README's test command installs. .ci/run asks for them.
_ON_REQUEST = ("parakeet", "pipewire")
_SLOW_FIXTURES = {"virtual_audio", "chromium", "served_table"}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")
    parser.addoption(
        "--with", action="append", default=[], choices=_ON_REQUEST, help="Also run the tests with this mark."
    )


def pytest_collection_modifyitems(config, items):
    unwanted = set(_ON_REQUEST) - set(config.getoption("with"))
    left_out = {item for item in items if any(map(item.get_closest_marker, unwanted))}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def pytest_configure(config):
    """Before anything is collected, so that fixtures of any scope are covered."""
    home, patch = tempfile.TemporaryDirectory(prefix="arbitre-tests-"), pytest.MonkeyPatch()
    config.add_cleanup(home.cleanup)
    config.add_cleanup(patch.undo)
    patch.setenv("ARBITRE_HOME", home.name)
    patch.setenv("ARBITRE_BACKGROUND", "off")
    patch.setenv("BROWSER", "true")
    patch.setenv("LANG", "C.UTF-8")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        patch.delenv(name, raising=False)
    # A test that wants devices asks for `virtual_audio`.
    patch.setenv("PULSE_SERVER", "unix:/nonexistent")
    patch.setenv("ALSA_CONFIG_PATH", str(Path(__file__).parent / "support" / "asound.conf"))


@cache
def small_models():
    """A folder of links to the user's models, less the large one, which `auto` would otherwise take."""
    folder = tempfile.TemporaryDirectory(prefix="arbitre-models-")
    for model in known_models():
        if not model.on_request and (own := paths.models() / model.name).exists():
            Path(folder.name, model.name).symlink_to(own)
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Not a fixture, so that it covers fixtures of any scope."""
    with pytest.MonkeyPatch.context() as patch:
        if not item.get_closest_marker("parakeet"):
            patch.setenv("ARBITRE_MODELS", small_models().name)
        return (yield)


def pytest_itemcollected(item):
    if _SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def errors_in_english():
    """A game that an earlier test hosted has left its own language."""
    set_host_language("en")


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """A game that is given no seed is dealt the same way at each run of its test."""
    seeds = SimpleNamespace(randbelow=random.Random(0).randrange)
    monkeypatch.setattr("assistant.runtime.preparing.secrets", seeds)


@pytest.fixture(autouse=True)
def arbitre_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ARBITRE_HOME", str(home))
    return home


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _unless_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _unless_skipped((yield), collector.config)


def _unless_skipped(report, config):
    if report.skipped and config.getoption("no_skips") and not hasattr(report, "wasxfail"):
        reason = report.longrepr[-1]
        if not _MAY_BE_MISSING.search(reason):
            report.outcome, report.longrepr = "failed", f"{reason} (and --no-skips forbids it)"
    return report

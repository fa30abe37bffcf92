import logging
from contextlib import closing

import pytest

from assistant.ui.web import presses
from tests.ui.web.pages import Devices, running_chromium
from tests.ui.web.served_table import ServedTable


@pytest.fixture
def human_pace():
    """Without it, a button may be pressed as soon as it comes."""


@pytest.fixture
def served_table(request, caplog, monkeypatch):
    """Parametrise it indirectly to change settings. The server must log no fault."""
    if "human_pace" not in request.fixturenames:
        monkeypatch.setattr(presses, "REACTION_SECONDS", 0)
    with closing(ServedTable(**getattr(request, "param", {}))) as served_table:
        yield served_table
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture(scope="module")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def devices(chromium):
    with closing(Devices(chromium)) as devices:
        yield devices
    assert devices.faults == []

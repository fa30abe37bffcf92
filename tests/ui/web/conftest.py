import logging
from contextlib import closing

import pytest

from tests.ui.web.hall import Hall
from tests.ui.web.pages import Devices, running_chromium


@pytest.fixture
def hall(request, caplog):
    """Parametrise it indirectly to change settings. The server must log no fault."""
    with closing(Hall(**getattr(request, "param", {}))) as hall:
        yield hall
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

"""Retake the manual's pictures of the table page and of three phones: python -m tools.make_pictures"""

import base64
import os
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from playwright.sync_api import Page

from assistant.runtime.recognition import Hearing
from tests.ui.web.pages import Devices, running_chromium
from tests.ui.web.served_table import ServedTable

_DOCS = Path(__file__).parent.parent / "docs"
_PLAYERS = ("Lucy", "Max", "Zoe", "Hugo")
_SIDE_BY_SIDE = '<body style="margin:0;background:#0e052f;display:flex;justify-content:space-evenly">{}'
_PHONE = '<img style="margin:28px 0;border-radius:20px" src="data:image/png;base64,{}">'


def settled(page: Page) -> bytes:
    page.wait_for_timeout(4000)
    return page.screenshot()


def main() -> None:
    with ExitStack() as stack:
        os.environ["ARBITRE_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        served = stack.enter_context(closing(ServedTable()))
        devices = stack.enter_context(closing(Devices(stack.enter_context(running_chromium()))))
        served.recognition.state = Hearing.LISTENING
        served.play("konito", players=_PLAYERS, rules={"konito.turn_seconds": 60}, decks=(), seed=3)
        table = devices.open(served.table.url, color_scheme="dark")
        invitation = served.table.phones_on()
        reader, opponent = (devices.phone(invitation, one, color_scheme="dark") for one in _PLAYERS[:2])
        for page in reader, opponent:
            page.set_viewport_size({"width": 390, "height": 664})
        for action in ("start", *["found"] * 7):
            served.do(action)
        (_DOCS / "table.png").write_bytes(settled(table))
        phones = [settled(reader), settled(opponent)]
        served.play("watzit", players=_PLAYERS, decks=())
        served.do("start")
        phones.append(settled(opponent))
        sheet = devices.open("about:blank")
        sheet.set_content(
            _SIDE_BY_SIDE.format("".join(_PHONE.format(base64.b64encode(one).decode()) for one in phones))
        )
        sheet.screenshot(path=_DOCS / "phones.png")


if __name__ == "__main__":
    main()

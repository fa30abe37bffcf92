"""The table page beside the terminal: serve it, say where it is, and open it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.announcer.catalogue import Catalogue
from assistant.cli.options import Hosting, notify
from assistant.errors import ArbitreError
from assistant.runtime.loop import GameLoop
from assistant.settings import Settings

if TYPE_CHECKING:
    from assistant.ui.web import Table

_ARRIVAL_SECONDS = 20


class Page:
    """`table` is None if no port could be had and none was asked for: play goes on without it.

    While it is `awaited`, it counts as watched however long people take to come.
    """

    def __init__(self, table: "Table | None", settings: Settings, how: Hosting) -> None:
        self.table = table
        self.awaited = False
        self._asked_for = how.port is not None
        # A window that opened by itself would take a screen reader away from the terminal.
        self._opens = settings.table.browser and not (how.no_browser or how.plain or settings.terminal.plain)
        self._announced = False
        self._expected_until = 0.0

    def where(self, catalogue: Catalogue) -> list[str]:
        if not self.table:
            return []
        lines = [catalogue.text("table.terminal.where", url=self.table.url)]
        if invitation := self.table.invitation:
            place = f"http://{invitation.addresses[0]}:{invitation.port}/"
            lines.append(catalogue.text("table.terminal.phones", url=place, code=invitation.code))
        return lines

    def open(self, catalogue: Catalogue) -> None:
        """Only the first call does anything."""
        if not self.table or self._announced:
            return
        self._announced = True
        for line in self.where(catalogue):
            notify(line)
        if self._opens and (_has_desktop() or os.environ.get("BROWSER")):
            threading.Thread(target=_browse, args=(self.table.url,), daemon=True).start()
        if (self._opens and _has_desktop()) or _has_no_input() or self._asked_for:
            self._expected_until = time.monotonic() + _ARRIVAL_SECONDS

    def report(self, text: str) -> None:
        """A notice, for the terminal and for a page that waits."""
        notify(text)
        if self.table:
            self.table.report(text)

    def watched(self, over: bool = False) -> bool:
        """Whether somebody is at the page or, unless the game is `over`, is expected there."""
        expected = self.awaited or time.monotonic() < self._expected_until
        return self.table is not None and (self.table.watched or (expected and not over))


@contextmanager
def serving(settings: Settings, how: Hosting) -> Iterator[Page]:
    from assistant.ui.web import Table

    table = None
    try:
        table = Table(settings, how.port)
    except ArbitreError as error:
        if how.port is not None:
            raise
        notify(str(error))
    try:
        yield Page(table, settings, how)
    finally:
        if table:
            table.close()


@contextmanager
def watching(settings: Settings, how: Hosting) -> Iterator[Callable[[GameLoop], None]]:
    """For a recording, which is served only on a port that was asked for. Yields the way to show it."""
    if how.port is None:
        yield lambda _: None
        return
    with serving(settings, how) as page:
        assert page.table
        page.open(Catalogue(settings.spoken_language))
        yield page.table.show


def _has_desktop() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _has_no_input() -> bool:
    with suppress(OSError, ValueError, AttributeError):
        return os.path.samestat(os.fstat(sys.stdin.fileno()), Path(os.devnull).stat())
    return False


def _browse(url: str) -> None:
    """From a process apart, so that the browser neither prints over the game nor dies of its Ctrl-C."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-I", "-m", "webbrowser", "-t", url]
    with suppress(OSError):
        subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True, check=False)

"""Setting a game up on the table page, alone or in a race with the terminal's questions."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeAlias

from assistant.announcer.catalogue import Catalogue
from assistant.cli.options import notify
from assistant.cli.serving import Page
from assistant.rules.setup import Setup
from assistant.runtime.saved import Journal
from assistant.settings import Settings
from assistant.ui.terminal.keyboard import has_terminal
from assistant.ui.web import NewGame, SetupPage

Plan: TypeAlias = NewGame | Journal

_POLL_SECONDS = 0.1


class _PageAnsweredError(Exception):
    pass


def set_up_on_page(page: Page, settings: Settings, last: Setup | None = None, fault: str = "") -> Plan | None:
    """None if the page is closed, and there is no terminal either."""
    catalogue = Catalogue(settings.spoken_language)

    def wait(setup_page: SetupPage) -> None:
        notify(catalogue.text("table.terminal.set_up_there"))
        while not setup_page.answer and (has_terminal() or page.watched()):
            time.sleep(_POLL_SECONDS)

    return _set_up(page, settings, wait, last, fault)


def set_up_anywhere(
    page: Page, settings: Settings, ask: Callable[[SetupPage], Plan | None]
) -> tuple[Plan | None, bool]:
    """The first plan made, by `ask` in the terminal or on the page, and whether it was on the page."""
    catalogue, on_page = Catalogue(settings.spoken_language), False

    def race(setup_page: SetupPage) -> Plan | None:
        nonlocal on_page
        if page.table:
            print(catalogue.text("table.terminal.here_or_there"))
        with suppress(_PageAnsweredError), _answering_first(lambda: setup_page.answer is not None):
            return ask(setup_page)
        print(f"\n{catalogue.text('table.terminal.set_up_done')}")
        on_page = True
        return None

    return _set_up(page, settings, race), on_page


def _set_up(
    page: Page,
    settings: Settings,
    attend: Callable[[SetupPage], Plan | None],
    last: Setup | None = None,
    fault: str = "",
) -> Plan | None:
    setup_page, plan = SetupPage(settings, last, fault), None
    try:
        with ExitStack() as stack:
            if page.table:
                stack.enter_context(page.table.setting_up(setup_page))
            page.open(Catalogue(settings.spoken_language))
            plan = attend(setup_page) or setup_page.answer
    finally:
        if isinstance(setup_page.answer, Journal) and plan is not setup_page.answer:
            setup_page.answer.close()
    return plan


@contextmanager
def _answering_first(answered: Callable[[], bool]) -> Iterator[None]:
    """Meanwhile `input` gives up as soon as the page has `answered`."""
    terminal = sys.stdin

    class Interruptible(io.TextIOBase):
        def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
            while not _line_typed():
                if answered():
                    _drop_typing()
                    raise _PageAnsweredError
            return terminal.readline()

    sys.stdin = Interruptible()
    try:
        yield
    finally:
        sys.stdin = terminal


if sys.platform == "win32":
    import msvcrt

    def _line_typed() -> bool:
        """Windows tells of the first key only: from then on, the line has to be finished."""
        time.sleep(_POLL_SECONDS)
        return msvcrt.kbhit()

    def _drop_typing() -> None:
        pass

else:
    import select
    import termios

    def _line_typed() -> bool:
        return bool(select.select([0], [], [], _POLL_SECONDS)[0])

    def _drop_typing() -> None:
        """Half a name would otherwise reach the game as keys."""
        with suppress(termios.error):
            termios.tcflush(0, termios.TCIFLUSH)

"""The table page, as whoever hosts sees it."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Self

from starlette.websockets import WebSocket

from assistant.audio.phones import PhoneMicrophones
from assistant.errors import ArbitreError
from assistant.runtime.loop import GameLoop
from assistant.settings import Settings
from assistant.ui.web import network
from assistant.ui.web.connections import attend
from assistant.ui.web.guard import Guard
from assistant.ui.web.hub import Hub, Wish
from assistant.ui.web.invitation import Invitation
from assistant.ui.web.phones import Phones
from assistant.ui.web.routes import make_app
from assistant.ui.web.server import Server
from assistant.ui.web.setup_page import SetupPage
from assistant.ui.web.shown_game import ShownGame

# Long enough for a page to be reloaded.
_ABSENCE_SECONDS = 10
_FAREWELL_SECONDS = 0.1


class Table:
    """Serves the page on loopback from now until it is closed. Any thread may use it.

    With no `port`, it takes the settings' or the next free one. `names` are other names by which phones
    may know this machine. Raises ArbitreError if it cannot listen.
    """

    def __init__(self, settings: Settings, port: int | None = None, names: Sequence[str] = ()) -> None:
        listener = network.listen_on_loopback(settings.table.port if port is None else port, port is not None)
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{network.LOOPBACK}:{self.port}/"
        self._settings = settings
        self._hub = hub = Hub(settings.spoken_language, self.url)
        known = {*network.LOOPBACK_NAMES, *network.own_names(), *map(str.lower, names)}
        self._server = Server(Guard(make_app(hub, self._attend), lambda: {*known, *self._server.addresses}))
        self._phones = Phones(hub, self._server, self.port, settings.table.address)

        def start() -> list[asyncio.Task[None]]:
            self._server.serve(listener)
            if settings.table.phones:
                self._phones.await_network()
            return [asyncio.create_task(job) for job in (hub.broadcast(), self._phones.follow_network())]

        self._jobs = self._server.call(start)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def invitation(self) -> Invitation | None:
        """None while phones are off, or have no network."""
        return self._hub.invitation

    @property
    def watched(self) -> bool:
        """Whether a page is open, or was a moment ago."""
        return time.monotonic() - self._hub.last_watched < _ABSENCE_SECONDS

    @property
    def wish(self) -> Wish | None:
        """What the host's page asked for, if that is why the last game on show was left."""
        return self._hub.wish

    def phones_on(self) -> Invitation:
        """Raises ArbitreError if phones could not reach this machine."""
        return self._server.call(self._phones.turn_on)

    def show(
        self, game_loop: GameLoop | None, settings: Settings | None = None, offers_more: bool = False
    ) -> None:
        """Call it before the game begins. It lets "phones on" be said, unless the host has its own way.

        `settings` are this game's, if not the table's. `offers_more` adds "play again" and "new game".
        """
        hub, shown_game = self._hub, None
        if game_loop:
            shown_game = ShownGame(game_loop, settings or self._settings, self._changed, offers_more)
            system = game_loop.audio_io.system
            if game_loop.audio_io.source.live and system.on_phones is None:
                system.on_phones = lambda: self._invite(game_loop)

        def swap() -> ShownGame | None:
            for visitor in hub.visitors:
                hub.put_away(visitor)
            before, hub.shown_game, hub.progress = hub.shown_game, shown_game, ""
            if before:
                before.game_loop.audio_io.speaker.muted = False
            if game_loop:
                hub.language, hub.wish = game_loop.setup.language, None
                if game_loop.audio_io.source.live:
                    self._phones.follow_game()
            hub.bring_up_to_date()
            return before

        if before := self._server.call(swap):
            before.close()

    @contextmanager
    def setting_up(self, setup_page: SetupPage) -> Iterator[None]:
        """Meanwhile the host's page shows the set-up form, and fills in its `answer`."""
        self.show(None)
        with closing(setup_page):
            self._hub.setup_page = setup_page
            self._changed()
            try:
                yield
            finally:
                self._hub.setup_page = None
                self._changed()

    def try_microphone(self, microphones: PhoneMicrophones) -> Invitation:
        """With no game, let one phone lend its microphone to these. Raises as `phones_on` does."""
        self._hub.trial = microphones
        return self.phones_on()

    def report(self, progress: str) -> None:
        """Say what is being waited for, while there is no game to show."""
        self._hub.progress = progress
        self._changed()

    def close(self) -> None:
        async def say_goodbye() -> None:
            self._hub.bring_up_to_date()
            for visitor in self._hub.visitors:
                visitor.dismiss("closed")
            if self._hub.visitors:
                await asyncio.sleep(_FAREWELL_SECONDS)

        self._server.wait(say_goodbye())
        self._server.close()
        if self._hub.shown_game:
            self._hub.shown_game.close()
        self._hub.voice.close()

    def _changed(self) -> None:
        self._server.soon(self._hub.changed)

    def _invite(self, game_loop: GameLoop) -> str:
        try:
            return self.phones_on().sentence(game_loop.catalogue)
        except ArbitreError:
            return game_loop.catalogue.text("table.refused.no_network")

    async def _attend(self, socket: WebSocket, host: bool) -> None:
        await attend(self._hub, self._phones, socket, host)

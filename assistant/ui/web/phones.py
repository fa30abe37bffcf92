"""Turning phones on and off: which of the machine's addresses are listened on, besides loopback."""

import asyncio
import time
from contextlib import suppress
from ipaddress import IPv4Address

from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.ui.web import network
from assistant.ui.web.hub import Hub
from assistant.ui.web.invitation import Invitation
from assistant.ui.web.saved_seats import fingerprint
from assistant.ui.web.seats import Seats
from assistant.ui.web.server import Server

_RESCAN_SECONDS = 5


class Phones:
    """It lives in the server's thread. `address` is the one to use, if not those of the private networks."""

    def __init__(self, hub: Hub, server: Server, port: int, address: str) -> None:
        self._hub = hub
        self._server = server
        self._port = port
        self._address = address

    def turn_on(self) -> Invitation:
        """Asked again, it lets a player whose phone has died take their seat from another.

        With no screen, that is also how the host agrees to a change of seat.
        """
        hub, were_on = self._hub, self._hub.seats is not None
        self.await_network()
        if hub.invitation is None:
            if not were_on:
                self.turn_off()
            raise self._no_network()
        if were_on and hub.seats:
            hub.seats.let_retake(set(hub.players) - hub.present, time.monotonic())
            for visitor in hub.visitors:
                if visitor.request and not visitor.request.newcomer:
                    visitor.request.agreed = True
        return hub.invitation

    def await_network(self) -> None:
        """Turn them on, even if the machine has yet to join a network."""
        self._hub.seats = self._hub.seats or self._seats()
        self._follow_addresses()

    def follow_game(self) -> None:
        """A game that was played with phones is resumed with them."""
        hub = self._hub
        if hub.seats:
            hub.seats.begin(self._game)
        elif (seating := hub.saved_seats.load(self._game)) and seating.game == self._game:
            self.await_network()

    def forget(self) -> None:
        """The code and every token, so that no restart brings them back."""
        self._hub.saved_seats.forget()

    @property
    def _game(self) -> str:
        shown_game = self._hub.shown_game
        return fingerprint(shown_game.game_loop.setup) if shown_game else ""

    def _seats(self) -> Seats:
        game = self._game
        seats = Seats(None if self._hub.trial else self._hub.saved_seats.load(game))
        if seats.seating.game != game or not game:
            seats.release()
        if game:
            seats.begin(game)
        return seats

    def turn_off(self) -> None:
        self._hub.seats = None
        for visitor in self._hub.visitors:
            if not visitor.host:
                visitor.player = ""
                visitor.dismiss("phones_off")
        self._follow_addresses()
        self._hub.changed()

    async def follow_network(self) -> None:
        while True:
            await asyncio.sleep(_RESCAN_SECONDS)
            if self._hub.seats:
                self._follow_addresses()

    def _follow_addresses(self) -> None:
        hub, server = self._hub, self._server
        wanted = self.wanted() if hub.seats else ()
        for address in set(server.addresses) - {network.LOOPBACK, *wanted}:
            server.drop(address)
            hub.secure_ports.pop(address, None)
        for address in set(wanted) - set(server.addresses):
            with suppress(OSError):
                server.serve(network.listen(address, self._port))
                self._serve_securely(address, wanted)
        served = tuple(address for address in wanted if address in server.addresses)
        invitation = Invitation(served, self._port, hub.seats.code) if hub.seats and served else None
        if invitation != hub.invitation:
            hub.invitation = invitation
            hub.changed()

    def _serve_securely(self, address: str, every_address: tuple[str, ...]) -> None:
        """If it fails, phones still play, and are told that they cannot lend a microphone."""
        from assistant.ui.web.certificate import certificate_for

        certificate = certificate_for(every_address)
        listener = network.listen_near(address, self._port + 1)
        self._server.serve(listener, certificate)
        self._hub.secure_ports[address] = listener.getsockname()[1]

    def wanted(self) -> tuple[str, ...]:
        if not self._address:
            return network.home_addresses()
        with suppress(ValueError):
            if not IPv4Address(self._address).is_unspecified:
                return (self._address,)
        return ()

    def _no_network(self) -> ArbitreError:
        if self._address:
            return say.error("web.bad_address", address=self._address, port=self._port)
        return say.error("web.no_network")

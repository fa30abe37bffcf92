"""A blocking WebSocket client for `wss://`.

The library's own blocking client reads a TLS connection in one thread while it writes in another. OpenSSL
does not allow that, and now and then the client waits for ever. Here one thread does both.
"""

import asyncio
import ssl
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from websockets.asyncio.client import connect


class SecureSocket:
    def __init__(self, portal, connection):
        self._call, self._connection = portal.call, connection

    def send(self, message):
        self._call(self._connection.send, message)

    def recv(self, timeout):
        return self._call(asyncio.wait_for, self._connection.recv(), timeout)

    def close(self):
        self._call(self._connection.close)

    def abort(self):
        """With no farewell, as when a phone dies."""
        self._call(self._connection.transport.abort)


@contextmanager
def microphone_socket(place, home, origin=None):
    """As a phone opens it, trusting the certificate that the referee keeps in `home`."""
    trust = ssl.create_default_context(cafile=home / "phones-certificate.pem")
    options = {"origin": origin or f"https://{place}", "ssl": trust, "proxy": None}
    opening = connect(f"wss://{place}/live/microphone", **options)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as connection:
        yield SecureSocket(portal, connection)

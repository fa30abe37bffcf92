"""Lets phones find the table by name, through multicast DNS."""

import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from zeroconf import Error, IPVersion, ServiceInfo, Zeroconf

NAME = "arbitre.local"
_KIND = "_http._tcp.local."
_RETRY_SECONDS = 15


class Advert:
    """Only on the networks that phones are let in from. It tells the address and the port, never the code."""

    def __init__(self) -> None:
        self._zeroconf: Zeroconf | None = None
        self._advertised: tuple[tuple[str, ...], int] | None = None
        self._lock = threading.RLock()

    def show(self, addresses: Sequence[str], port: int) -> bool:
        """Takes a second or two if anything has changed. False if the name cannot be had yet."""
        if self._advertised != (wanted := (tuple(addresses), port)):
            self.close()
            self._advertised = wanted
            self._register(wanted)
        return self._zeroconf is not None

    def close(self) -> None:
        with self._lock:
            self._advertised = None
            self._withdraw()

    def _register(self, wanted: tuple[tuple[str, ...], int]) -> None:
        addresses, port = list(wanted[0]), wanted[1]
        service = ServiceInfo(_KIND, f"Arbitre.{_KIND}", port, server=f"{NAME}.", parsed_addresses=addresses)
        with self._lock, ExitStack() as on_failure:
            if self._advertised is not wanted:
                return
            try:
                zeroconf = Zeroconf(interfaces=addresses, ip_version=IPVersion.V4Only)
                on_failure.callback(_close, zeroconf)
                zeroconf.register_service(service)
            except (OSError, RuntimeError, Error):
                # The network may be still coming up, or another Arbitre may have the name for now.
                retry = threading.Timer(_RETRY_SECONDS, self._register, [wanted])
                retry.daemon = True
                retry.start()
            else:
                on_failure.pop_all()
                self._zeroconf = zeroconf

    def _withdraw(self) -> None:
        zeroconf, self._zeroconf = self._zeroconf, None
        if zeroconf:
            _close(zeroconf)


def _close(zeroconf: Zeroconf) -> None:
    with suppress(OSError, Error):
        zeroconf.close()

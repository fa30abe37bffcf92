"""Lets phones find the table by name, through multicast DNS."""

from collections.abc import Sequence
from contextlib import suppress

from zeroconf import Error, IPVersion, ServiceInfo, Zeroconf

NAME = "arbitre.local"
_KIND = "_http._tcp.local."


class Advert:
    """Only on the networks that phones are let in from. It tells the address and the port, never the code."""

    def __init__(self) -> None:
        self._zeroconf: Zeroconf | None = None
        self._advertised: tuple[tuple[str, ...], int] | None = None

    def show(self, addresses: Sequence[str], port: int) -> bool:
        """Takes a second or two if anything has changed. False if the name cannot be had."""
        if self._advertised == (tuple(addresses), port):
            return self._zeroconf is not None
        self.close()
        self._advertised = (tuple(addresses), port)
        service = ServiceInfo(
            _KIND, f"Arbitre.{_KIND}", port, server=f"{NAME}.", parsed_addresses=list(addresses)
        )
        try:
            self._zeroconf = Zeroconf(interfaces=list(addresses), ip_version=IPVersion.V4Only)
            # It fails if another Arbitre on the network has the name.
            self._zeroconf.register_service(service)
        except (OSError, RuntimeError, Error):
            self._withdraw()
        return self._zeroconf is not None

    def close(self) -> None:
        self._advertised = None
        self._withdraw()

    def _withdraw(self) -> None:
        zeroconf, self._zeroconf = self._zeroconf, None
        if zeroconf:
            with suppress(OSError, Error):
                zeroconf.close()

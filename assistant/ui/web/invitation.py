"""How phones find the table: an address and a code, to scan, read or hear."""

import io
from dataclasses import dataclass
from functools import cached_property

import segno

from assistant.announcer.catalogue import Catalogue

_QUIET_ZONE = 3


@dataclass(frozen=True)
class Invitation:
    """`addresses` has the likeliest first."""

    addresses: tuple[str, ...]
    port: int
    code: str

    @property
    def url(self) -> str:
        """A browser sends what follows the # to nobody, so the code is in no request."""
        return f"http://{self.addresses[0]}:{self.port}/phone#{self.code}"

    def sentence(self, catalogue: Catalogue, name: str = "") -> str:
        """Worded to be said aloud. `name` takes the place of the address."""
        dot = f" {catalogue.text('table.spoken.dot')} "
        return catalogue.text(
            "table.spoken.invitation",
            address=dot.join((name or self.addresses[0]).split(".")),
            port=" ".join(str(self.port)),
            code=", ".join(self.code),
        )

    def in_text(self) -> str:
        """The QR code, for a terminal."""
        text = io.StringIO()
        segno.make_qr(self.url, error="m").terminal(text, compact=True, border=_QUIET_ZONE)
        return text.getvalue()

    @cached_property
    def shown(self) -> dict[str, object]:
        """For a page. The QR code is an SVG path, with a unit to a module."""
        rows = [list(row) for row in segno.make_qr(self.url, error="m").matrix_iter(border=_QUIET_ZONE)]
        path = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
        return {
            "places": [f"{address}:{self.port}" for address in self.addresses],
            "code": self.code,
            "qr": {"size": len(rows), "path": path},
        }

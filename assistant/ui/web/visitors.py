"""An open page, as the server knows it."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from itertools import count

from starlette.websockets import WebSocket, WebSocketDisconnect

from assistant.ui.web.presses import ShownButtons
from assistant.ui.web.secret import Peek
from assistant.ui.web.views import Json

_MESSAGES_A_SECOND = 20
_BURST = 60

_numbers = count()


@dataclass
class SeatRequest:
    """A wish that needs the host's consent: to join the game, or to move to another player's seat."""

    player: str
    emblem: str
    newcomer: bool
    agreed: bool = False
    put_to_the_table: bool = False
    number: int = field(default_factory=_numbers.__next__)

    @property
    def shown(self) -> Json:
        return {
            "number": self.number,
            "player": self.player,
            "newcomer": self.newcomer,
            "agreed": self.agreed,
        }


class Visitor:
    """A `host` may have a `peek`. A guest is `admitted` by the code, and has a `player` once seated."""

    def __init__(self, socket: WebSocket, host: bool) -> None:
        self.host = host
        self.number = next(_numbers)
        self.buttons = ShownButtons()
        self.address = socket.client.host if socket.client else ""
        self.admitted = host
        self.player = ""
        self.phone = ""
        self.request: SeatRequest | None = None
        self.peek: Peek | None = None
        self.screen_reader = False
        self.lends = False  # Its microphone is on, whether or not a game is listening.
        self.rendering = False
        self.spoken_line: tuple[str, float] | None = None  # The secret that it is speaking, and since when.
        self.speech_wanted: tuple[int, str, float] | None = None
        self._socket = socket
        self._waiting: dict[object, Json] = {}
        self._posted = asyncio.Event()
        self._leaving = False
        self._allowance, self._counted_at = float(_BURST), time.monotonic()

    @property
    def holder(self) -> str:
        """Whose cards this page may show."""
        return self.peek.player if self.peek else self.player

    @property
    def known_as(self) -> list[str]:
        """A private tab has a new name, but the same address. Pages on this machine all share one."""
        local = ip_address(self.address).is_loopback or self.address == self.reached_at
        return [self.phone, *[self.address] * (not local)]

    @property
    def reached_at(self) -> str:
        """Which of this machine's addresses the page is connected to."""
        return str(self._socket.scope["server"][0])

    def post(self, message: Json) -> None:
        """It replaces one of its type that still waits, so that a stalled phone holds nothing up."""
        self._waiting.pop(message["type"], None)
        self._waiting[message["type"]] = message
        self._posted.set()

    def refuse(self, reason: str, **fields: object) -> None:
        self.post({"type": "refused", "reason": reason, **fields})

    def dismiss(self, reason: str) -> None:
        self.admitted, self._leaving = False, True
        self.post({"type": "dismissed", "reason": reason})

    def floods(self) -> bool:
        """Counts a message, and tells whether they come faster than a person could send them."""
        now = time.monotonic()
        self._allowance = min(_BURST, self._allowance + (now - self._counted_at) * _MESSAGES_A_SECOND) - 1
        self._counted_at = now
        return self._allowance < 0

    async def deliver(self) -> None:
        """Returns when the page has gone, or has been dismissed."""
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while self._waiting or not self._leaving:
                await self._posted.wait()
                self._posted.clear()
                while self._waiting:
                    await self._socket.send_text(json.dumps(self._waiting.pop(next(iter(self._waiting)))))
            await self._socket.close()

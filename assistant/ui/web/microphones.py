"""The socket on which a seated phone sends its sound.

Its first message is a `Lend`. Each of the others is the number of its first frame, in four bytes, then
16-bit mono frames, all little-endian. The socket is closed at anything else, past a limit, or once
the seat is lost or the game stops listening.
"""

import asyncio
import time
from contextlib import suppress

import numpy as np
from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from assistant.audio.phones import PhoneMicrophones
from assistant.ui.web.hub import Hub
from assistant.ui.web.messages import Lend

_HEADER = 4
_PATIENCE_SECONDS = 10
_UNNAMED_AT_ONCE = 32
# A packet counts for at least this long, which limits the packets a second along with the sound.
_SHORTEST_PACKET = 0.02
# The sound that may come at once after a stall, and how much faster than ours a phone's clock may run.
_BURST_SECONDS, _FASTEST = 5.0, 1.1


class MicrophoneRoute:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._unnamed = 0

    async def attend(self, socket: WebSocket) -> None:
        with suppress(TimeoutError, ValidationError, WebSocketDisconnect):
            if socket.scope["scheme"] == "wss" and self._unnamed < _UNNAMED_AT_ONCE:
                lend = await self._greet(socket)
                player, microphones = self._player(lend), self._hub.microphones
                if microphones and player in self._hub.players:
                    await self._listen(socket, lend, player, microphones)
        with suppress(RuntimeError, WebSocketDisconnect):  # It has gone already.
            await socket.close()

    async def _greet(self, socket: WebSocket) -> Lend:
        self._unnamed += 1
        try:
            await socket.accept()
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return Lend.model_validate_json((await socket.receive()).get("text") or "")
        finally:
            self._unnamed -= 1

    def _player(self, lend: Lend) -> str:
        return self._hub.seats.player_of(lend.token) if self._hub.seats else ""

    async def _listen(
        self, socket: WebSocket, lend: Lend, player: str, microphones: PhoneMicrophones
    ) -> None:
        stream = microphones.open(player, lend.rate)
        allowance, counted_at = _BURST_SECONDS, time.monotonic()
        try:
            await socket.send_text("listening")
            while True:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    packet = (await socket.receive()).get("bytes") or b""
                count, odd = divmod(len(packet) - _HEADER, 2)
                now = time.monotonic()
                allowance = min(_BURST_SECONDS, allowance + (now - counted_at) * _FASTEST)
                allowance, counted_at = allowance - max(count / lend.rate, _SHORTEST_PACKET), now
                wanted = self._hub.microphones is microphones and self._player(lend) == player
                replaced = microphones.streams.get(player) is not stream
                if count < 1 or odd or allowance < 0 or replaced or not wanted:
                    return
                frames = (np.frombuffer(packet, "<i2", offset=_HEADER) / 2**15).astype(np.float32)
                microphones.receive(stream, int.from_bytes(packet[:_HEADER], "little"), frames)
        finally:
            microphones.close(stream)

"""A page's WebSocket, from its opening to its end."""

import asyncio
from contextlib import suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket

from assistant.ui.web.guests import serve_guest
from assistant.ui.web.hosts import host_left, serve_host
from assistant.ui.web.hub import Hub
from assistant.ui.web.messages import FROM_GUEST, FROM_HOST
from assistant.ui.web.phones import Phones
from assistant.ui.web.visitors import Visitor

_HELLO_SECONDS = 10
_GUESTS_AN_ADDRESS = 40
_GUESTS_IN_ALL = 200


async def attend(hub: Hub, phones: Phones, socket: WebSocket, host: bool) -> None:
    visitor = Visitor(socket, host)
    guests = [other.address for other in hub.visitors if not other.host]
    if not host and (len(guests) >= _GUESTS_IN_ALL or guests.count(visitor.address) >= _GUESTS_AN_ADDRESS):
        await socket.close()
        return
    await socket.accept()
    hub.visitors.append(visitor)
    if host:
        hub.changed()
    tasks = [asyncio.create_task(visitor.deliver()), asyncio.create_task(_read(hub, phones, socket, visitor))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        hub.visitors.remove(visitor)
        if host or visitor.player or visitor.request:
            hub.changed()
        if host:
            await host_left(hub, visitor)


async def _read(hub: Hub, phones: Phones, socket: WebSocket, visitor: Visitor) -> None:
    with suppress(TimeoutError):
        while True:
            async with asyncio.timeout(None if visitor.admitted else _HELLO_SECONDS):
                frame = await socket.receive()
            if frame["type"] == "websocket.disconnect" or visitor.floods():
                return
            text = frame.get("text") or ""
            try:
                if visitor.host:
                    await serve_host(hub, phones, visitor, FROM_HOST.validate_json(text))
                else:
                    await serve_guest(hub, visitor, FROM_GUEST.validate_json(text))
            except ValidationError:
                if visitor.admitted:
                    visitor.refuse("malformed")
                else:
                    visitor.dismiss("malformed")

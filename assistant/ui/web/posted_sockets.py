"""A WebSocket made of plain requests: Safari may refuse `wss://` to a page whose certificate it accepted.

A first POST opens it, and is answered with lines of JSON for as long as it lasts: its secret name, then
each message. Each later POST, to that name, is one message from the page.
"""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from assistant.ui.web.server import LARGEST_MESSAGE

_MESSAGES_WAITING = 64
_HEADERS = [(b"content-type", b"text/event-stream")]  # A type that browsers do not hold back to sniff.


class PostedSockets:
    def __init__(self) -> None:
        self._inboxes: dict[str, asyncio.Queue[Message]] = {}

    def opener(self, attend: Callable[[WebSocket], Awaitable[None]]) -> "_Opener":
        """An endpoint that serves the same handler as a WebSocket route."""
        return _Opener(self._inboxes, attend)

    async def post(self, request: Request) -> Response:
        inbox, body = self._inboxes.get(request.path_params["name"]), b""
        if inbox is None:
            return Response(status_code=404)
        with suppress(ClientDisconnect):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_MESSAGE:
                    return Response(status_code=413)
            if inbox.qsize() < _MESSAGES_WAITING:
                binary = request.headers.get("content-type") == "application/octet-stream"
                content = {"bytes": body} if binary else {"text": body.decode(errors="replace")}
                inbox.put_nowait({"type": "websocket.receive", **content})
                return Response(status_code=204)
        return Response(status_code=429)


class _Opener:
    def __init__(
        self, inboxes: dict[str, asyncio.Queue[Message]], attend: Callable[[WebSocket], Awaitable[None]]
    ) -> None:
        self._inboxes = inboxes
        self._attend = attend

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name, inbox = secrets.token_urlsafe(24), asyncio.Queue[Message]()
        inbox.put_nowait({"type": "websocket.connect"})

        async def answer(message: Message) -> None:
            if message["type"] != "websocket.close":
                line = json.dumps(name if message["type"] == "websocket.accept" else message["text"])
                await send({"type": "http.response.body", "body": f"{line}\n".encode(), "more_body": True})

        async def await_departure() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            inbox.put_nowait({"type": "websocket.disconnect", "code": 1001})

        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        as_socket = {**scope, "type": "websocket", "scheme": scope["scheme"].replace("http", "ws")}
        self._inboxes[name], departure = inbox, asyncio.create_task(await_departure())
        try:
            await self._attend(WebSocket(as_socket, inbox.get, answer))
        finally:
            del self._inboxes[name]
            departure.cancel()
        await send({"type": "http.response.body"})

"""What every request passes first: its Host and Origin are checked, and its answer gets our policies."""

import os
import re
from collections.abc import Callable, Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.languages.messages import say
from assistant.ui.web.network import LOOPBACK, LOOPBACK_NAMES, account_behind

_HOST = re.compile(r"([a-z0-9._-]+?)\.?(:\d{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self' ws{s}://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_host(scope: Scope) -> bool:
    """Whether it comes from our own account, by the loopback address and under a loopback name."""
    client, server = (scope.get(end) or ("", 0) for end in ("client", "server"))
    local = client[0] == server[0] == LOOPBACK and _host_name(Headers(scope=scope)) in LOOPBACK_NAMES
    return local and not _is_another_account(client[1], server[1])


def _is_another_account(client_port: int, server_port: int) -> bool:
    """Root can read our files anyway. If we are root, as in a container, the user's account is unknown."""
    theirs = account_behind(client_port, server_port)
    return bool(theirs and os.getuid() not in (0, theirs))


class Guard:
    """A foreign Host is a site that has pointed its name at us. A foreign Origin is a site calling us."""

    def __init__(self, app: ASGIApp, names: Callable[[], Collection[str]]) -> None:
        self._app = app
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        s = "s" if scope["scheme"] in ("https", "wss") else ""

        async def send_with_policies(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {**_HEADERS, "Content-Security-Policy": _POLICY.format(host=host, s=s)}
                )
            await send(message)

        origin, reads = headers.get("origin"), scope.get("method") in ("GET", "HEAD")
        if _host_name(headers) not in self._names():
            refusal = say("web.wrong_name")
        elif origin != f"http{s}://{host}" and not (reads and origin is None):
            refusal = say("web.foreign_page")
        else:
            await self._app(scope, receive, send_with_policies)
            return
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal, 403, _HEADERS)(scope, receive, send)


def _host_name(headers: Headers) -> str:
    match = _HOST.fullmatch(headers.get("host", "").lower())
    return match[1] if match else ""

"""The addresses that the server answers."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from assistant.announcer.catalogue import Catalogue
from assistant.decks.reading import Upload
from assistant.decks.sheets import check_bytes
from assistant.errors import ArbitreError
from assistant.languages.language import LANGUAGES
from assistant.languages.messages import say, worded_in
from assistant.paths import package_folder
from assistant.rules.registry import GAMES
from assistant.ui.web.deck_editor import DeckEditor
from assistant.ui.web.guard import is_host
from assistant.ui.web.hub import Hub
from assistant.ui.web.microphones import MicrophoneRoute
from assistant.ui.web.posted_sockets import PostedSockets

_STATIC = Path(__file__).parent / "static"
# Named here, because Windows takes them from a registry in which a script may be "text/plain".
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_FILES = {
    path.name: path
    for folder in (_STATIC, _STATIC.parents[2] / "fonts")
    for path in folder.rglob("*")
    if path.suffix in _TYPES
}
_WORDS = ("table.", "mode.", "level.", "outcome.", "how.", "team.", "list.", "unit.")
_LONGEST_FILE_NAME = 100


def make_app(hub: Hub, attend: Callable[[WebSocket, bool], Awaitable[None]]) -> Starlette:
    async def page(request: Request) -> Response:
        role = "host" if request.url.path == "/" and is_host(request.scope) else "guest"
        html = (_STATIC / "page.html").read_text(encoding="utf-8")
        return Response(
            html.format(role=role, language=hub.language, games=" ".join(GAMES)), media_type="text/html"
        )

    async def upload(request: Request) -> Response:
        if not is_host(request.scope):
            return JSONResponse({"error": say("web.host_only")}, 403)
        return await _take_deck(hub, request)

    async def live_host(socket: WebSocket) -> None:
        await (attend(socket, True) if is_host(socket.scope) else socket.close())

    async def live_guest(socket: WebSocket) -> None:
        await attend(socket, False)

    microphone, posted = MicrophoneRoute(hub).attend, PostedSockets()
    editor = DeckEditor(hub.uploaded_decks)
    return Starlette(
        routes=[
            Route("/", page),
            Route("/phone", page),
            Route("/static/{name}", _file),
            Route("/games/{name}.js", _page_parts),
            Route("/words/{language}", _words),
            Route("/decks", upload, methods=["POST"]),
            Route("/decks/shelf", editor.shelf, methods=["POST"]),
            Route("/decks/edit", editor.edit, methods=["POST"]),
            WebSocketRoute("/live/host", live_host),
            WebSocketRoute("/live/guest", live_guest),
            WebSocketRoute("/live/microphone", microphone),
            Route("/live/guest", posted.opener(live_guest), methods=["POST"]),
            Route("/live/microphone", posted.opener(microphone), methods=["POST"]),
            Route("/live/posted/{name}", posted.post, methods=["POST"]),
        ]
    )


async def _file(request: Request) -> Response:
    path = _FILES.get(request.path_params["name"])
    return FileResponse(path, media_type=_TYPES[path.suffix]) if path else Response(status_code=404)


async def _page_parts(request: Request) -> Response:
    game = GAMES.get(request.path_params["name"])
    if game is None:
        return Response(status_code=404)
    return FileResponse(package_folder(game.package) / "page.js", media_type=_TYPES[".js"])


async def _words(request: Request) -> Response:
    language = request.path_params["language"]
    if language not in LANGUAGES:
        return Response(status_code=404)
    return JSONResponse(
        {key: entry for key, entry in Catalogue(language).entries.items() if key.startswith(_WORDS)}
    )


async def _take_deck(hub: Hub, request: Request) -> Response:
    asked = request.query_params
    name = asked.get("name", "deck")[:_LONGEST_FILE_NAME]
    game = asked.get("game", "")
    language = next((language for language in LANGUAGES if language == asked.get("language")), hub.language)
    data = bytearray()
    try:
        with worded_in(language):
            async for chunk in request.stream():
                data += chunk
                check_bytes(name, len(data))
            upload = Upload(name, bytes(data))
            return JSONResponse(await asyncio.to_thread(hub.uploaded_decks.add, upload, game, language))
    except ArbitreError as error:
        return JSONResponse({"error": str(error)}, 422)
    except ClientDisconnect:
        return Response(status_code=400)

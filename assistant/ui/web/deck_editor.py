"""Add and mend cards on the host's page. Each change is saved at once, in the folder of one's own decks."""

import asyncio
import hashlib
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from assistant.decks.formats import FORMATS, GameName
from assistant.decks.own import deck_of, own_folder, write_deck
from assistant.decks.reading import Upload, read_cells, read_deck
from assistant.decks.sheets import check_bytes
from assistant.errors import ArbitreError
from assistant.languages.language import Language
from assistant.languages.messages import Messages, say, worded_in
from assistant.ui.web.guard import is_host
from assistant.ui.web.setup_page import UploadedDecks
from assistant.writing import explained

_MOST_ROWS = 5000
_LONGEST_NAME = 60

_say = Messages("deck_editor")


class _Asked(BaseModel):
    """About a `file` of the folder, or else the upload with that `id`. With `rows`, they are to be saved.

    `version` is that of the file when it was last read, and `name` is for a file that is yet to be made.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: GameName
    language: Language
    id: str = ""
    file: str = ""
    name: str = ""
    version: str = ""
    rows: Annotated[list[dict[str, str]], Field(max_length=_MOST_ROWS)] | None = None


class DeckEditor:
    def __init__(self, uploads: UploadedDecks) -> None:
        self._uploads = uploads
        self._lock = threading.Lock()

    async def shelf(self, request: Request) -> Response:
        return await self._answer(request, _shelf)

    async def edit(self, request: Request) -> Response:
        return await self._answer(request, self._edit)

    async def _answer(self, request: Request, work: Callable[[_Asked], dict[str, object]]) -> Response:
        if not is_host(request.scope):
            return JSONResponse({"error": say("web.host_only")}, 403)
        data = bytearray()
        try:
            async for chunk in request.stream():
                data += chunk
                check_bytes("deck", len(data))
            asked = _Asked.model_validate_json(data)
            with worded_in(asked.language):
                return JSONResponse(await asyncio.to_thread(work, asked))
        except ArbitreError as error:
            return JSONResponse({"error": str(error)}, 422)
        except ValidationError:
            return JSONResponse({"error": str(_say.error("too_large", limit=_MOST_ROWS))}, 422)
        except ClientDisconnect:
            return Response(status_code=400)

    def _edit(self, asked: _Asked) -> dict[str, object]:
        with self._lock:
            path = _file_named(asked.file) if asked.file else None
            if asked.rows is not None:
                if path and _version(_read(path)) != asked.version:
                    raise _say.error("changed", name=path.name)
                check_bytes(asked.name, len(deck_of(asked.game, asked.language, asked.rows)))
                path = path or _new_file(asked.name)
                write_deck(path, asked.game, asked.language, asked.rows)
            deck = _read(path) if path else self._uploads.get(asked.id)
            shown: dict[str, object] = {
                "name": deck.name,
                "file": path.name if path else "",
                "version": _version(deck),
            }
        rows = _rows(deck, asked)
        report = {"playable": False, "rows": 0, "remarks": [], "more": 0}
        return (
            shown
            | {"cells": rows}
            | (self._uploads.add(deck, asked.game, asked.language, asked.id) if rows else report)
        )


def _shelf(asked: _Asked) -> dict[str, object]:
    """The game's columns, and the names of its decks in the folder."""
    columns = [
        {
            "name": column.name,
            "heading": column.heading(asked.language),
            "required": column.required,
            "options": column.options.get(asked.language, ()),
            "lasts": bool(column.choice or column.label),
        }
        for column in FORMATS[asked.game].columns
    ]
    files = []
    for path in _files():
        with suppress(ArbitreError):
            files += [path.name] * (read_deck(path, asked.game).game == asked.game)
    return {"columns": columns, "files": files}


def _rows(deck: Upload, asked: _Asked) -> list[dict[str, str]]:
    """A saved deck has every column, and so needs the value that a missing one stood for."""
    rows = read_cells(deck, asked.game)
    if len(rows) > _MOST_ROWS:
        raise _say.error("too_large", limit=_MOST_ROWS)
    for column in FORMATS[asked.game].columns:
        if column.choice and not column.required and all(column.name not in row for row in rows):
            rows = [row | {column.name: column.options[asked.language][0]} for row in rows]
    return rows


def _files() -> list[Path]:
    return sorted(own_folder().glob("*.csv"))


def _file_named(name: str) -> Path:
    if path := next((path for path in _files() if path.name == name), None):
        return path
    raise _say.error("gone", name=name[:_LONGEST_NAME])


def _new_file(name: str) -> Path:
    """Never one that exists."""
    stem = "-".join(re.findall(r"\w+", re.sub(r"\.\w{3,4}$", "", name)))[:_LONGEST_NAME] or "deck"
    paths = (own_folder() / f"{stem}{f'-{number}' * (number > 1)}.csv" for number in count(1))
    return next(path for path in paths if not path.exists())


def _read(path: Path) -> Upload:
    with explained(path):
        return Upload(path.name, path.read_bytes())


def _version(deck: Upload) -> str:
    return hashlib.sha256(deck.data).hexdigest()

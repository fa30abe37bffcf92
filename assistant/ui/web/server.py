"""A web server in a thread of its own, whose listening sockets come and go."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import uvicorn
from starlette.types import ASGIApp

# Far above any message of ours. A larger one closes the connection that sent it.
LARGEST_MESSAGE = 32 * 1024

_Result = TypeVar("_Result")

# The terminal belongs to the game: a stray request must not print over it.
for _name in ("uvicorn.error", "assistant.ui.web"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


class Server:
    """`call` and `soon` are for other threads. `serve` and `drop` are for the server's own."""

    def __init__(self, app: ASGIApp) -> None:
        self._config = partial(
            uvicorn.Config,
            app,
            http="h11",
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            ws_ping_interval=5,
            ws_ping_timeout=15,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._serving: dict[str, list[uvicorn.Server]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="table", daemon=True)
        self._thread.start()

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(self._serving)

    def call(self, function: Callable[[], _Result]) -> _Result:
        """Run it in the server's thread, and wait for its result."""

        async def called() -> _Result:
            return function()

        if threading.current_thread() is self._thread:
            return function()
        return self.wait(called())

    def wait(self, coroutine: Coroutine[Any, Any, _Result]) -> _Result:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def soon(self, function: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # It has closed.
            self._loop.call_soon_threadsafe(function)

    def serve(self, listener: socket.socket, certificate: Path | None = None) -> None:
        """Over HTTPS, if it has a file with a `certificate` and its key."""
        config = self._config(ssl_certfile=certificate)
        config.load()
        server = uvicorn.Server(config)
        self._serving.setdefault(listener.getsockname()[0], []).append(server)
        task = self._loop.create_task(server.serve([listener]))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: listener.close())

    def drop(self, address: str) -> None:
        """Stop listening there at once, and close its connections shortly."""
        for server in self._serving.pop(address):
            server.should_exit = True
            for listening in getattr(server, "servers", ()):
                listening.close()

    def close(self) -> None:
        async def finish() -> None:
            for address in self.addresses:
                self.drop(address)
            await asyncio.gather(*self._tasks, return_exceptions=True)
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        self.wait(finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

"""The terminal's side of a live game. It has the main thread, and the loop runs beside it."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeAlias

from assistant.runtime.loop import GameLoop
from assistant.runtime.recognition import Hearing
from assistant.runtime.updates import Caption
from assistant.ui.terminal.controls import Controls, Frame
from assistant.ui.terminal.keyboard import has_terminal, read_lines, reading_keys
from assistant.ui.terminal.lines import Lines
from assistant.ui.terminal.text import printable

_REDRAW_SECONDS = 0.1
_LAST_CAPTIONS = 2

# Keys or lines, then None if standard input ends.
_Input: TypeAlias = SimpleQueue[str | None]
_Show: TypeAlias = Callable[[Frame, list[Caption]], None]


def sit_at(
    game_loop: GameLoop, plain: bool, may_replay: bool, watched: Callable[[], bool] = lambda: False
) -> bool:
    """Play until people leave. Returns whether they asked for another game.

    While the game is `watched` from elsewhere, such as the table page, it needs nobody at the terminal.
    """
    plain = plain or not has_terminal() or os.environ.get("TERM") == "dumb"
    controls = Controls(game_loop, may_replay and has_terminal())
    with ExitStack() as stack:
        stack.enter_context(_leaving_on_signals(game_loop))
        stack.enter_context(_native_errors_hidden())
        typed, show = _plain_view(game_loop) if plain else _live_view(game_loop, stack)
        captions = [caption for caption in game_loop.snapshot().captions if not caption.notice]
        game_loop.subscribe(lambda update: captions.extend(update.captions))
        game_loop.begin()
        loop = stack.enter_context(ThreadPoolExecutor(1, "game-loop")).submit(game_loop.run)
        stack.callback(game_loop.leave)

        def draw() -> Frame:
            frame, fresh = controls.frame(), captions[:]
            del captions[: len(fresh)]
            show(frame, fresh)
            return frame

        _attend(game_loop, loop, typed, controls.enter if plain else controls.press, draw, watched)
    if not plain and not controls.wants_another:
        # The screen has gone, and the result with it.
        for caption in game_loop.snapshot().captions[-_LAST_CAPTIONS:]:
            print(printable(caption.text))
    return controls.wants_another


def _attend(
    game_loop: GameLoop,
    loop: Future[None],
    typed: _Input,
    take: Callable[[str], None],
    draw: Callable[[], Frame],
    watched: Callable[[], bool],
) -> None:
    attended, input_ended = has_terminal(), False
    while not loop.done():
        snapshot = draw().snapshot
        # Nobody is left who could correct the result, or nobody who could play at all.
        deserted = (snapshot.over and not attended) or (input_ended and snapshot.hearing == Hearing.OFF)
        if deserted and not watched():
            game_loop.leave(politely=True)
        with suppress(Empty):
            if (text := typed.get(timeout=_REDRAW_SECONDS)) is None:
                attended, input_ended = False, True
            elif not game_loop.leaving:
                take(text)
    loop.result()
    draw()


def _plain_view(game_loop: GameLoop) -> tuple[_Input, _Show]:
    print(game_loop.catalogue.text("terminal.plain_help"))
    return _lines_typed(), Lines(game_loop.catalogue).show


@cache
def _lines_typed() -> _Input:
    """A thread that waits for a line cannot be called back, so one serves every game."""
    lines: _Input = SimpleQueue()
    read_lines(lines.put, lambda: lines.put(None))
    return lines


def _live_view(game_loop: GameLoop, stack: ExitStack) -> tuple[_Input, _Show]:
    from assistant.ui.terminal.screen import Screen

    keys: _Input = SimpleQueue()
    screen = Screen(game_loop.catalogue)
    stack.enter_context(screen.live)
    stack.enter_context(reading_keys(keys.put))
    return keys, screen.show


@contextmanager
def _leaving_on_signals(game_loop: GameLoop) -> Iterator[None]:
    """Ctrl-C and a polite kill leave the game as quitting does."""
    before = {
        number: signal.signal(number, lambda *_: game_loop.leave())
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _native_errors_hidden() -> Iterator[None]:
    """PortAudio prints its assertions when a device goes. The table is told in its own words."""
    stream = sys.stderr
    if stream is not sys.__stderr__ or stream is None:
        yield
        return
    ours = os.fdopen(os.dup(2), "w", 1, stream.encoding, errors="replace")
    with ours, redirect_stderr(ours), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(ours.fileno(), 2)

"""The --events file: each effect as a line of JSON."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.rules.actions import RULED, Effect
from assistant.runtime.growing_file import growing_file
from assistant.runtime.loop import GameLoop
from assistant.runtime.updates import Update
from assistant.writing import explained, is_stream

# The fields that scripts may rely on. An effect's others only serve its wording, and may change.
_WRITTEN = {
    "game_started": ("game", "sides"),
    "turn_started": ("side", "reader", "level", "players"),
    "found": ("answer", "how", "drawer", "finders"),
    "foul": ("player", "reason", "how"),
    "suspect": ("player",),
    "reviewed": ("upheld",),
    "point": ("side", "points", "reason"),
    "adjusted": ("side", "points", "reason"),
    "undone": ("action", "scores"),
    "opening": ("opening",),
    "challenge": ("text",),
    "reveal": ("answer", "drawer", "finders", "outcome"),
    "time_call": ("seconds",),
    "joined": ("player",),
    "left": ("player",),
    "refused": ("reason",),
    "score": ("scores",),
    "turn_over": ("scores", "side", "reader", "won"),
    "game_over": ("result", "winners", "scores"),
}
_LINE = re.compile(rb'\{"type": "\w+", "at": -?[\d.]+[,}].*\n')
_LONGEST_LINE = 2**20


def is_events_file(path: Path) -> bool:
    """Whether it holds events and nothing else. A power cut may have left the last one unfinished."""
    with path.open("rb") as file:
        while _LINE.fullmatch(line := file.readline(_LONGEST_LINE)):
            pass
        return not line.endswith(b"\n") and b'{"type": "'.startswith(line[:10]) and not file.read(1)


@contextmanager
def writing_events(game_loop: GameLoop, path: Path | None, append: bool = False) -> Iterator[None]:
    """A path that cannot be written fails at once. A later fault is raised once play is over."""
    if path is None:
        yield
        return
    with explained(path):
        append = append and (is_stream(path) or not path.exists() or is_events_file(path))
    with growing_file(path, append) as add:

        def add_events(update: Update) -> None:
            lines = (json.dumps(_record(effect), ensure_ascii=False) + "\n" for effect in update.effects)
            add("".join(lines).encode(errors="replace"))

        unsubscribe = game_loop.subscribe(add_events)
        try:
            yield
        finally:
            unsubscribe()


def _record(effect: Effect) -> dict[str, object]:
    names = (name for name in _WRITTEN.get(effect.type, ()) if name in effect.fields)
    fields = {name: effect.fields[name] for name in names}
    if effect.type in RULED:
        fields["why"] = effect.fields.get("why", "told")
    return {"type": effect.type, "at": round(effect.at, 3), **fields}

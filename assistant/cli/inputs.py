"""`--input FILE`, the table's microphone, and `--input NAME=FILE`, a player's own."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from assistant.audio.recordings import Recordings
from assistant.languages.messages import say
from assistant.rules.setup import those_named


@dataclass(frozen=True)
class Input:
    """With no `name`, it is the table's."""

    path: Path
    name: str | None = None


def input_in(text: str) -> Input:
    """A file may have "=" in its own name."""
    name, equals, path = text.partition("=")
    if not equals or os.path.exists(text):  # noqa: PTH110 (`Path.exists` raises on too long a name)
        return Input(Path(text))
    return Input(Path(path).expanduser(), " ".join(name.split()))


def recordings_of(inputs: Sequence[Input], players: Sequence[str]) -> Path | Recordings:
    paths: dict[str | None, Path] = {}
    for given in inputs:
        player = None if given.name is None else next(iter(those_named(players, [given.name])), "")
        if player == "":
            raise say.error("cli.unknown_input", name=given.name, path=given.path, players=", ".join(players))
        if player in paths:
            raise say.error("cli.two_inputs", owner=player or say("cli.the_table"))
        paths[player] = given.path
    by_player = {player: path for player, path in paths.items() if player}
    return Recordings(by_player, paths.get(None)) if by_player else paths[None]

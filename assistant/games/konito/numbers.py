"""The numbers by which a box's sayings are followed."""

import tomllib
from importlib.resources import files
from typing import Any

_BOX: dict[str, Any] = tomllib.loads((files(__package__) / "box.toml").read_text("utf-8"))

MATCH: dict[str, float] = _BOX["match"]
READING: dict[str, float] = _BOX["reading"]
RECOUNT: dict[str, float] = _BOX["recount"]

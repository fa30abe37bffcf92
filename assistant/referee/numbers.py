"""The referee's data files: `policy.toml` was chosen, and `fitted/` is made by the scripts in training/."""

import json
import tomllib
from importlib.resources import files
from typing import Any

_FOLDER = files("assistant.referee")
_POLICY: dict[str, Any] = tomllib.loads((_FOLDER / "policy.toml").read_text("utf-8"))

STRICTNESS: dict[str, float] = _POLICY["strictness"]
ALLOWANCE: dict[str, float] = _POLICY["allowance"]
BACKGROUND: dict[str, float] = _POLICY["background"]
DOUBT: dict[str, float] = _POLICY["doubt"]
BLAME: dict[str, dict[str, float]] = _POLICY["blame"]
BREACH: dict[str, float] = _POLICY["breach"]
SPEAKER: dict[str, float] = _POLICY["speaker"]
TALK: dict[str, float] = _POLICY["talk"]
PARTS: dict[str, float] = _POLICY["parts"]
COMMANDS: dict[str, float] = _POLICY["commands"]
COSTLY: frozenset[str] = frozenset(_POLICY["commands"]["costly_ones"])
REPORTS: frozenset[str] = frozenset(_POLICY["commands"]["reports"])


def fitted(name: str) -> dict[str, float]:
    """A weight for each term of a logistic model."""
    return dict(json.loads((_FOLDER / "fitted" / f"{name}.json").read_text("utf-8")))

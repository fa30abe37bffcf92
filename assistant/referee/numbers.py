"""The referee's data files: `policy.toml` was chosen, and `fitted/` is made by the scripts in training/."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
INTENT: dict[str, float] = _POLICY["intent"]
KINDRED: list[list[str]] = _POLICY["intent"]["kindred"]


def fitted(name: str) -> dict[str, float]:
    """A weight for each term of a logistic model."""
    return dict(json.loads((_FOLDER / "fitted" / f"{name}.json").read_text("utf-8")))


@cache
def fitted_arrays(name: str) -> dict[str, NDArray[Any]]:
    with _FOLDER.joinpath(f"fitted/{name}.npz").open("rb") as file:
        return dict(np.load(file))

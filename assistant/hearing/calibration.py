"""From an engine's measures of a text to log-odds. `training/fit_answers.py` makes the files."""

import json
from collections.abc import Mapping
from pathlib import Path

FOLDER = Path(__file__).with_name("calibrations")
# Longer texts add no more certainty than this many sounds do.
MOST_SOUNDS = 16


class Calibration:
    def __init__(self, name: str) -> None:
        self.name = name
        fitted = json.loads((FOLDER / f"{name}.json").read_bytes())
        self._weights: dict[str, float] = fitted["weights"]
        self._threshold: float = fitted["threshold"]

    def score(self, terms: Mapping[str, float]) -> float:
        return sum(weight * terms[name] for name, weight in self._weights.items()) - self._threshold

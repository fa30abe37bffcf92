"""How each engine did on this machine's test clips. The doctor measures, and `auto` goes by the results."""

import platform
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import psutil
from pydantic import TypeAdapter

from assistant import paths
from assistant.writing import explained, write_whole

# A game listens for more phrases than a clip does, and must also speak and cancel its echo.
_GREATEST_LOAD = 0.5
_LEAST_MERIT = 0.3
_SMALL_MEGABYTES = 3000


@dataclass(frozen=True)
class Score:
    """Each clip is judged twice: it should be `found` as what it says, and not be `mistaken` for a near miss.

    `seconds` is the mean time to judge one, and `load` that time as a share of the clip's length.
    """

    clips: int
    found: int
    mistaken: int
    seconds: float
    load: float

    @property
    def merit(self) -> float:
        """At most 1. A false point spoils a game more than a guess that has to be said again."""
        return (self.found - 2 * self.mistaken) / max(self.clips, 1)

    @property
    def keeps_up(self) -> bool:
        return self.load <= _GREATEST_LOAD

    @property
    def hears(self) -> bool:
        return self.merit >= _LEAST_MERIT


# By machine, since a memory card may move to a faster one, and then by model.
_FILE = TypeAdapter(dict[str, dict[str, Score]])


def memory_megabytes() -> int:
    return int(psutil.virtual_memory().total) // 10**6


def is_small_machine() -> bool:
    """Whether an engine might well be too slow here."""
    on_arm_linux = platform.system() == "Linux" and platform.machine() == "aarch64"
    return on_arm_linux or psutil.cpu_count() == 1 or memory_megabytes() < _SMALL_MEGABYTES


def measured() -> dict[str, Score]:
    try:
        return _FILE.validate_json(_path().read_bytes()).get(_machine(), {})
    except (OSError, ValueError):
        return {}


def save_measured(scores: Mapping[str, Score]) -> Path:
    with explained(_path(), "files.cannot_write_home"):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(), _FILE.dump_json({_machine(): {**measured(), **scores}}, indent=1))
    return _path()


def _path() -> Path:
    return paths.home() / "engines.json"


def _machine() -> str:
    try:
        board = Path("/proc/device-tree/model").read_text("ascii", "ignore").strip("\0")
    except OSError:
        board = platform.machine()
    return f"{board}, {psutil.cpu_count()} cores"

"""Runs the bundled clips through one engine, in a process of its own, so that a crash is only a result."""

import time
import tomllib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE
from assistant.child_process import ChildProcess, Parent
from assistant.languages.language import Language
from assistant.runtime.trials import Judge, Trial
from assistant.settings import Settings

_CLIPS = Path(__file__).parent / "clips"
_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class Clip:
    path: Path
    said: str
    near_miss: str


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


def clips(language: Language) -> list[Clip]:
    listed = tomllib.loads((_CLIPS / "clips.toml").read_text(encoding="utf-8"))[language]
    return [Clip(_CLIPS / language / f"{number}.opus", *pair) for number, pair in enumerate(listed, 1)]


def try_engine(settings: Settings) -> Score:
    """Raises ArbitreError if the engine of these settings cannot do it."""
    with closing(ChildProcess("The engine", _score, settings, quiet=True)) as child:
        score: Score = child.receive(_PATIENCE_SECONDS)
    return score


def _score(_parent: Parent, settings: Settings) -> Score:
    language = settings.spoken_language
    judge, tried = Judge(language, settings, lambda notice: None), clips(language)

    def accepts(clip: Clip, answer: str) -> bool:
        return judge.verdict(Trial(clip.path.stem, answer, clip.path)).verdict == "yes"

    # The first judgement loads the model.
    accepts(tried[0], tried[0].said)
    began = time.perf_counter()
    found = sum(accepts(clip, clip.said) for clip in tried)
    mistaken = sum(accepts(clip, clip.near_miss) for clip in tried)
    seconds = (time.perf_counter() - began) / 2
    length = sum(len(read_audio(clip.path)) for clip in tried) / RATE
    return Score(len(tried), found, mistaken, seconds / len(tried), seconds / length)

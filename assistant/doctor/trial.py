"""Runs the bundled clips through one engine, in a process of its own, so that a crash is only a result."""

import time
import tomllib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE
from assistant.child_process import ChildProcess, Parent
from assistant.hearing.measurements import Score
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.runtime.trials import Judge, Trial
from assistant.settings import Settings

_CLIPS = Path(__file__).parent / "clips"
_PATIENCE_SECONDS = 600
# An engine that takes longer than the sound lasts is not worth the rest of the clips.
_FEWEST_CLIPS = 4


@dataclass(frozen=True)
class Clip:
    path: Path
    said: str
    near_miss: str


def clips(language: Language) -> list[Clip]:
    listed = tomllib.loads((_CLIPS / "clips.toml").read_text(encoding="utf-8"))[language]
    return [Clip(_CLIPS / language / f"{number}.opus", *pair) for number, pair in enumerate(listed, 1)]


def try_engine(settings: Settings) -> Score:
    """Raises ArbitreError if the engine of these settings cannot do it."""
    with closing(ChildProcess(say("process.engine"), _score, settings, quiet=True)) as child:
        score: Score = child.receive(_PATIENCE_SECONDS)
    return score


def _score(_parent: Parent, settings: Settings) -> Score:
    language = settings.spoken_language
    judge, tried = Judge(language, settings, lambda notice: None), clips(language)

    def accepts(clip: Clip, answer: str) -> bool:
        return judge.verdict(Trial(clip.path.stem, answer, clip.path)).verdict == "yes"

    # The first judgement loads the model.
    accepts(tried[0], tried[0].said)
    began, worked = time.perf_counter(), time.process_time()
    count = found = mistaken = 0
    seconds = length = 0.0
    for clip in tried:
        count, length = count + 1, length + len(read_audio(clip.path)) / RATE
        found, mistaken = found + accepts(clip, clip.said), mistaken + accepts(clip, clip.near_miss)
        # The lesser of the two, so that the result depends little on what else is running.
        seconds = min(time.perf_counter() - began, time.process_time() - worked) / 2
        if count >= _FEWEST_CLIPS and seconds > length:
            break
    return Score(count, found, mistaken, seconds / count, seconds / length)

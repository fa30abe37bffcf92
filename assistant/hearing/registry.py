"""The engines, and which of them some options allow. Each is slow to import, so only the chosen one is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from assistant.hearing.measurements import Score, measured, memory_megabytes
from assistant.languages.language import Language
from assistant.store import models
from assistant.store.manifest import model_named

if TYPE_CHECKING:
    from assistant.hearing.engine import Transcriber


@dataclass(frozen=True)
class HearingOptions:
    language: Language
    engine: str = "auto"
    profile: Literal["default", "light"] = "default"
    model_folder: Path | None = None


@dataclass(frozen=True)
class Engine:
    """An engine in one of its sizes. `model` names it in the manifest, and may hold "{language}".

    `megabytes` is the memory that a machine should have for it. One that is not `benchmarked` is of unknown
    accuracy, and is fetched only when nothing else will do.
    """

    name: str
    title: str
    light: bool
    model: str
    open: Callable[[Path, Language], "Transcriber"]
    megabytes: int = 0
    benchmarked: bool = True

    def model_for(self, language: Language) -> str:
        return self.model.format(language=language)

    def is_present(self, language: Language) -> bool:
        return models.is_present(self.model_for(language))

    def on_request(self, language: Language) -> bool:
        return model_named(self.model_for(language)).on_request

    def pinned(self, options: HearingOptions) -> HearingOptions:
        """The options that choose this engine and no other."""
        return replace(
            options, engine=self.name, profile="light" if self.light else "default", model_folder=None
        )


def _parakeet(folder: Path, language: Language) -> "Transcriber":
    from assistant.hearing.parakeet.recogniser import ParakeetRecogniser
    from assistant.hearing.segmented import SegmentedTranscriber

    return SegmentedTranscriber(ParakeetRecogniser(folder, language))


def _whisper(folder: Path, language: Language) -> "Transcriber":
    from assistant.hearing.segmented import SegmentedTranscriber
    from assistant.hearing.whisper.recogniser import WhisperRecogniser

    return SegmentedTranscriber(WhisperRecogniser(folder, language))


def _vosk(folder: Path, language: Language) -> "Transcriber":
    from assistant.hearing.vosk.transcriber import VoskTranscriber

    return VoskTranscriber(folder, language)


# The best first.
ENGINES = (
    Engine("parakeet", "Parakeet", False, "parakeet", _parakeet, megabytes=2500),
    Engine("whisper", "Whisper", False, "whisper-base", _whisper),
    Engine("whisper", "Whisper light", True, "whisper-tiny", _whisper),
    Engine("vosk", "Vosk", True, "vosk-{language}", _vosk, benchmarked=False),
)
# The dozen test clips cannot tell apart two engines whose merits are closer than this.
_CHANCE = 0.2


def allowed(options: HearingOptions) -> list[Engine]:
    """The engines that these options leave open, the best first. `auto` never calls for a large download."""
    light, language = options.profile == "light", options.language
    if options.engine != "auto":
        sizes = [engine for engine in ENGINES if engine.name == options.engine]
        return [min(sizes, key=lambda engine: engine.light != light)]
    return [
        engine
        for engine in ENGINES
        if (engine.light or not light) and engine.megabytes <= memory_megabytes()
        if engine.is_present(language) or not engine.on_request(language)
    ]


def choices(options: HearingOptions, scores: Mapping[str, Score] | None = None) -> list[Engine]:
    """The allowed engines, in the order in which to try them on this machine.

    Those that are here come first, and last those that did badly in `scores`, which are the saved ones
    by default.
    """
    known, language = measured() if scores is None else scores, options.language
    scored = {engine: known.get(engine.model_for(language)) for engine in allowed(options)}
    best = max((score.merit for score in scored.values() if score and score.keeps_up), default=0.0)

    def faults(engine: Engine) -> tuple[bool, bool, float, bool]:
        absent = not engine.is_present(language)
        if (score := scored[engine]) is None:
            return absent, False, 0.0, False
        return absent, not score.hears, 0.0 if score.keeps_up else score.load, score.merit < best - _CHANCE

    return sorted(scored, key=faults)


def smaller_than(engine: Engine) -> tuple[Engine, ...]:
    return ENGINES[ENGINES.index(engine) + 1 :]


def better_on_request(
    engine: Engine, options: HearingOptions, scores: Mapping[str, Score] | None = None
) -> Engine | None:
    """A better engine that is a large download, unless this machine looks too small for it."""
    known, language = measured() if scores is None else scores, options.language
    slow = [one for one in ENGINES if (score := known.get(one.model_for(language))) and not score.keeps_up]
    if any(one.light for one in slow):
        return None
    large = (one for one in ENGINES[: ENGINES.index(engine)] if one.on_request(language) and one not in slow)
    return next((one for one in large if one.megabytes <= memory_megabytes()), None)

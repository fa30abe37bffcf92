"""The engines, and which of them some options allow. Each is slow to import, so only the chosen one is."""

import platform
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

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
    """An engine in one of its sizes. `model` names it in the manifest, and may hold "{language}"."""

    name: str
    title: str
    light: bool
    model: str
    open: Callable[[Path, Language], "Transcriber"]

    def model_for(self, language: Language) -> str:
        return self.model.format(language=language)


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
    Engine("parakeet", "Parakeet", False, "parakeet", _parakeet),
    Engine("whisper", "Whisper", False, "whisper-base", _whisper),
    Engine("whisper", "Whisper light", True, "whisper-tiny", _whisper),
    Engine("vosk", "Vosk", True, "vosk-{language}", _vosk),
)


def choices(options: HearingOptions) -> list[Engine]:
    """One size of each engine that may be used, the best first. `auto` never calls for a large download."""
    light = options.profile == "light"
    sized: dict[str, Engine] = {}
    for engine in ENGINES:
        if engine.name not in sized or engine.light == light:
            sized[engine.name] = engine
    if options.engine != "auto":
        return [sized[options.engine]]
    allowed = [
        engine
        for engine in sized.values()
        if engine.light or not light
        if not model_named(model := engine.model_for(options.language)).on_request or models.is_present(model)
    ]
    on_arm_linux = platform.system() == "Linux" and platform.machine().startswith(("aarch64", "arm"))
    return sorted(allowed, key=lambda engine: on_arm_linux and engine.name == "whisper")

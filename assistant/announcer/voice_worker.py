"""The process that turns text into sound, so that a synthesiser's hang or crash stays in it.

It answers each pair of text and speed with a sound file. Any failure ends it. The game decodes the sound,
since NumPy would double this process's memory.
"""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from assistant.child_process import Parent

_Synthesiser: TypeAlias = Callable[[str, float], bytes]

_WORDS_A_MINUTE = 165
# Parts of the ids of macOS's natural voices, the best first. Its list is alphabetical, and starts with jokes.
_NATURAL_MARKS = ("premium", "enhanced", "compact", "super-compact", "samantha", "alex", "thomas", "amelie")


def _pyttsx3(language: str) -> _Synthesiser:
    import pyttsx3

    engine = pyttsx3.init()
    failures: list[Exception] = []
    engine.connect("error", lambda exception, **_: failures.append(exception))
    on_espeak = engine.driver_name == "espeak"
    engine.setProperty("voice", language if on_espeak else _system_voice(engine, language))

    def synthesise(text: str, speed: float) -> bytes:
        with _scratch_file() as path:
            engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
            engine.save_to_file(text, path)
            if on_espeak:
                # runAndWait would return before the end, and now and then cancel the rate just set.
                engine.proxy.startLoop(True)
            else:
                engine.runAndWait()
            if failures:
                raise failures[0]
            return Path(path).read_bytes()

    return synthesise


def _system_voice(engine: Any, language: str) -> str:
    return best_voice(engine.getProperty("voices"), engine.getProperty("voice"), language)


def best_voice(voices: Iterable[Any], default: str | None, language: str) -> str:
    """The id of the user's own voice if it speaks the language, or else of the most natural one that does."""

    def speaks(voice: Any) -> bool:
        # macOS lists a voice's languages; Windows may only have them in its id, as in TTS_MS_FR-FR_HORTENSE.
        tags = [str(tag).lower() for tag in voice.languages or []]
        return any(tag.startswith(language) for tag in tags) or f"_{language}-" in voice.id.lower()

    def rank(voice: Any) -> list[bool]:
        marks = voice.id.lower().split(".")
        return [voice.id != default, *(mark not in marks for mark in _NATURAL_MARKS), "eloquence" in marks]

    best = min(filter(speaks, voices), key=rank, default=None)
    if best is None:
        raise LookupError(f"No voice speaks {language}.")
    return str(best.id)


def _espeak(language: str) -> _Synthesiser:
    def synthesise(text: str, speed: float) -> bytes:
        rate = str(round(_WORDS_A_MINUTE * speed))
        command = ["espeak-ng", "-v", language, "-s", rate, "-b", "1", "--stdin", "--stdout"]
        return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout

    return synthesise


def _piper(_language: str, model: str) -> _Synthesiser:
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)

    def synthesise(text: str, speed: float) -> bytes:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=1 / speed))
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
            sound.writeframes(b"".join(chunk.audio_int16_bytes for chunk in chunks))
        return file.getvalue()

    return synthesise


@contextlib.contextmanager
def _scratch_file() -> Iterator[str]:
    """pyttsx3 only writes to a path. On Linux that can be memory, so no secret touches the disk."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        with os.fdopen(os.memfd_create("speech")) as memory:
            yield f"/proc/self/fd/{memory.fileno()}"
    else:
        with tempfile.TemporaryDirectory(prefix="arbitre-") as folder:
            yield str(Path(folder, "speech.wav"))


def serve(parent: Parent, engine: str, *arguments: str) -> None:
    """The arguments are a language and, for Piper, a model."""
    engines: dict[str, Callable[..., _Synthesiser]] = {
        "pyttsx3": _pyttsx3,
        "espeak-ng": _espeak,
        "piper": _piper,
    }
    synthesise = engines[engine](*arguments)
    while True:
        parent.send(synthesise(*parent.receive()))

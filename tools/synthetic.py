"""Speak French and English in several synthetic voices, with Kokoro (Apache-2.0).

    from tools.synthetic import VOICES, speak
    samples = speak("Vilain !", "fr", VOICES["fr"][1])

Needs npm the first time, for the other voices. They and every clip rendered are kept in
the folder named by ARBITRE_KOKORO, or else in the user's cache. Synthetic speech is easier to hear than
real speech: it says little about accuracy at a table.
"""

import hashlib
import os
import tarfile
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import soundfile
import soxr

from assistant.announcer import kokoro
from assistant.audio.samples import RATE, Samples
from assistant.languages.language import Language
from assistant.store.download import download_npm_package
from assistant.store.manifest import model_named

# Women and men alternate. Kokoro has one French voice, so the others are blends with it.
VOICES: dict[Language, tuple[str, ...]] = {
    "fr": (
        "ff_siwis",
        "ff_siwis+im_nicola+im_nicola",
        "ff_siwis+if_sara+if_sara",
        "ff_siwis+em_alex+em_alex",
        "ff_siwis+ef_dora",
        "ff_siwis+pm_alex+im_nicola",
    ),
    "en": ("af_heart", "am_michael", "af_sarah", "am_puck", "bf_emma", "bm_george"),
}


def speak(text: str, language: Language, voice: str, speed: float = 1.0) -> Samples:
    """The text at 16 kHz, peaking at 0.5, without silence around it. `voice` is names joined by "+"."""
    spoken = kokoro.phonemes(text, language)
    key = hashlib.sha256(repr((spoken, voice, speed)).encode()).hexdigest()[:20]
    clip = _folder() / "clips" / f"{key}.npy"
    if not clip.exists():
        clip.parent.mkdir(parents=True, exist_ok=True)
        unfinished = clip.with_suffix(f".{os.getpid()}.npy")
        np.save(unfinished, _render(spoken, voice, speed))
        unfinished.replace(clip)
    return np.load(clip)


def save_opus(path: Path, samples: Samples) -> None:
    """At about 24 kbit/s: small enough to commit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, samples, RATE, format="OGG", subtype="OPUS", compression_level=0.93)


def _folder() -> Path:
    return Path(os.environ.get("ARBITRE_KOKORO") or platformdirs.user_cache_path("arbitre") / "kokoro")


def _render(spoken: str, voice: str, speed: float) -> Samples:
    styles = np.mean([_styles(name) for name in voice.split("+")], axis=0)
    samples = soxr.resample(_model().render(spoken, styles, speed), kokoro.MODEL_RATE, RATE)
    samples *= 0.5 / np.abs(samples).max()
    audible = np.flatnonzero(np.abs(samples) > 0.005)
    margin = RATE // 25
    return samples[max(0, audible[0] - margin) : audible[-1] + margin]


_model = cache(kokoro.Kokoro)


@cache
def _styles(name: str) -> Samples:
    """The product installs one voice for each language. Its makers' npm package has them all."""
    package = next(_folder().glob("*.tgz"), None) or download_npm_package(
        model_named("kokoro").npm, _folder()
    )
    with tarfile.open(package) as archive:
        return kokoro.read_styles(archive.extractfile(f"package/voices/{name}.bin").read())

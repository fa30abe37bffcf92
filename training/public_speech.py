"""Real voices from four Debian packages, with the phonemes that the networks hear in them when all is quiet.

The words of Tux Paint, KTuberling and KLettres and the dialogues of Fish Fillets are in some thirty
languages. Those that are not French still teach how two voices come apart, and how they sound in a din.
"""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.audio.files import read_audio
from assistant.audio.samples import RATE, Samples
from assistant.errors import ArbitreError
from assistant.hearing.whisper.model import WhisperModel, levelled
from assistant.hearing.whisper.phonemes import PHONEMES, in_context, network_for
from training.phoneme_clips import STEP, best_path

PACKAGES = ("tuxpaint-stamps-default", "ktuberling-data", "klettres-data")
PACKAGES += ("fillets-ng-data-cs", "fillets-ng-data-nl")
_COUNT = len(PHONEMES["fr"])
_SECONDS_A_VOICE = 200
# In steps: the longest clip, what an encoder is given at once, and the silence between its clips.
_LONGEST, _PACKED, _GAP = 170, 215, 8
# Under this mean log probability, the text is not what was said.
_AS_WRITTEN = -2.5


@dataclass(frozen=True)
class Spoken:
    """`heard` has, for each step, the probability of each phoneme in each column of `in_context`."""

    voice: str
    samples: Samples
    heard: np.ndarray


def unpack(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for package in PACKAGES:
        if not (folder / package).exists():
            subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
            subprocess.run(
                ["dpkg-deb", "-x", next(folder.glob(f"{package}_*")), folder / package], check=True
            )


def by_voice(folder: Path) -> dict[str, list[Path]]:
    """A voice is named after its language first. Tux Paint's sound effects are the voice "noise"."""
    patterns = (
        r"_desc_(\w+)\.\w+$",
        r"ktuberling/sounds/(\w+)/",
        r"share/klettres/(\w+)/",
        r"/(cs|nl)/[^/-]+-([mv]-)?",
    )
    voices = defaultdict(list)
    for path in sorted(path for path in folder.rglob("*") if path.suffix in (".ogg", ".wav", ".opus")):
        for number, pattern in enumerate(patterns):
            if match := re.search(pattern, path.as_posix()):
                voices[f"{match[1]} {number}{''.join(filter(None, match.groups()[1:]))}"].append(path)
                break
        else:
            if "stamps" in path.parts and "_desc" not in path.name and "alphabets" not in path.parts:
                voices["noise"].append(path)
    return voices


def labelled(voice: str, paths: Sequence[Path], models: Sequence[WhisperModel]) -> list[Spoken]:
    clips = list(_clips(paths, np.inf if voice.startswith("fr ") else _SECONDS_A_VOICE))
    if voice == "noise":
        return [Spoken(voice, one, np.zeros((len(one) // STEP, 3, _COUNT), np.float16)) for _, one in clips]
    heard = _heard([samples for _, samples in clips], models)
    return [
        Spoken(voice, samples, _as_written(own, _french_text(path)).astype(np.float16))
        for (path, samples), own in zip(clips, heard, strict=True)
    ]


def _clips(paths: Sequence[Path], seconds: float) -> Iterator[tuple[Path, Samples]]:
    """Without repeats or the silence around them, in whole steps, up to so many seconds in all."""
    seen = set()
    for number in np.random.default_rng(0).permutation(len(paths)):
        if seconds < 0:
            return
        try:
            samples = read_audio(paths[number])
        except ArbitreError:
            continue
        steps = samples[: len(samples) // STEP * STEP].reshape(-1, STEP)
        power = (steps**2).mean(axis=1)
        loud = np.flatnonzero(power > power.max(initial=0) / 1000)
        if len(loud) > 6 and (key := power.tobytes()) not in seen:
            seen.add(key)
            kept = steps[max(loud[0] - 2, 0) : loud[-1] + 3][:_LONGEST].ravel()
            seconds -= len(kept) / RATE
            yield paths[number], levelled(kept)


def _heard(clips: list[Samples], models: Sequence[WhisperModel]) -> Iterator[np.ndarray]:
    """An encoder costs as much for one short clip as for several."""
    networks = [network_for(model.hush, "fr") for model in models]
    while clips:
        ends = np.cumsum([len(clip) // STEP + _GAP for clip in clips])
        count = int(np.searchsorted(ends, _PACKED, "right"))
        packed, clips = clips[:count], clips[count:]
        sound = np.concatenate([*(np.pad(clip, (_GAP * STEP, 0)) for clip in packed), np.zeros(_GAP * STEP)])
        sound = (sound + np.random.default_rng(0).normal(0, 5e-4, len(sound))).astype(np.float32)
        opinions = [
            network.heard(model.encode(sound)) for model, network in zip(models, networks, strict=True)
        ]
        heard = np.exp(opinions).mean(axis=0)
        yield from (heard[end - len(clip) // STEP : end] for clip, end in zip(packed, ends, strict=False))


def _french_text(path: Path) -> str:
    caption = path.with_name(path.name.removesuffix("_desc_fr.ogg") + ".txt")
    match = caption.exists() and re.search(r"^fr\.utf8=([^(\d\n]*)$", caption.read_text("utf-8"), re.M)
    return match[1] if match else ""


def _as_written(heard: np.ndarray, text: str) -> np.ndarray:
    """The text's phonemes in place of those heard, if it fits."""
    rows = in_context(text, "fr")
    if not 0 < len(rows) < len(heard) - 2:
        return heard
    speaking = heard[:, 0].sum(axis=1).clip(0.01, 0.99)
    fits = np.log(heard[:, range(3), rows] + 1e-3).mean(axis=2)
    silence = np.log(1 - speaking)[:, None]
    path = best_path(np.hstack([silence, fits, silence]))
    said = np.flatnonzero((path > 0) & (path <= len(rows)) & (speaking > 0.15))
    if not len(said) or fits[said, path[said] - 1].mean() < _AS_WRITTEN:
        return heard
    written = np.zeros_like(heard)
    written[said] = np.eye(_COUNT)[rows[path[said] - 1]]
    return 0.8 * written + 0.2 * heard

"""Speak French and English in several synthetic voices, with Kokoro (Apache-2.0).

    from tools.synthetic import VOICES, speak
    samples = speak("Vilain !", "fr", VOICES["fr"][1])

Needs the `bench` extra, espeak-ng, and npm the first time. The model and every clip rendered are kept in
the folder named by ARBITRE_KOKORO, or else in the user's cache. Synthetic speech is easier to hear than
real speech: it says little about accuracy at a table.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import tarfile
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import soundfile
import soxr

from assistant.audio.samples import RATE, Samples
from assistant.languages.language import LEXICONS, Language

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

_MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
_REVISION = "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
_MODEL_RATE = 24_000
_VOICES_PACKAGE = "kokoro-js@1.2.1"
# Kokoro writes these English sounds with one letter each.
_ENGLISH_LETTERS = {"eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "oʊ": "O", "dʒ": "ʤ", "tʃ": "ʧ"}
_ENGLISH_LETTERS |= {"ɚ": "əɹ", "ɜː": "ɜɹ", "ː": "", "ɾ": "T", "ɹɹ": "ɹ"}


def speak(text: str, language: Language, voice: str, speed: float = 1.0) -> Samples:
    """The text at 16 kHz, peaking at 0.5, without silence around it. `voice` is names joined by "+"."""
    phonemes = _phonemes(text, language)
    key = hashlib.sha256(repr((phonemes, voice, speed)).encode()).hexdigest()[:20]
    clip = _folder() / "clips" / f"{key}.npy"
    if not clip.exists():
        clip.parent.mkdir(parents=True, exist_ok=True)
        unfinished = clip.with_suffix(f".{os.getpid()}.npy")
        np.save(unfinished, _render(phonemes, voice, speed))
        unfinished.replace(clip)
    return np.load(clip)


def save_opus(path: Path, samples: Samples) -> None:
    """At about 24 kbit/s: small enough to commit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, samples, RATE, format="OGG", subtype="OPUS", compression_level=0.93)


def _folder() -> Path:
    return Path(os.environ.get("ARBITRE_KOKORO") or platformdirs.user_cache_path("arbitre") / "kokoro")


@cache
def _phonemes(text: str, language: Language) -> str:
    """espeak-ng drops punctuation, which Kokoro needs for its tune."""
    spoken = ""
    command = ["espeak-ng", "-q", "--ipa", "-v", LEXICONS[language].espeak_voice]
    for clause, marks in re.findall(r"([^,.!?…:;]+)([,.!?…:;]*)", text):
        ipa = subprocess.run(command, input=clause, capture_output=True, encoding="utf-8", check=True).stdout
        spoken += " ".join(re.sub(r"\([a-z-]+\)|-", "", ipa).split()) + f"{marks} "
    if language == "en":
        for sound, letter in _ENGLISH_LETTERS.items():
            spoken = spoken.replace(sound, letter)
    return spoken.strip()


def _render(phonemes: str, voice: str, speed: float) -> Samples:
    session, vocabulary = _model()
    tokens = [vocabulary[phoneme] for phoneme in phonemes if phoneme in vocabulary]
    # A voice holds one style for each length of sentence.
    style = np.mean([_styles(name)[len(tokens)] for name in voice.split("+")], axis=0)
    inputs = {"input_ids": np.array([[0, *tokens, 0]]), "style": style, "speed": np.float32([speed])}
    samples = soxr.resample(session.run(None, inputs)[0].ravel(), _MODEL_RATE, RATE)
    samples *= 0.5 / np.abs(samples).max()
    audible = np.flatnonzero(np.abs(samples) > 0.005)
    margin = RATE // 25
    return samples[max(0, audible[0] - margin) : audible[-1] + margin]


@cache
def _model():
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(_published("onnx/model_quantized.onnx"), options)
    return session, json.loads(_published("tokenizer.json").read_bytes())["model"]["vocab"]


def _published(name: str) -> Path:
    if not (_folder() / name).exists():
        from huggingface_hub import hf_hub_download

        hf_hub_download(_MODEL, name, revision=_REVISION, local_dir=_folder())
    return _folder() / name


@cache
def _styles(name: str) -> np.ndarray:
    """A voice, from the npm package that Kokoro's makers publish."""
    package = _folder() / f"{_VOICES_PACKAGE.replace('@', '-')}.tgz"
    if not package.exists():
        command = [shutil.which("npm") or "npm", "pack", "--silent", _VOICES_PACKAGE]
        subprocess.run(command, cwd=_folder(), check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(package) as archive:
        content = archive.extractfile(f"package/voices/{name}.bin").read()
    return np.frombuffer(content, "<f4").reshape(-1, 1, 256)

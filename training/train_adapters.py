"""Teach Parakeet's first layers to hear a scrap of speech in a room as they hear a whole, clean sentence.

    python -m training.train_adapters WEIGHTS CORPUS... [--steps N] [--folder FOLDER]

WEIGHTS is the publisher's model.safetensors. No text is used, so any language serves, but the recordings'
licence must allow the result to be shipped. It needs the `train` extra. FOLDER keeps its progress, so that
it can be run again to carry on. Afterwards, build the model again and run training.fit_answers.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr
import torch
from safetensors.torch import save_file

from assistant.audio.samples import RATE
from assistant.hearing.parakeet.model import FRAME_SECONDS, features
from assistant.languages.language import LEXICONS, folder_of
from assistant.store.parakeet_conversion import ADAPTERS
from benchmarks.simulation import Corpus, repeated
from training.acoustics import BANDS, convolved, filtered, noise, room
from training.conformer import Encoder

_LAYERS = 8
_STEP = round(FRAME_SECONDS * RATE)
# In frames: the silence round a scrap, a scrap's length, and a batch's.
_MARGIN, _SHORTEST, _LONGEST, _BATCH = 4, 4, 30, 200
_SENTENCES_AT_ONCE = 6
_MARGIN_COUNTS = 0.3
_RATE = 0.04
# Each scene's share, then the ranges of the direct sound over the room's and of the voice over the rest, in dB.
_SCENES = {
    "close": (0.15, (8, 30), (20, 45)),
    "table": (0.15, (-4, 6), (15, 35)),
    "far": (0.3, (-16, -2), (12, 30)),
    "party": (0.4, (-6, 8), (4, 16)),
}


@dataclass(frozen=True)
class Sentence:
    """At unit power, with a margin of silence. `heard` is what the unchanged encoder makes of it."""

    samples: np.ndarray
    context: int
    heard: torch.Tensor


def _mel(sounds: Sequence[np.ndarray]) -> torch.Tensor:
    return torch.from_numpy(np.stack([features(sound.astype(np.float32)) for sound in sounds]))


def _contexts(encoder: Encoder) -> list[list[torch.Tensor]]:
    clips = (soundfile.read(folder_of(language) / "context.opus")[0] for language in LEXICONS)
    with torch.no_grad():
        return [encoder(_mel([clip]))[1] for clip in clips]


def sentences(encoder: Encoder, corpora: Sequence[Corpus], rng: np.random.Generator) -> list[Sentence]:
    """Each from a larger or smaller throat, so that a corpus named twice gives other voices."""
    recordings = (one.samples for corpus in corpora for one in corpus.speech)
    sounds = [soxr.resample(one, RATE, RATE * np.exp(rng.uniform(-0.15, 0.1))) for one in recordings]
    sounds = [one[: 6 * RATE] / one[np.abs(one) > np.abs(one).max() / 50].std() for one in sounds]
    contexts, made = _contexts(encoder), []
    sounds.sort(key=len)
    for at in range(0, len(sounds), _SENTENCES_AT_ONCE):
        length, context = len(sounds[at]) // _STEP * _STEP, int(rng.integers(len(contexts)))
        batch = np.stack([np.pad(one[:length], _MARGIN * _STEP) for one in sounds[at:][:_SENTENCES_AT_ONCE]])
        with torch.no_grad():
            outputs, _ = encoder(_mel(batch + rng.normal(0, 0.005, batch.shape)), contexts[context])
        made += [Sentence(one, context, heard.half()) for one, heard in zip(batch, outputs[-1], strict=True)]
    return made


def scrap(sentence: Sentence, frames: int, rng: np.random.Generator) -> tuple[np.ndarray, torch.Tensor]:
    """Some frames between two quiet places, with a margin, and what should be heard in them."""
    power = np.convolve(sentence.samples**2, np.ones(_STEP // 4) * 4 / _STEP, "same")[::_STEP]
    starts = rng.integers(_MARGIN, len(power) - _MARGIN - frames + 1, 5)
    first = min(
        starts, key=lambda at: (power[at] + power[at + frames] + 0.1) / power[at : at + frames].mean()
    )
    sound = sentence.samples[first * _STEP : (first + frames) * _STEP]
    sound = sound * np.minimum(np.bartlett(len(sound)) * len(sound) / 300, 1)
    heard = sentence.heard
    return np.pad(sound, _MARGIN * _STEP), torch.cat(
        [heard[:_MARGIN], heard[first:][:frames], heard[-_MARGIN:]]
    )


def in_a_room(voice: np.ndarray, others: Sequence[Sentence], rng: np.random.Generator) -> np.ndarray:
    name = rng.choice(list(_SCENES), p=[share for share, *_ in _SCENES.values()])
    _, direct, margin = _SCENES[name]
    background = noise(len(voice), rng, wavering=name == "party")
    if name == "party":
        talkers = rng.integers(len(others), size=rng.integers(3, 7))
        talk = sum(repeated(others[n].samples, len(voice) + RATE // 2, rng) for n in talkers)
        background += convolved(talk, room(rng.uniform(*direct), rng))[RATE // 2 :][: len(voice)]
    voice = convolved(voice, room(rng.uniform(*direct), rng))[: len(voice)]
    mix = voice + background / background.std() * 10 ** (-rng.uniform(*margin) / 20)
    return filtered(mix, rng.normal(0, 3, len(BANDS)))


def train(encoder: Encoder, every: Sequence[Sentence], steps: int, kept: Path) -> None:
    spread = torch.cat([one.heard for one in every[::5]]).float().std(0)
    groups = [
        {"params": [change], "lr": _RATE * (0.05 if name.endswith("down") else encoder.spread(name))}
        for name, change in encoder.changes.items()
    ]
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)
    rates, done, errors = [group["lr"] for group in groups], 0, []
    if kept.exists():
        done, changes, state = torch.load(kept)
        optimiser.load_state_dict(state)
        for name, change in changes.items():
            encoder.changes[name].data = change.data
    for step in range(done, steps):
        rng = np.random.default_rng(step)
        if step == done or step % 25 == 0:
            contexts = _contexts(encoder)
        frames, context = round(_SHORTEST * (_LONGEST / _SHORTEST) ** rng.random()), step % len(contexts)
        usable = [one for one in every if one.context == context and len(one.heard) >= frames + 2 * _MARGIN]
        chosen = rng.integers(len(usable), size=_BATCH // (frames + 2 * _MARGIN))
        sounds, wanted = zip(*(scrap(usable[n], frames, rng) for n in chosen), strict=True)
        outputs, _ = encoder(_mel([in_a_room(sound, every, rng) for sound in sounds]), contexts[context])
        counts = torch.nn.functional.pad(torch.ones(frames), (_MARGIN, _MARGIN), value=_MARGIN_COUNTS)
        error = (((outputs[-1] - torch.stack(wanted)) / spread) ** 2).mean((0, 2)) @ counts / counts.sum()
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min((step + 1) / 20, 1, 2 * (1 - step / steps))
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        errors.append(error.item())
        if (step + 1) % 25 == 0:
            print(f"Step {step + 1}: error {np.mean(errors[-25:]):.3f}", flush=True)
            torch.save((step + 1, encoder.changes, optimiser.state_dict()), kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("weights", type=Path)
    parser.add_argument("corpora", nargs="+", type=Corpus, help=Corpus.__doc__)
    parser.add_argument("--steps", type=int, default=600)
    parser.add_argument("--folder", type=Path, default=Path("adapters"))
    arguments = parser.parse_args()
    torch.manual_seed(0)
    encoder, heard = Encoder(arguments.weights, _LAYERS), arguments.folder / "sentences.pt"
    if not heard.exists():
        arguments.folder.mkdir(parents=True, exist_ok=True)
        made = sentences(encoder, arguments.corpora, np.random.default_rng(0))
        torch.save([vars(one) for one in made], heard)
    every = [Sentence(**fields) for fields in torch.load(heard, weights_only=False)]
    train(encoder, every, arguments.steps, arguments.folder / "progress.pt")
    save_file({name: change.detach().half() for name, change in encoder.changes.items()}, ADAPTERS)


if __name__ == "__main__":
    main()

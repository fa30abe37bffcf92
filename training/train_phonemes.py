"""Train the networks that read French phonemes off Whisper's encoders, on synthetic voices alone.

    python -m training.train_phonemes FOLDER [--clips N] [--batches N] [--epochs N]

It needs the `train` extra, 8 GB of memory and about an hour on two cores. FOLDER keeps the encoded mixtures,
so that a second run only trains. Run training.fit_answers afterwards.
"""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn

from assistant.hearing.whisper.model import Vocabulary, WhisperModel
from assistant.hearing.whisper.phonemes import NETWORKS, PHONEMES, REACHES, signature
from assistant.store import models
from training.phoneme_clips import labelled_clips
from training.phoneme_mixtures import mixture

_LANGUAGE = "fr"
_ENCODERS = ("whisper-tiny", "whisper-base")
_COUNT = len(PHONEMES[_LANGUAGE])
_WIDTH, _DROPPED, _SHIFT = 192, 0.15, 0.3
_MIXTURES_A_BATCH, _STRETCHES, _STEPS = 1000, 32, 64


class Network(nn.Module):
    """The twin of `PhonemeNetwork`."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, _WIDTH)
        self.middle = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in REACHES)
        self.last = nn.Linear(_WIDTH, 3 * _COUNT)
        nn.init.constant_(self.last.bias, -3.5)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        hidden, steps = self.first(states), states.shape[1]
        for layer, reach in zip(self.middle, REACHES, strict=True):
            padded = nn.functional.pad(hidden.relu(), (0, 0, reach, reach))
            hidden = hidden + layer(
                torch.cat([padded[:, at : at + steps] for at in (0, reach, 2 * reach)], -1)
            )
        return self.last(hidden.relu())


@cache
def encoder(name: str) -> WhisperModel:
    folder = models.ensure(name, print)
    return WhisperModel(folder, Vocabulary(folder, _LANGUAGE))


def encoded_batch(clips: Path, seed: int) -> Path:
    path = clips.with_name(f"{seed}.npz")
    if not path.exists():
        rng, labelled = np.random.default_rng(seed), pickle.loads(clips.read_bytes())
        mixtures = [mixture(labelled, rng) for _ in range(_MIXTURES_A_BATCH)]
        states = {
            name: np.vstack([encoder(name).encode(sound).states[0, : len(rows)] for sound, rows in mixtures])
            for name in _ENCODERS
        }
        halved = {name: array.astype(np.float16) for name, array in states.items()}
        np.savez(path, labels=np.vstack([rows for _, rows in mixtures]), **halved)
    return path


def _said(labels: torch.Tensor) -> torch.Tensor:
    """Whether either talker says each phoneme."""
    return (labels[..., None] == torch.arange(_COUNT, dtype=torch.int8)).any(dim=-3)


def train(batches: list[Path], epochs: float, name: str) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    states, labels = (
        torch.from_numpy(np.vstack([np.load(batch)[key] for batch in batches])) for key in (name, "labels")
    )
    mean, spread = states[::20].float().mean(0), states[::20].float().std(0)
    network, rounds = Network(len(mean)), int(epochs * len(states) / _STRETCHES / _STEPS)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2.5e-3, total_steps=rounds, pct_start=0.1)
    for _ in range(rounds):
        chosen = torch.randint(len(states) - _STEPS, (_STRETCHES, 1)) + torch.arange(_STEPS)
        said = _said(labels[chosen]).flatten(2)
        # Real voices differ from these in ways unknown, so no feature or level may be relied on.
        shape = (_STRETCHES, 1, len(mean))
        kept = (torch.rand(shape) > _DROPPED) / (1 - _DROPPED)
        heard = (states[chosen].float() - mean) * (kept / spread) + _SHIFT * torch.randn(shape)
        with torch.autocast("cpu", torch.bfloat16):
            odds = network(heard)
        optimiser.zero_grad()
        (nn.functional.binary_cross_entropy_with_logits(odds.float(), said.float()) * _COUNT).backward()
        optimiser.step()
        schedule.step()
    weights = network.state_dict()
    weights["first.weight"] /= spread
    weights["first.bias"] -= weights["first.weight"] @ mean
    arrays = {key: tensor.half().numpy() for key, tensor in weights.items()}
    usual = np.log(_said(labels).numpy().mean(axis=0, dtype=np.float32) + 1e-4)
    arrays |= {"usual": usual, "signature": signature(encoder(name).silence)}
    save_file(arrays, NETWORKS / f"{_LANGUAGE}-{name}.safetensors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clips", type=int, default=3600)
    parser.add_argument("--batches", type=int, default=12, help=f"of {_MIXTURES_A_BATCH} mixtures")
    parser.add_argument("--epochs", type=float, default=8)
    arguments = parser.parse_args()
    clips = arguments.folder / "clips.pickle"
    arguments.folder.mkdir(parents=True, exist_ok=True)
    # A loaded model's threads do not survive a fork.
    with ProcessPoolExecutor(2, torch.multiprocessing.get_context("spawn")) as pool:
        if not clips.exists():
            clips.write_bytes(
                pickle.dumps(labelled_clips(_LANGUAGE, arguments.clips, encoder(_ENCODERS[-1])))
            )
        batches = list(pool.map(partial(encoded_batch, clips), range(arguments.batches)))
        list(pool.map(partial(train, batches, arguments.epochs), _ENCODERS))


if __name__ == "__main__":
    main()

"""Train the network that reads phonemes off an engine's encoder.

    python -m training.train_phonemes FOLDER parakeet --corpus fr CORPUS --corpus en CORPUS
    python -m training.train_phonemes FOLDER whisper-base --clips 3600 --batches 48 --epochs 8

It learns from synthetic voices, and from each CORPUS, which is as for the benchmarks. The weights ship under
our licence, so use only CC0 or CC-BY recordings, and none that the calibration or a benchmark will hear.

It needs the `train` and `piper` extras, 8 GB of memory and about an hour on two cores. FOLDER keeps the
encoded mixtures, so that a second run only trains. Run training.fit_answers afterwards.
"""

import argparse
import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn

from assistant.audio.samples import Samples
from assistant.games import register_games
from assistant.hearing.parakeet.recogniser import ParakeetRecogniser
from assistant.hearing.phonemes.network import NETWORKS, REACHES
from assistant.hearing.whisper.model import Vocabulary, WhisperModel
from assistant.languages.language import Language
from assistant.store import models
from benchmarks.simulation import Corpus
from training.phoneme_clips import labelled_clips, synthetic, trimmed
from training.phoneme_mixtures import mixture

# For each encoder: its languages, its steps to a frame, and the name of its network.
_ENCODERS: dict[str, tuple[tuple[Language, ...], int, str]] = {
    "parakeet": (("fr", "en"), 4, "parakeet"),
    "whisper-base": (("fr",), 1, "fr-whisper-base"),
    "whisper-tiny": (("fr",), 1, "fr-whisper-tiny"),
}
_WIDTH, _FRAME_WIDTH, _DROPPED, _SHIFT = 192, 256, 0.2, 0.3
_MIXTURES_A_BATCH, _STRETCHES, _STEPS = 250, 24, 80


class Network(nn.Module):
    """The twin of `PhonemeNetwork`."""

    def __init__(self, inputs: int, steps: int, phonemes: int) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, _FRAME_WIDTH if steps > 1 else _WIDTH)
        self.spread = nn.Linear(3 * _FRAME_WIDTH, steps * _WIDTH) if steps > 1 else None
        self.middle = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in REACHES)
        self.last = nn.Linear(_WIDTH, 3 * phonemes)
        nn.init.constant_(self.last.bias, -3.5)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        hidden = self.first(states)
        if self.spread:
            hidden = self.spread(_around(hidden, 1)).reshape(len(states), -1, _WIDTH)
        for layer, reach in zip(self.middle, REACHES, strict=True):
            hidden = hidden + layer(_around(hidden, reach))
        return self.last(hidden.relu())


def _around(hidden: torch.Tensor, reach: int) -> torch.Tensor:
    padded = nn.functional.pad(hidden.relu(), (0, 0, reach, reach))
    return torch.cat([padded[:, at : at + hidden.shape[1]] for at in (0, reach, 2 * reach)], -1)


@cache
def whisper(name: str) -> WhisperModel:
    folder = models.ensure(name, print)
    return WhisperModel(folder, Vocabulary(folder, "fr"))


@cache
def encoder(name: str, language: Language) -> Callable[[Samples], np.ndarray]:
    if name != "parakeet":
        return lambda sound: whisper(name).encode(sound).frames
    parakeet = ParakeetRecogniser(models.ensure(name, print), language)
    return lambda sound: parakeet.model.encode(sound, parakeet.context).layers


def clips_file(folder: Path, language: Language, count: int, corpora: list[str]) -> None:
    if not (path := folder / f"clips-{language}.pickle").exists():
        register_games()
        recorded = ((one.text, trimmed(one.samples)) for corpus in corpora for one in Corpus(corpus).speech)
        said = chain(recorded, synthetic(language, count))
        path.write_bytes(pickle.dumps(labelled_clips(language, said, whisper("whisper-tiny"))))


def encoded_batch(folder: Path, name: str, language: Language, seed: int) -> Path:
    if not (path := folder / f"{name}-{language}-{seed}.npz").exists():
        rng, clips = (
            np.random.default_rng(seed),
            pickle.loads((folder / f"clips-{language}.pickle").read_bytes()),
        )
        steps, states, labels = _ENCODERS[name][1], [], []
        for sound, rows in (mixture(clips, rng) for _ in range(_MIXTURES_A_BATCH)):
            states.append(encoder(name, language)(sound)[: len(rows) // steps].astype(np.float16))
            labels.append(rows[: steps * len(states[-1])])
        np.savez(path, states=np.vstack(states), labels=np.vstack(labels))
    return path


def train(batches: list[Path], epochs: float, name: str) -> None:
    torch.manual_seed(0)
    _, steps, file_name = _ENCODERS[name]
    states, labels = (
        torch.from_numpy(np.vstack([np.load(batch)[key] for batch in batches]))
        for key in ("states", "labels")
    )
    labels, frames, phonemes = labels.unflatten(0, (-1, steps)), _STEPS // steps, int(labels.max()) + 1

    def said(rows: torch.Tensor) -> torch.Tensor:
        """Whether either talker says each phoneme."""
        return (rows[..., None] == torch.arange(phonemes, dtype=torch.int8)).any(dim=-3)

    mean, spread = states[::20].float().mean(0), states[::20].float().std(0) + 1e-4
    network, rounds = Network(len(mean), steps, phonemes), int(epochs * len(states) / _STRETCHES / frames)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=rounds, pct_start=0.1)
    for _ in range(rounds):
        chosen = torch.randint(len(states) - frames, (_STRETCHES, 1)) + torch.arange(frames)
        # Real voices differ from these in ways unknown, so no feature or level may be relied on.
        shape = (_STRETCHES, 1, len(mean))
        kept = (torch.rand(shape) > _DROPPED) / (1 - _DROPPED)
        odds = network((states[chosen].float() - mean) * (kept / spread) + _SHIFT * torch.randn(shape))
        truth = said(labels[chosen].flatten(1, 2)).flatten(2).float()
        optimiser.zero_grad()
        (nn.functional.binary_cross_entropy_with_logits(odds, truth) * phonemes).backward()
        optimiser.step()
        schedule.step()
    weights = network.state_dict()
    weights["first.weight"] /= spread
    weights["first.bias"] -= weights["first.weight"] @ mean
    arrays = {key: tensor.half().numpy() for key, tensor in weights.items()}
    arrays["usual"] = np.log(said(labels[:, 0]).numpy().mean(axis=0, dtype=np.float32) + 1e-4)
    if name != "parakeet":
        arrays["signature"] = whisper(name).signature
    save_file(arrays, NETWORKS / f"{file_name}.safetensors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("encoder", choices=_ENCODERS)
    parser.add_argument("--corpus", nargs=2, action="append", default=[], metavar=("LANG", "CORPUS"))
    parser.add_argument("--clips", type=int, default=1500, help="synthetic ones, for each language")
    parser.add_argument("--batches", type=int, default=14, help=f"of {_MIXTURES_A_BATCH}, for each language")
    parser.add_argument("--epochs", type=float, default=6)
    arguments = parser.parse_args()
    folder, name, languages = arguments.folder, arguments.encoder, _ENCODERS[arguments.encoder][0]
    folder.mkdir(parents=True, exist_ok=True)
    # A loaded model's threads do not survive a fork.
    with ProcessPoolExecutor(2, torch.multiprocessing.get_context("spawn")) as pool:
        batches: list[Path] = []
        for language in languages:
            corpora = [corpus for spoken, corpus in arguments.corpus if spoken == language]
            pool.submit(clips_file, folder, language, arguments.clips, corpora).result()
            batches += pool.map(partial(encoded_batch, folder, name, language), range(arguments.batches))
    train(batches, arguments.epochs, name)


if __name__ == "__main__":
    main()

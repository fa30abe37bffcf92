"""Teach Whisper tiny's encoder to hear French phonemes in short, crowded sound, on public voices.

    python -m training.train_spotter FOLDER [--rounds N]

It starts from the networks of training.train_phonemes, which also label the voices. It needs the `train`
extra, Debian's `apt-get`, and about an hour of one core. FOLDER keeps the packages and their labels. Run
training.fit_answers afterwards.
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import nn
from torch.nn import functional

from assistant.hearing.whisper.model import levelled, log_mel
from assistant.hearing.whisper.phonemes import NETWORKS
from assistant.store import models
from assistant.store.model_file import read_weights
from training import public_speech
from training.phoneme_clips import Clip
from training.phoneme_mixtures import mixture
from training.public_speech import Spoken
from training.train_phonemes import Network, encoder

SPOTTER = NETWORKS / "spotter-fr.safetensors"
_RANK, _HEADS, _LAYERS = 32, 6, 4
_SHARES = {"fr": 0.4, "other": 0.54, "noise": 0.06}
_LONGEST_CLIP, _SHORTEST_CUT = 75, 25
_STEPS_A_BATCH, _SCENES_AT_ONCE = 900, 160


class Adapted(nn.Module):
    """The twin of `Spotter`. Matrices change by a product of two thin ones, and the rest by a `shift`."""

    def __init__(self) -> None:
        super().__init__()
        published = read_weights(models.ensure("whisper-tiny", print), "encoder/")
        self.frozen = {name: torch.from_numpy(values) for name, values in published}
        self.changes = nn.ParameterDict()
        for name, values in self.frozen.items():
            if name.startswith("layer_") and values.ndim == 2:
                rows, columns = values.shape
                self.changes[f"{name}/down"] = nn.Parameter(torch.randn(_RANK, columns) / columns**0.5)
                self.changes[f"{name}/up"] = nn.Parameter(torch.zeros(rows, _RANK))
            elif values.ndim in (1, 3):
                self.changes[f"{name}/shift"] = nn.Parameter(torch.zeros_like(values))
        self.network = Network(len(self.frozen["layer_norm/beta"]))
        start = load_file(NETWORKS / "fr-whisper-tiny.safetensors")
        self.network.load_state_dict({name: torch.tensor(start[name]) for name in self.network.state_dict()})
        self.unchanged = {name: start[name] for name in ("usual", "signature")}

    def forward(self, levels: torch.Tensor) -> torch.Tensor:
        for name, stride in (("conv1", 1), ("conv2", 2)):
            weight, bias = self._shifted(f"{name}/weight"), self._shifted(f"{name}/bias")
            levels = functional.gelu(functional.conv1d(levels, weight, bias, stride, 1), approximate="tanh")
        states = levels.mT + self.frozen["position_encodings/encodings"][: levels.shape[2]]
        for number in range(_LAYERS):
            attention, forward = f"layer_{number}/self_attention", f"layer_{number}/ffn"
            asked = self._linear(f"{attention}/linear_0", self._norm(f"{attention}/layer_norm", states))
            heads = asked.unflatten(2, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
            mixed = functional.scaled_dot_product_attention(*heads).transpose(1, 2).flatten(2)
            states = states + self._linear(f"{attention}/linear_1", mixed)
            wide = self._linear(f"{forward}/linear_0", self._norm(f"{forward}/layer_norm", states))
            states = states + self._linear(f"{forward}/linear_1", functional.gelu(wide, approximate="tanh"))
        return self.network(self._norm("layer_norm", states))

    def _shifted(self, name: str) -> torch.Tensor:
        return self.frozen[name] + self.changes[f"{name}/shift"]

    def _norm(self, name: str, values: torch.Tensor) -> torch.Tensor:
        scale, offset = self._shifted(f"{name}/gamma"), self._shifted(f"{name}/beta")
        return functional.layer_norm(values, scale.shape, scale, offset)

    def _linear(self, name: str, values: torch.Tensor) -> torch.Tensor:
        down, up = (self.changes[f"{name}/weight/{part}"] for part in ("down", "up"))
        flat = values.flatten(0, 1)
        usual = torch.addmm(self._shifted(f"{name}/bias"), flat, self.frozen[f"{name}/weight"].T)
        return usual.addmm_(flat @ down.T, up.T).unflatten(0, values.shape[:2])

    def save(self, path: Path) -> None:
        tensors = {**self.changes, **self.network.state_dict()}
        arrays = {name: tensor.detach().half().numpy() for name, tensor in tensors.items()}
        save_file(arrays | self.unchanged, path)


def cast(spoken: list[Spoken], rng: np.random.Generator) -> tuple[list[Clip], np.ndarray]:
    """Clips, repeated by their share, whose labels are rows of the table. Its last row is silence."""
    table = np.concatenate([*(one.heard for one in spoken), np.zeros_like(spoken[0].heard[:1])])
    pieces, first = [], 0
    for one in spoken:
        steps = one.samples.reshape(len(one.heard), -1)
        kind = next((kind for kind in _SHARES if one.voice.split()[0] == kind), "other")
        for start, end in _pieces((steps**2).sum(axis=1), 0, len(steps)):
            # A stretched clip may ask for a step or two past its end.
            rows = np.append(np.arange(first + start, first + end, dtype=np.int32), np.int32([-1, -1]))
            if steps[start:end].std() > 0.005:
                pieces.append((kind, one.voice, Clip(steps[start:end].ravel(), rows)))
        first += len(steps)
    # A voice with four times the clips is heard twice as often.
    counts = Counter(voice for _, voice, _ in pieces)
    odds = np.array([counts[voice] ** -0.5 for _, voice, _ in pieces])
    for kind, share in _SHARES.items():
        own = np.array([piece[0] == kind for piece in pieces])
        odds[own] *= share / odds[own].sum()
    return [pieces[n][2] for n in rng.choice(len(pieces), 40 * len(pieces), p=odds)], table


def sharpened(table: np.ndarray) -> np.ndarray:
    """The likeliest phoneme of each step, at the expense of the others."""
    heard = table.astype(np.float32)
    steady = heard + (np.roll(heard, 1, axis=0) + np.roll(heard, -1, axis=0)) / 2
    speaking = (2 * heard.sum(axis=2).mean(axis=1) - 0.4).clip(0, 1)[:, None, None]
    return 0.85 * speaking * np.eye(heard.shape[2], dtype=np.float32)[steady.argmax(axis=2)] + 0.15 * heard


def _pieces(power: np.ndarray, start: int, end: int) -> list[tuple[int, int]]:
    """Guesses are short, so a sentence is cut where it is quietest."""
    if end - start <= _LONGEST_CLIP:
        return [(start, end)]
    cut = start + _SHORTEST_CUT + int(np.argmin(power[start + _SHORTEST_CUT : end - _SHORTEST_CUT]))
    return _pieces(power, start, cut) + _pieces(power, cut, end)


def batches(clips: list[Clip], table: np.ndarray, rng: np.random.Generator) -> Iterator[tuple]:
    """Scenes of like length. Many stop short, as the spotter also listens in mid-speech."""
    while True:
        scenes = []
        for _ in range(_SCENES_AT_ONCE):
            sound, rows = mixture(clips, rng)
            kept = int(len(rows) * rng.uniform(0.5, 1)) if rng.random() < 0.5 else len(rows)
            scenes.append((sound[: kept * (len(sound) // len(rows))], rows[:kept]))
        scenes.sort(key=lambda scene: len(scene[1]))
        ready = []
        while scenes:
            steps = len(scenes[0][1])
            count = _STEPS_A_BATCH // steps
            batch, scenes = scenes[:count], scenes[count:]
            levels = np.stack([log_mel(levelled(sound), 80)[:, : 2 * steps] for sound, _ in batch])
            said = np.stack([table[rows[:steps]].astype(np.float32).max(axis=1) for _, rows in batch])
            # These speakers take their time, and a guesser does not.
            haste = rng.choice([1, 1, 1.1, 1.2, 1.35])
            kept = (
                (np.arange(int(steps / haste)) * haste + (haste - 1) / 2)
                .round()
                .astype(int)
                .clip(0, steps - 1)
            )
            hurried = functional.interpolate(torch.from_numpy(levels), 2 * len(kept), mode="linear")
            ready.append((hurried, torch.from_numpy(said[:, kept]).flatten(2)))
        yield from (ready[n] for n in rng.permutation(len(ready)))


def train(spoken: list[Spoken], rounds: int) -> None:
    torch.manual_seed(0)
    rng, model = np.random.default_rng(0), Adapted()
    thin = [values for values in model.changes.values() if values.ndim < 3]
    full = [values for values in model.changes.values() if values.ndim == 3]
    optimiser = torch.optim.AdamW(
        [{"params": thin}, {"params": [*full, *model.network.parameters()]}], weight_decay=0.02, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [1.5e-3, 4e-4], rounds, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    clips, table = cast(spoken, rng)
    # The networks' doubts are a gentle start, but a spotter that kept to them would be blurred.
    lessons = chain(islice(batches(clips, table, rng), rounds // 3), batches(clips, sharpened(table), rng))
    for levels, said in islice(lessons, rounds):
        optimiser.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(model(levels), said, reduction="sum")
        (loss / _STEPS_A_BATCH).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        optimiser.step()
        schedule.step()
    model.save(SPOTTER)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=4100)
    arguments = parser.parse_args()
    labels = arguments.folder / "spoken.pickle"
    if not labels.exists():
        public_speech.unpack(arguments.folder)
        teachers = [encoder(name) for name in ("whisper-tiny", "whisper-base")]
        voices = public_speech.by_voice(arguments.folder).items()
        labels.write_bytes(
            pickle.dumps([one for own in voices for one in public_speech.labelled(*own, teachers)])
        )
    train(pickle.loads(labels.read_bytes()), arguments.rounds)


if __name__ == "__main__":
    main()

"""Fit the network that tells whose phone a voice is near, and write its weights.

    python -m training.fit_microphones CORPUS ROOMS --speakers ID...

Keep some speakers and rooms out, for benchmarks.microphones to report on.
"""

import argparse

import numpy as np
from safetensors.numpy import save_file
from scipy.ndimage import maximum_filter1d
from sklearn.neural_network import MLPClassifier

from assistant.audio.samples import RATE
from assistant.hearing.microphones import voices
from assistant.hearing.microphones.tracks import HOP, Tracks
from assistant.rules.evidence import TABLE
from benchmarks.phone_mixer import Conditions, Material, clip

_SECONDS = 5
_BLOCK = 12 * HOP
_FRAMES_A_LOOK = 50


def conversation(material: Material, people: list[str], rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Some wait for their turn, some tread on the last words, and some speak right over another."""
    said = {person: np.zeros(_SECONDS * RATE, np.float32) for person in people}
    speakers = dict(zip(people, rng.choice(list(material.clips), len(people)), strict=True))
    at = rng.uniform(0.1, 1)
    while at < _SECONDS - 0.5:
        person = people[rng.integers(len(people))]
        own = material.clips[speakers[person]]
        voice = clip(own[rng.integers(len(own))].path)[: min(int((_SECONDS - at) * RATE), 3 * RATE) - 1]
        said[person][int(at * RATE) :][: len(voice)] = voice * 10 ** (rng.uniform(-3, 3) / 20)
        length = len(voice) / RATE
        at += rng.choice([length + rng.uniform(-0.1, 0.8), rng.uniform(0, length)], p=[0.7, 0.3])
    return said


def examples(material: Material, rng: np.random.Generator) -> tuple[list[np.ndarray], list[np.ndarray]]:
    people = [f"player {number}" for number in range(rng.choice([2, 3, 3, 3, 4, 5, 7]))]
    phones = people[: rng.choice([len(people), rng.integers(1, len(people))], p=[0.45, 0.55])]
    # A voice with no phone is now and then an onlooker's.
    everybody = rng.random() < (0.75 if phones == people else 0.04)
    has_table = len(phones) == 1 or rng.random() < 0.5
    # Recordings made apart have no crosstalk, and made-up ones no noise.
    apart = phones == people and rng.random() < 0.15
    conditions = Conditions(
        crosstalk=rng.uniform(25, 50) if apart else rng.choice([10, rng.uniform(9, 22)]),
        noise=rng.choice([rng.uniform(5, 30), rng.uniform(30, 80)], p=[0.85, 0.15]) - 20 * apart,
        gains=rng.choice([0, 5, 8], p=[0.15, 0.55, 0.3]),
        floors=rng.choice([0, 0, 2, 4]),
        dry=rng.random() < 0.1,
    )
    # Whoever has no phone may sit beside somebody who has.
    nearer = {(person, str(rng.choice(phones))): rng.uniform(0, 3) for person in people[len(phones) :]}
    said = conversation(material, people, rng)
    heard, early = material.heard(said, phones, conditions, rng, nearer)
    late = min(early[name] for name in heard if name or has_table)
    truth = {person: _speaking(np.roll(sound, -late)) for person, sound in said.items()}
    phoneless = np.any(
        [np.zeros(_SECONDS * RATE // HOP), *(truth[one] for one in people[len(phones) :])], axis=0
    )
    tracks, inputs, outputs = Tracks(), [], []
    for at in range(0, _SECONDS * RATE - _BLOCK, _BLOCK):
        block = {name: sound[at : at + _BLOCK] for name, sound in heard.items()}
        tracks.add(block.pop(TABLE) * has_table, block)
        if tracks.frames > 50 and rng.random() < 0.3:
            first = max(tracks.frames - 130, 2)
            signs = voices.signs(tracks.levels(first), tracks.room, tracks.gains, everybody)
            rows = rng.integers(len(phones), size=_FRAMES_A_LOOK)
            frames = rng.integers(max(first, tracks.frames - 90), tracks.frames, size=_FRAMES_A_LOOK)
            inputs.append(signs[rows + 1, frames - first])
            outputs.append(
                [(truth[phones[row]][n], phoneless[n]) for row, n in zip(rows, frames, strict=True)]
            )
    return inputs, outputs


def _speaking(sound: np.ndarray) -> np.ndarray:
    energy = (sound.reshape(-1, HOP) ** 2).mean(axis=1)
    return maximum_filter1d(energy, 5) > 0.01


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    Material.add_arguments(parser)
    parser.add_argument("--scenes", type=int, default=1500)
    arguments = parser.parse_args()
    material, rng = Material(arguments), np.random.default_rng(arguments.seed)
    made = [examples(material, rng) for _ in range(arguments.scenes)]
    inputs, outputs = (np.concatenate([look for scene in made for look in scene[part]]) for part in (0, 1))
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    network = MLPClassifier((64,), alpha=0.01, batch_size=512, max_iter=15, random_state=arguments.seed)
    network.fit((inputs - mean) / spread, outputs)
    hidden = network.coefs_[0] / spread[:, None]
    weights = {
        "hidden": hidden,
        "hidden_bias": network.intercepts_[0] - mean @ hidden,
        "output": network.coefs_[1],
        "output_bias": network.intercepts_[1],
    }
    save_file({name: np.ascontiguousarray(one, np.float32) for name, one in weights.items()}, voices.WEIGHTS)
    print(f"{len(inputs)} frames, with a loss of {network.loss_:.3f}")


if __name__ == "__main__":
    main()

"""What the two fits of who spoke share: recordings of many people, and a logistic model."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import assistant.referee
from assistant.audio.files import read_audio
from assistant.languages.language import Language
from benchmarks.simulation import Corpus, Recording

# How far the room's noise lies under a voice, in decibels.
NOISE_LEVELS = (30, 20, 15)
_FOLDER = Path(assistant.referee.__file__).with_name("fitted")
_SENTENCE_WORDS, _GUESS_WORDS = 5, 3


@dataclass
class Speech:
    """Sentences stand for openings, and words or short phrases, by speaker, for guesses."""

    sentences: list[Recording] = field(default_factory=list)
    guesses: dict[str, list[Recording]] = field(default_factory=lambda: defaultdict(list))

    def guess(self, not_by: str, rng: np.random.Generator) -> Recording:
        """A speaker with many recordings is only a little likelier than one with few."""
        others = [own for speaker, own in self.guesses.items() if speaker != not_by]
        shares = np.sqrt([len(own) for own in others])
        return rng.choice(others[rng.choice(len(others), p=shares / shares.sum())])


def parser_for_fit(description: str | None, examples: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--corpus",
        nargs=3,
        action="append",
        required=True,
        metavar=("LANGUAGE", "FOLDER", "SPEAKERS"),
        help="SPEAKERS is a regular expression; the others are left for the benchmarks",
    )
    parser.add_argument("--rooms", type=Path, required=True, help="a folder of measured responses")
    parser.add_argument("--noise", type=lambda path: read_audio(Path(path)), required=True)
    parser.add_argument("--examples", type=int, default=examples, help="for each language")
    parser.add_argument("--seed", type=int, default=1)
    return parser


def speech_by_language(arguments: argparse.Namespace) -> dict[Language, Speech]:
    found: dict[Language, Speech] = defaultdict(Speech)
    for language, folder, speakers in arguments.corpus:
        for one in (one for one in Corpus(folder).speech if re.fullmatch(speakers, one.speaker)):
            if len(one.text.split()) >= _SENTENCE_WORDS:
                found[language].sentences.append(one)
            elif len(one.text.split()) <= _GUESS_WORDS:
                found[language].guesses[one.speaker].append(one)
    return found


def fit(name: str, terms: Sequence[dict[str, float]], same: Sequence[bool], freedom: float) -> None:
    """Write the weights for the referee, and print how many examples each threshold would take.

    The less `freedom`, the nearer to zero the weights are held.
    """
    table, same = np.array([list(one.values()) for one in terms]), np.array(same)
    model = LogisticRegression(C=freedom, fit_intercept=False, class_weight="balanced", max_iter=2000)
    weights = model.fit(table, same).coef_[0].round(2)
    written = json.dumps(dict(zip(terms[0], weights, strict=True)), indent=2)
    (_FOLDER / f"{name}.json").write_text(f"{written}\n")
    one, two = table[same] @ weights, table[~same] @ weights
    print(f"Of the {len(one)} examples of one speaker and {len(two)} of two that it was fitted to:")
    for odds in (-2, -1, 0, 0.5, 1, 1.5, 2, 3, 4, 5):
        print(f"  from {odds}: {np.mean(one >= odds):.1%} and {np.mean(two >= odds):.1%}")

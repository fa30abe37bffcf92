"""Fit the weights that turn Whisper's findings into log-odds, and print them for whisper_panel.py.

    python -m benchmarks.fit_answers FOLDER...

The folders are as for benchmarks.accuracy. Keep some speakers out of them, to report on.
"""

from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from assistant.audio.files import read_audio
from assistant.hearing import lookout
from assistant.hearing.whisper_panel import WEIGHTS, Panel
from assistant.hearing.whisper_scoring import Query
from assistant.hearing.windows import Windower
from assistant.store import models
from assistant.text.language import Language
from benchmarks.accuracy import SAID
from benchmarks.stage import json_lines, parser_for

# The threshold lets through no more than this share of each group. Other voices do a little worse.
_LET_THROUGH = {"near": 0.06, "wrong": 0.008, "chatter": 0.008, "noise": 0.008}
_ROUNDS = 4
# Few of the answers said are as long as those half said, which would otherwise tell against any long text.
_HALF_COUNTS = 0.5


def half_said(key: list[dict]) -> list[dict]:
    """More trials on the same sounds, which expect a word before or after what was said."""
    rng, alone = np.random.default_rng(0), [trial for trial in key if trial["group"] == "alone"]
    words = sorted(
        {trial["answer"] for trial in key if trial["answer"].isalpha() and len(trial["answer"]) < 9}
    )
    return [
        trial | {"group": "half", "answer": " ".join(rng.permutation([trial["answer"], rng.choice(words)]))}
        for trial in alone[::2]
    ]


def findings(folder: Path, panel: Panel, language: Language) -> list[dict]:
    """Each trial, with its windows' terms under the number of models that gave them: 0 for the spotter."""
    by_audio, windower = defaultdict(list), Windower()
    key = json_lines(folder / "key.jsonl")
    for trial in key + half_said(key):
        by_audio[trial["audio"]].append(trial | {0: [], 1: [], 2: []})
    for audio, trials in by_audio.items():
        windower.restart()
        for window in windower.feed(read_audio(folder / audio)) + windower.flush():
            readings = [reading.result() for reading in panel.read(window.samples)]
            queries = [Query(trial["answer"]) for trial in trials]
            for trial in trials if readings[0].spotted else ():
                trial[0].append(
                    lookout.terms(readings[0].spotted.find(trial["answer"]), trial["answer"], language)
                )
            for count in (1, 2):
                for trial, finding in zip(trials, panel.weigh(readings[:count], queries), strict=True):
                    trial[count].append(finding.terms + finding.phoneme_terms)
    return [trial for trials in by_audio.values() for trial in trials if trial[1]]


def fit(windows: list[np.ndarray], groups: np.ndarray) -> np.ndarray:
    """Nobody knows which window holds the answer, so each round takes the last round's favourite."""
    weights = np.eye(windows[0].shape[1])[1:3].sum(axis=0)
    counts = np.where(groups == "half", _HALF_COUNTS, 1)
    for _ in range(_ROUNDS):
        best = np.array([terms[np.argmax(terms @ weights)] for terms in windows])
        model = LogisticRegression(C=3, max_iter=1000).fit(best[:, 1:], np.isin(groups, SAID), counts)
        weights = np.concatenate([model.intercept_, model.coef_[0]])
    scores = np.array([(terms @ weights).max() for terms in windows])
    weights[0] -= max(np.quantile(scores[groups == name], 1 - share) for name, share in _LET_THROUGH.items())
    return weights


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    panel = Panel([models.ensure(name, print) for name in ("whisper-tiny", "whisper-base")], arguments.lang)
    trials = [trial for folder in arguments.folders for trial in findings(folder, panel, arguments.lang)]
    groups = np.array([trial["group"] for trial in trials])
    for name, terms in (("WEIGHTS", len(WEIGHTS[1])), ("WEIGHTS_WITH_PHONEMES", None)):
        fitted = {n: fit([np.array(trial[n])[:, :terms] for trial in trials], groups) for n in (1, 2)}
        print(name, "=", {n: tuple(weights.round(2).tolist()) for n, weights in fitted.items()})
    if trials[0][0]:
        print(
            "For lookout.py:", tuple(fit([np.array(trial[0]) for trial in trials], groups).round(2).tolist())
        )


if __name__ == "__main__":
    main()

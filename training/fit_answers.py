"""Fit the weights that turn Whisper's findings into log-odds, and print them for hearing/whisper/panel.py.

    python -m training.fit_answers CORPUS FOLDER...

The folders are as for benchmarks.accuracy, and were mixed from the corpus. Keep some speakers out of them, to
report on.
"""

from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from assistant.audio.files import read_audio
from assistant.hearing import lookout
from assistant.hearing.whisper.panel import WEIGHTS, Panel
from assistant.hearing.whisper.scoring import Query
from assistant.hearing.windows import Windower
from assistant.languages.language import Language
from assistant.store import models
from benchmarks.accuracy import SAID
from benchmarks.simulation import Corpus, json_lines, parser_for
from training.more_trials import half_said, other_words

# The threshold lets through no more than this share of each group. Other voices do a little worse.
_LET_THROUGH = {"near": 0.055, "wrong": 0.008, "chatter": 0.008, "noise": 0.008}
_ROUNDS = 4
# How much a trial counts, by group. The made-up ones are far rarer at a table than they are here, and few
# answers are as long as those half said. A miss galls most when the word was clear, so those count more.
_COUNTS = {"half": 0.5, "buried": 0.15, "word": 0.4, "inside": 2}
_CLEAR_COUNTS = 4


def findings(folder: Path, corpus: Corpus, panel: Panel, language: Language) -> list[dict]:
    """Each trial, with its windows' terms under the number of models that gave them: 0 for the spotter."""
    by_audio, windower = defaultdict(list), Windower()
    key = json_lines(folder / "key.jsonl")
    for trial in key + half_said(key) + other_words(key, corpus, language):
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


def weight_of(trial: dict) -> float:
    clear = (trial["group"], trial["condition"]) == ("alone", "quiet")
    return _CLEAR_COUNTS if clear else _COUNTS.get(trial["group"], 1)


def fit(windows: list[np.ndarray], trials: list[dict]) -> np.ndarray:
    """Nobody knows which window holds the answer, so each round takes the last round's favourite."""
    weights = np.eye(windows[0].shape[1])[1:3].sum(axis=0)
    groups = np.array([trial["group"] for trial in trials])
    said, counts = np.isin(groups, (*SAID, "word")), list(map(weight_of, trials))
    for _ in range(_ROUNDS):
        best = np.array([terms[np.argmax(terms @ weights)] for terms in windows])
        model = LogisticRegression(C=3, max_iter=1000).fit(best[:, 1:], said, counts)
        weights = np.concatenate([model.intercept_, model.coef_[0]])
    scores = np.array([(terms @ weights).max() for terms in windows])
    weights[0] -= max(np.quantile(scores[groups == name], 1 - share) for name, share in _LET_THROUGH.items())
    return weights


def main() -> None:
    parser = parser_for(__doc__, corpus=True)
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    panel = Panel([models.ensure(name, print) for name in ("whisper-tiny", "whisper-base")], arguments.lang)
    found = (findings(folder, arguments.corpus, panel, arguments.lang) for folder in arguments.folders)
    trials = [trial for own in found for trial in own]
    for name, terms in (("WEIGHTS", len(WEIGHTS[1])), ("WEIGHTS_WITH_PHONEMES", None)):
        fitted = {n: fit([np.array(trial[n])[:, :terms] for trial in trials], trials) for n in (1, 2)}
        print(name, "=", {n: tuple(weights.round(2).tolist()) for n, weights in fitted.items()})
    if trials[0][0]:
        print(
            "For lookout.py:", tuple(fit([np.array(trial[0]) for trial in trials], trials).round(2).tolist())
        )


if __name__ == "__main__":
    main()

"""Fit the calibration that turns an engine's measures of a text into log-odds, and write its file.

    python -m training.fit_answers --engine parakeet --trials fr CORPUS FOLDER --trials en CORPUS FOLDER...

A FOLDER is as for benchmarks.accuracy, and was mixed from its CORPUS. Keep some speakers and rooms out of
them, to report on. The measures stay in the folder and are used again: delete them if the engine changes.
"""

import argparse
import json
import pickle
from collections import defaultdict
from itertools import compress
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from assistant.audio.files import read_audio
from assistant.hearing import calibration
from assistant.hearing.engine import Query
from assistant.hearing.registry import HearingOptions
from assistant.languages.matching import essential
from benchmarks.recognition_cache import cached_listener
from benchmarks.simulation import Corpus, json_lines, print_table, share
from training.more_trials import bold_words, half_said, other_words, replies, unrelated

SAID = ("alone", "inside", "word")
# The threshold lets through no more than this share of each pool of groups. Other voices do a little worse.
_LET_THROUGH = {("near",): 0.075, ("unrelated", "chatter", "wrong"): 0.006}
_ROUNDS = 4
# How much a trial counts, by group. The made-up ones are far rarer at a table than they are here, and few
# answers are as long as those half said.
_COUNTS = {"half": 0.5, "buried": 0.15, "word": 0.3, "unrelated": 0.3, "reply": 0.3}
# Whisper weighs no more texts than this at once, and each costs it as much as a dozen cost Parakeet.
_TEXTS_AT_ONCE = {"parakeet": 100, "whisper": 6}
_UNRELATED = {"parakeet": 8, "whisper": 1}


def measured(options: HearingOptions, corpus: Corpus, folder: Path) -> tuple[str, list[dict]]:
    """The calibration's name, and each trial with the `terms` of every stretch in which it was found."""
    kept = folder / f"measures-{options.engine}-{options.profile}.pickle"
    if kept.exists():
        return pickle.loads(kept.read_bytes())
    language, transcriber = options.language, cached_listener(options).transcriber
    key = bold_words(json_lines(folder / "key.jsonl"))
    count = _UNRELATED[options.engine]
    more = (
        half_said(key) + other_words(key, corpus, language) + replies(key, corpus, language, count // 2 or 1)
    )
    by_audio = defaultdict(list)
    for trial in key + more + unrelated(key, corpus, language, count):
        by_audio[trial["audio"]].append(trial | {"language": language, "terms": []})
    for audio, trials in by_audio.items():
        transcriber.restart()
        texts = [{trial["answer"], essential(trial["answer"], language)} for trial in trials]
        queries, size = (
            [Query(text, True) for text in sorted(set().union(*texts))],
            _TEXTS_AT_ONCE[options.engine],
        )
        for heard in transcriber.feed(read_audio(folder / audio), ()) + transcriber.flush(()):
            for at in range(0, len(queries), size):
                findings = heard.transcription.score(queries[at : at + size])
                for trial, own in zip(trials, texts, strict=True):
                    trial["terms"] += [findings[text].terms for text in own if text in findings]
    result = transcriber.recogniser.calibration.name, [trial for own in by_audio.values() for trial in own]
    kept.write_bytes(pickle.dumps(result))
    return result


def fit(trials: list[dict], names: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The weights, and each trial's score. Nobody knows which stretch holds the answer, so each round takes
    the last round's favourite."""
    rows = [np.array([[terms[name] for name in names] for terms in trial["terms"]]) for trial in trials]
    found = [n for n, own in enumerate(rows) if len(own)]
    said = [trials[n]["group"] in SAID for n in found]
    counts = [_COUNTS.get(trials[n]["group"], 1) for n in found]
    weights = np.eye(len(names))[names.index("fit")]
    for _ in range(_ROUNDS):
        best = np.array([rows[n][np.argmax(rows[n] @ weights)] for n in found])
        [weights] = LogisticRegression(C=3, max_iter=2000).fit(best, said, counts).coef_
    return weights, np.array([(own @ weights).max() if len(own) else -1e3 for own in rows])


def threshold(trials: list[dict], scores: np.ndarray) -> float:
    groups = np.array([trial["group"] for trial in trials])
    return max(np.quantile(scores[np.isin(groups, pool)], 1 - most) for pool, most in _LET_THROUGH.items())


def report(trials: list[dict], accepted: np.ndarray) -> None:
    groups, conditions = (np.array([trial[field] for trial in trials]) for field in ("group", "condition"))
    columns = sorted(set(groups))
    rows = (
        (room, *(share(accepted[(groups == group) & (conditions == room)]) for group in columns))
        for room in sorted(set(conditions))
    )
    print_table(("Accepted, in the fit", *columns), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--engine", choices=("parakeet", "whisper"), default="parakeet")
    parser.add_argument("--profile", choices=("default", "light"), default="default")
    parser.add_argument(
        "--trials", nargs=3, action="append", required=True, metavar=("LANG", "CORPUS", "FOLDER")
    )
    arguments = parser.parse_args()
    sets = [
        measured(HearingOptions(language, arguments.engine, arguments.profile), Corpus(corpus), Path(folder))
        for language, corpus, folder in arguments.trials
    ]
    every = [trial for _, trials in sets for trial in trials]
    for name, own in dict(sets).items():
        names = list(next(trial["terms"][0] for trial in own if trial["terms"]))
        # A calibration learns from every language whose measures include its own.
        languages = {
            one["language"] for one in every if one["terms"] and one["terms"][0].keys() >= set(names)
        }
        trials = [trial for trial in every if trial["language"] in languages]
        weights, scores = fit(trials, names)
        # Its threshold is for those that use it.
        users = {trials[0]["language"] for used, trials in sets if used == name}
        uses = np.array([trial["language"] in users for trial in trials])
        trials, scores = list(compress(trials, uses)), scores[uses]
        cut = threshold(trials, scores)
        fitted = {
            "threshold": round(cut, 2),
            "weights": dict(zip(names, weights.round(3).tolist(), strict=True)),
        }
        (calibration.FOLDER / f"{name}.json").write_text(json.dumps(fitted, indent=2) + "\n")
        print(name, sorted(users))
        report(trials, scores >= cut)


if __name__ == "__main__":
    main()

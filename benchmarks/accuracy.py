"""Single answers: how many are accepted when said, and when not.

    python -m benchmarks.accuracy FOLDER... [--fitted SPEAKER...] [--plot FILE.svg]

A FOLDER has trials.jsonl, as `arbitre judge` reads it, and key.jsonl, which gives each id its "group",
"condition" and "speaker". Verdicts are kept in the folder, and used again if they are there.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np

from assistant.runtime.trials import Judge, read_trials
from assistant.settings import load_settings
from benchmarks.simulation import json_lines, parser_for, print_table, share

SAID, NOT_SAID = ("alone", "inside"), ("wrong", "near", "chatter", "noise")


def judged(folder: Path, judge: Judge, name: str) -> list[dict]:
    kept = folder / f"verdicts-{name}.jsonl"
    if not kept.exists():
        verdicts = [
            {"id": one.id, **asdict(judge.verdict(one))} for one in read_trials(folder / "trials.jsonl")
        ]
        kept.write_text("".join(f"{json.dumps(verdict)}\n" for verdict in verdicts))
    by_id = {verdict["id"]: verdict for verdict in json_lines(kept)}
    return [trial | by_id[trial["id"]] for trial in json_lines(folder / "key.jsonl")]


def tabulate(title: str, trials: list[dict]) -> None:
    def accepted(group: str, condition: str) -> str:
        chosen = (one for one in trials if one["group"] == group and condition in (one["condition"], "all"))
        return share([one["verdict"] == "yes" for one in chosen])

    conditions = [*sorted({one["condition"] for one in trials}, reverse=True), "all"]
    groups = SAID + NOT_SAID
    print_table(
        (title, *groups), ((room, *(accepted(group, room) for group in groups)) for room in conditions)
    )
    print()


def plot(trials: list[dict], path: Path) -> None:
    """Misses against false accepts as the threshold rises. A yes stops the listening, so it stops at 0."""
    from matplotlib import pyplot

    def scores(groups: tuple[str, ...], condition: str = "") -> np.ndarray:
        return np.array(
            [t["score"] for t in trials if t["group"] in groups and condition in ("", t["condition"])]
        )

    thresholds = np.linspace(-2.5, 0, 51)
    false = 100 * (scores(NOT_SAID)[:, None] >= thresholds).mean(axis=0)
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6.4, 3.8), layout="constrained")
    for condition, style in zip(sorted({t["condition"] for t in trials}), ("-", "--", ":"), strict=False):
        missed = 100 * (scores(SAID, condition)[:, None] < thresholds).mean(axis=0)
        axes.plot(false, missed, style, label=condition, marker="o", markevery=[-1])
    axes.set(xlabel="False accepts, sound-alikes included (%)", ylabel="Answers missed (%)", ylim=0, xlim=0)
    axes.set_title("Lowering the threshold from its default, the dots")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--fitted", nargs="+", default=[], help="the other speakers get a table of their own")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    settings = load_settings().overridden(
        {"hearing.engine": arguments.engine, "hearing.profile": arguments.profile}
    )
    judge = Judge(arguments.lang, settings, lambda notice: print(notice, file=sys.stderr))
    name = f"{arguments.engine}-{arguments.profile}"
    trials = [trial for folder in arguments.folders for trial in judged(folder, judge, name)]
    tabulate("All speakers", trials)
    if arguments.fitted:
        tabulate("Left out of the fit", [one for one in trials if one["speaker"] not in arguments.fitted])
    if arguments.plot:
        plot(trials, arguments.plot)


if __name__ == "__main__":
    main()

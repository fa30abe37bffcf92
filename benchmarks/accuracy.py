"""Single answers: how many are accepted when said, and when not.

    python -m benchmarks.accuracy FOLDER... [--lang en] [--engine whisper] [--profile light]

A FOLDER has trials.jsonl, as `arbitre judge` reads it, and key.jsonl, which gives each id its "group" and
"condition". Verdicts are kept in the folder, and used again if they are there.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from assistant.runtime.trials import Judge, read_trials
from assistant.settings import Settings
from benchmarks.simulation import json_lines, listener_for, parser_for, print_table, share

GROUPS = ("alone", "inside", "sign", "wrong", "near", "chatter", "part", "noise")
CONDITIONS = ("quiet", "party", "overlap", "far", "all")


def judged(folder: Path, judge: Judge, name: str) -> list[dict]:
    kept = folder / f"verdicts-{name}.jsonl"
    if not kept.exists():
        # Those that share a recording come together, so that it is recognised once.
        trials = sorted(read_trials(folder / "trials.jsonl"), key=lambda one: one.audio)
        verdicts = [{"id": one.id, **asdict(judge.verdict(one))} for one in trials]
        kept.write_text("".join(f"{json.dumps(verdict)}\n" for verdict in verdicts))
    by_id = {verdict["id"]: verdict for verdict in json_lines(kept)}
    return [trial | by_id[trial["id"]] for trial in json_lines(folder / "key.jsonl")]


def accepted(trials: list[dict], group: str, condition: str) -> str:
    chosen = (one for one in trials if one["group"] == group and condition in (one["condition"], "all"))
    return share([one["verdict"] == "yes" for one in chosen])


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    judge = Judge(arguments.lang, Settings(), lambda notice: print(notice, file=sys.stderr))
    judge.listener = listener_for(arguments)
    name = f"{arguments.engine}-{arguments.profile}"
    trials = [trial for folder in arguments.folders for trial in judged(folder, judge, name)]
    rows = ((group, *(accepted(trials, group, room) for room in CONDITIONS)) for group in GROUPS)
    print_table(("Accepted", *CONDITIONS), rows)


if __name__ == "__main__":
    main()

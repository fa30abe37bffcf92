"""Whole Konito faces, played from recordings: what was heard, and what was ruled.

    python -m benchmarks.faces FOLDER [--played]

FOLDER has a key.jsonl of {"name", "condition", "story"}, and NAME.wav and NAME.csv for each face. The events
are left in NAME.events, and `--played` only counts them.
"""

from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.playing import one_face, play, settings_for
from benchmarks.simulation import json_lines, parser_for, print_table

# How many endings the teammates say, in each story.
ENDINGS = {"fair": 3, "quick": 3, "clues": 3, "stuck": 2, "read-on": 1, "slip": 1}


def outcome(events: list[dict], story: str) -> tuple[float, ...]:
    types = {event["type"] for event in events}
    heard = {event["answer"] for event in events if event["type"] == "found" and event["how"] == "heard"}
    ruled = (bool(types & wanted) for wanted in ({"point"}, {"foul"}, {"suspect"}, {"foul", "suspect"}))
    return min(len(heard) / ENDINGS[story], 1), *ruled


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--played", action="store_true")
    arguments = parser.parse_args()
    settings = settings_for(arguments, arguments.lang)
    outcomes = defaultdict(list)
    for face in json_lines(arguments.folder / "key.jsonl"):
        stem = arguments.folder / face["name"]
        if not arguments.played:
            setup = one_face(stem.with_suffix(".csv"), settings)
            play(stem.with_suffix(".wav"), setup, settings, stem.with_suffix(".events"))
        for condition in (face["condition"], "both"):
            outcomes[condition, face["story"]].append(
                outcome(json_lines(stem.with_suffix(".events")), face["story"])
            )
    print_table(
        ("Room", "Story", "Faces", "Endings heard", "Point", "Foul", "Suspect", "Either"),
        (
            (*cell, len(faces), *(f"{mean:.0%}" for mean in np.mean(faces, axis=0)))
            for cell, faces in sorted(outcomes.items(), key=lambda pair: pair[0][0], reverse=True)
        ),
    )


if __name__ == "__main__":
    main()

"""Whole Konito faces, played from recordings: what was heard, and what was ruled.

    python -m benchmarks.faces FOLDER [--played]

FOLDER has a key.jsonl of {"name", "condition", "story"}, and NAME.wav and NAME.csv for each face. The events
are left in NAME.events, and `--played` only counts them.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from assistant.runtime.preparing import Request, prepare
from assistant.runtime.recording import play_recording
from assistant.settings import Settings, load_settings
from benchmarks.simulation import json_lines, parser_for, print_table

# How many endings the teammates say, in each story.
ENDINGS = {"fair": 3, "quick": 3, "clues": 3, "stuck": 2, "read-on": 1, "slip": 1}


def play(stem: Path, settings: Settings) -> None:
    request = Request("konito", decks=(stem.with_suffix(".csv"),), in_order=True, turns=1, unattended=True)
    play_recording(
        stem.with_suffix(".wav"),
        prepare(request, settings),
        settings,
        notify=lambda notice: print(notice, file=sys.stderr),
        on_update=lambda _: None,
        events=stem.with_suffix(".events"),
    )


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
    settings = load_settings().overridden(
        {"language": arguments.lang, "hearing.engine": arguments.engine, "hearing.profile": arguments.profile}
    )
    outcomes = defaultdict(list)
    for face in json_lines(arguments.folder / "key.jsonl"):
        stem = arguments.folder / face["name"]
        if not arguments.played:
            play(stem, settings)
        for condition in (face["condition"], "both"):
            outcomes[condition, face["story"]].append(
                outcome(json_lines(stem.with_suffix(".events")), face["story"])
            )
    print_table(
        ("AudioIO", "Story", "Faces", "Endings heard", "Point", "Foul", "Suspect", "Either"),
        (
            (*cell, len(faces), *(f"{mean:.0%}" for mean in np.mean(faces, axis=0)))
            for cell, faces in sorted(outcomes.items(), key=lambda pair: pair[0][0], reverse=True)
        ),
    )


if __name__ == "__main__":
    main()

"""What people say round a Konito card, played from recordings and compared with a fair table's rulings.

    python -m benchmarks.scenes FOLDER [--played]

FOLDER has NAME.csv and NAME.table.wav for each scene, or NAME.reader.wav, NAME.mate.wav and NAME.other.wav if
it has `phones`. Its key.jsonl gives each `name`, `lang` and `story`, and what is due: the endings `found`
(null for any), the `blame` (none, foul or flagged) and an `event` (passed, paused or null). The events are
left in NAME.events, and `--played` only counts them.
"""

from collections import defaultdict
from pathlib import Path

from assistant.audio.recordings import Recordings
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from benchmarks.playing import one_face, play, settings_for
from benchmarks.simulation import json_lines, parser_for, print_table

PLAYERS = ("Camille", "Hugo", "Zoé")


def recordings(stem: Path, setup: Setup) -> Recordings:
    reader = Game(setup).listening().holder
    seats = zip(sorted(PLAYERS, key=lambda name: name != reader), ("reader", "mate", "other"), strict=True)
    return Recordings({name: Path(f"{stem}.{role}.wav") for name, role in seats})


def mistakes(scene: dict, events: list[dict]) -> list[str]:
    types = {event["type"] for event in events}
    found = {event["answer"] for event in events if event["type"] == "found"}
    due, innocent = found if scene["found"] is None else set(scene["found"]), scene["blame"] == "none"
    wrong = {
        "false find": found - due,
        "missed find": due - found,
        "false foul": innocent and "foul" in types,
        "false suspicion": innocent and "suspect" in types,
        "missed breach": not innocent
        and not types & {"foul", "suspect" if scene["blame"] == "flagged" else ""},
        "missed command": scene["event"] and scene["event"] not in types,
        "false command": types & {"passed", "paused"} - {scene["event"]},
    }
    return [name for name, happened in wrong.items() if happened]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--played", action="store_true")
    arguments = parser.parse_args()
    right: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for scene in json_lines(arguments.folder / "key.jsonl"):
        stem, settings = arguments.folder / scene["name"], settings_for(arguments, scene["lang"])
        if not arguments.played:
            setup = one_face(Path(f"{stem}.csv"), settings, PLAYERS)
            sound = recordings(stem, setup) if scene["phones"] else Path(f"{stem}.table.wav")
            play(sound, setup, settings, Path(f"{stem}.events"))
        if wrong := mistakes(scene, json_lines(Path(f"{stem}.events"))):
            print(f"{scene['name']}: {', '.join(wrong)}")
        for story in (scene["story"], "All"):
            right[story][scene["lang"]].append(not wrong)
    languages = list(right["All"])
    print_table(
        ("Story", *languages),
        (
            (story, *(f"{sum(right[story][one])}/{len(right[story][one])}" for one in languages))
            for story in sorted(right, key=lambda story: (story == "All", story))
        ),
    )


if __name__ == "__main__":
    main()

"""Fit the weights that tell a reader who runs on from a quick guesser, and print them for referee/blame.py.

    python -m training.fit_run_on FOLDER...

The folders are as for benchmarks.faces, whose `quick` and `read-on` faces are used.
"""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from assistant.audio.files import read_audio
from assistant.decks.reading import load_decks
from assistant.hearing.listener import Listener
from assistant.languages.language import Language
from assistant.referee.blame import WEIGHTS, continuity, junction
from assistant.referee.voices import same_speaker
from assistant.rules.evidence import YES
from assistant.rules.listening import Listening, Target
from benchmarks.simulation import hearings, json_lines, listener_for, parser_for, share


def endings(stem: Path, listener: Listener, language: Language) -> list[tuple[float, ...] | None]:
    """The terms of each ending of a face, where it was first heard."""
    rows = load_decks([stem.with_suffix(".csv")], "konito", language).rows
    targets = tuple(Target(str(n), row.ending, opening=row.opening) for n, row in enumerate(rows))
    samples, openings, heard = read_audio(stem.with_suffix(".wav")), {}, {}
    for utterance, _ in hearings(listener, samples, language, Listening(targets, "reader")):
        plain = [hit for hit in utterance.hits if hit.score >= YES]
        openings |= {hit.phrase.forms[0]: hit for hit in plain if hit.phrase.role == "opening"}
        known = [hit.voice for hit in openings.values() if hit.voice]
        for hit in plain:
            if (opening := openings.get(hit.phrase.follows)) and not hit.within(opening.start, opening.end):
                terms = continuity(opening, hit, same_speaker(hit.voice, known))
                heard.setdefault(hit.phrase.follows, terms and terms + junction(opening, hit))
    return list(heard.values())


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    cases = []
    faces = [(folder, face) for folder in arguments.folders for face in json_lines(folder / "key.jsonl")]
    for folder, face in faces:
        if face["story"] in ("quick", "read-on"):
            heard = endings(folder / face["name"], listener_for(arguments), arguments.lang)
            ran_on = face["story"] == "read-on"
            cases += [(terms, ran_on) for terms in (heard[-1:] if ran_on else heard) if terms]
    report("WEIGHTS", [(terms[: len(WEIGHTS)], ran_on) for terms, ran_on in cases])
    report("WEIGHTS_WITH_JUNCTION", [case for case in cases if len(case[0]) > len(WEIGHTS)])


def report(name: str, cases: list[tuple[tuple[float, ...], bool]]) -> None:
    terms, ran_on = map(np.array, zip(*cases, strict=True))
    model = LogisticRegression(C=3, max_iter=1000).fit(terms[:, 1:], ran_on)
    print(f"{name} = {tuple(np.concatenate([model.intercept_, model.coef_[0]]).round(2).tolist())}")
    scores = model.decision_function(terms[:, 1:])
    for threshold in (-1, -0.5, 0, 0.5, 1):
        caught, accused = (share(scores[chosen] >= threshold) for chosen in (ran_on, ~ran_on))
        print(f"From {threshold}: {caught} caught, {accused} accused")


if __name__ == "__main__":
    main()

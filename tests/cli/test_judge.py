import json

import pytest

from tests.cli.command import arbitre
from tests.support.speech import record

pytestmark = pytest.mark.slow


def judge(folder, *trials, options=()):
    lines = (one if isinstance(one, str) else json.dumps(one) for one in trials)
    (folder / "trials.jsonl").write_text("\n".join(lines), "utf-8")
    return arbitre("judge", folder / "trials.jsonl", *options)


def verdicts(done):
    assert done.returncode == 0, done.stderr
    return {line["id"]: line["verdict"] for line in map(json.loads, done.stdout.splitlines())}


def test_texts(tmp_path):
    sign = "aux **poissons** de **tirer** la **langue** dans l'**arbre**"
    cases = [
        ("le beau temps", "beau temps !", True),
        ("sans feu", "feu", False),
        ("vilain", "ville", False),
        ("poisson", "poison", False),
        (sign, "un poisson qui tire la langue sous un arbre", True),
        (sign, "des poissons qui tirent la langue", False),
    ]
    trials = [{"id": n, "answer": answer, "text": text} for n, (answer, text, _) in enumerate(cases)]
    given = verdicts(judge(tmp_path, *trials))
    assert [verdict == "yes" for verdict in given.values()] == [right for *_, right in cases]


def test_a_recording_is_found_beside_the_file_and_each_line_is_judged_alone(tmp_path):
    audio = record(tmp_path, [(0.5, "guesser", "the worm")], "en").name
    trials = [{"id": answer, "answer": answer, "audio": audio} for answer in ("the worm", "a silver lining")]
    done = judge(tmp_path, *trials, options=("--lang", "en", "--engine", "whisper"))
    assert verdicts(done) == {"the worm": "yes", "a silver lining": "no"}


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("{oops", "line 1 is not JSON"),
        ({"id": 1, "answer": "vilain"}, "line 1 needs"),
        ({"id": 1, "answer": "?", "text": "a"}, "no word"),
        ({"id": 1, "answer": "vilain", "audio": "absent.wav"}, "absent.wav"),
        ("", "is empty"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, named):
    done = judge(tmp_path, line)
    assert (done.returncode, done.stdout) == (1, "")
    assert named in done.stderr

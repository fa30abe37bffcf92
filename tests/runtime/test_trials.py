import csv
import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile

from assistant.errors import ArbitreError
from assistant.languages import matching
from assistant.runtime.trials import Judge, Trial, read_trials
from assistant.settings import Settings


@cache
def judge(language):
    return Judge(language, Settings(), print)


def verdict(answer, text, language="fr"):
    return judge(language).verdict(Trial(1, answer, text=text)).verdict


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("un Turc / un bœuf", "un bœuf"),
        ("un Turc/un bœuf", "un Turc"),
        ("une carpe (ou une tombe)", "une carpe"),
        ("une carpe (ou une tombe)", "une tombe"),
        ("les (petits) plats", "les plats"),
        ("Louis XIV", "Louis quatorze"),
        ("Louis quatorze", "louis xiv"),
        ("Charles V", "Charles cinq"),
        ("François Ier", "François premier"),
        ("le XXe siècle", "le vingtième siècle"),
        ("de M. Seguin", "de monsieur Seguin"),
        ("de monsieur Seguin", "de M. Seguin"),
        ("la St-Glinglin", "la saint Glinglin"),
    ],
)
def test_an_answer_counts_as_it_is_said_however_it_is_written(answer, text):
    assert verdict(answer, text) == "yes"


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("Louis XIV", "Louis seize"),
        ("la vie", "la sixième"),
        ("24/7", "sept"),
        ("un pied (gauche)", "gauche"),
    ],
)
def test_another_answer_still_does_not(answer, text):
    assert verdict(answer, text) != "yes"


def guesses():
    with (Path(__file__).parent / "guesses.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("row", guesses(), ids=lambda row: f"{row['kind']}: {row['guess']}")
def test_a_written_guess_is_ruled_as_a_fair_table_would(row):
    trial = Trial(1, row["answer"], text=row["guess"], opening=row["opening"])
    assert (judge(row["language"]).verdict(trial).verdict == "yes") == (row["expected"] == "yes")


@pytest.mark.parametrize(
    ("more", "accepted"),
    [
        ({}, ["une bourrique"]),
        ({"also": []}, []),
        ({"also": ["un mur"]}, ["un mur"]),
        ({"also": ["un mur ou une bourrique"], "opening": "Têtu comme"}, ["une bourrique", "un mur"]),
    ],
)
def test_a_lines_own_alternatives_replace_those_of_the_built_in_card(tmp_path, more, accepted):
    lines = ({"id": text, "answer": "une mule", "text": text} | more for text in ("une bourrique", "un mur"))
    (tmp_path / "trials").write_text("\n".join(map(json.dumps, lines)))
    trials = read_trials(tmp_path / "trials")
    assert [trial.id for trial in trials if judge("fr").verdict(trial).verdict == "yes"] == accepted


@pytest.mark.parametrize("more", [{"also": "un âne"}, {"also": [1]}, {"opening": ["Têtu"]}])
def test_a_field_of_the_wrong_kind_is_named(tmp_path, more):
    (tmp_path / "trials").write_text(json.dumps({"id": 1, "answer": "une mule", "text": "mule"} | more))
    with pytest.raises(ArbitreError, match=f'line 1: its "{min(more)}" is not'):
        read_trials(tmp_path / "trials")


@pytest.mark.parametrize("word", ["chat ", "h ", "l'"])
def test_ten_times_the_words_are_ten_times_the_comparisons(word, monkeypatch):
    compared = []

    class Counting:
        def distance(*texts):
            compared.append(texts)
            return 99

    monkeypatch.setattr(matching, "Levenshtein", Counting)
    matching.find.__wrapped__("le beau temps", word * 100, "fr")
    few = len(compared)
    matching.find.__wrapped__("le beau temps", word * 1000, "fr")
    assert 9 * few < len(compared) - few < 12 * few


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (lambda: " " * 20_000_001, "20,000 kB"),
        (lambda: "{}\n" * 100_001, "100,000 lines"),
        (lambda: "[" * 1_000_001, "1,000,000 characters"),
        (lambda: json.dumps({"id": 1, "answer": "a" * 501, "text": "a"}), "500 characters"),
        (lambda: json.dumps({"id": 1, "answer": "a", "text": "a" * 100_001}), "100,000 characters"),
    ],
)
def test_a_file_past_a_limit_is_refused(tmp_path, content, limit):
    (tmp_path / "trials").write_text(content())
    with pytest.raises(ArbitreError, match=f"limit of {limit}"):
        read_trials(tmp_path / "trials")


def test_a_long_recording_is_refused_before_any_line_is_judged(tmp_path):
    soundfile.write(tmp_path / "a.flac", np.zeros(31 * 60 * 4000, np.int16), 4000)
    (tmp_path / "trials").write_text(json.dumps({"id": 1, "answer": "a", "audio": "a.flac"}))
    with pytest.raises(ArbitreError, match="limit of 30 minutes"):
        read_trials(tmp_path / "trials")


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_an_endless_file_is_refused():
    with pytest.raises(ArbitreError, match="over the limit"):
        read_trials(Path("/dev/zero"))


def test_a_file_written_by_powershell_is_read(tmp_path):
    (tmp_path / "trials").write_text('{"id": 1, "answer": "été", "text": "thé"}\r\n', "utf-16")
    assert read_trials(tmp_path / "trials") == [Trial(1, "été", text="thé")]

"""What `auto` comes to, on machines of several sizes. Engines are only their scores here."""

from types import SimpleNamespace

import pytest

from assistant.cli import doctor
from assistant.doctor import hearing
from assistant.errors import ArbitreError
from assistant.hearing import measurements, registry
from assistant.hearing.measurements import Score
from assistant.runtime.audio_io import hearing_options
from assistant.settings import load_settings, user_file
from assistant.store import models

ALL = {"parakeet", "whisper-base", "whisper-tiny", "vosk-en"}
GOOD, SLOW, SLOWER, DEAF = (Score(12, n, 0, x, x) for n, x in [(11, 0.2), (11, 0.9), (11, 2), (2, 0.1)])


@pytest.fixture
def machine(monkeypatch):
    it = SimpleNamespace(present=set(), scores={}, tried=[], megabytes=8000, small=True, online=True)

    def ensure(name, _):
        if not it.online:
            raise ArbitreError("No connection.", "Connect.")
        it.present.add(name)
        return name

    def try_engine(settings):
        it.tried.append(registry.allowed(hearing_options(settings, "en"))[0].model_for("en"))
        return it.scores.get(it.tried[-1], GOOD)

    monkeypatch.setattr(models, "is_present", lambda name: name in it.present)
    monkeypatch.setattr(models, "ensure", ensure)
    monkeypatch.setattr(hearing, "try_engine", try_engine)
    monkeypatch.setattr(registry, "memory_megabytes", lambda: it.megabytes)
    monkeypatch.setattr(measurements, "is_small_machine", lambda: it.small)
    monkeypatch.setattr(
        "assistant.doctor.aloud.Aloud", lambda *_: SimpleNamespace(say_once=print, close=list)
    )
    return it


def settings():
    return load_settings().overridden({"language": "en"})


def chosen():
    return registry.choices(hearing_options(settings(), "en"))[0].model_for("en")


def examine():
    return [*hearing.HearingChecks(settings(), print).compare(save=True)]


@pytest.mark.parametrize(
    ("present", "megabytes", "choice"),
    [
        (set(), 8000, "whisper-base"),
        ({"whisper-tiny"}, 8000, "whisper-tiny"),
        (ALL, 8000, "parakeet"),
        (ALL, 2000, "whisper-base"),
    ],
)
def test_unmeasured_it_takes_the_best_that_is_here_and_fits(machine, present, megabytes, choice):
    machine.present, machine.megabytes = present, megabytes
    assert chosen() == choice


@pytest.mark.parametrize(
    ("scores", "choice"),
    [
        ([GOOD, GOOD, GOOD, GOOD], "parakeet"),
        ([SLOW, GOOD, GOOD, GOOD], "whisper-base"),
        ([SLOWER, SLOW, SLOW, GOOD], "vosk-en"),
        ([SLOWER, SLOWER, SLOW, DEAF], "whisper-tiny"),
        ([SLOW, Score(12, 12, 3, 0.2, 0.2), GOOD, GOOD], "whisper-tiny"),
    ],
)
def test_measured_it_takes_the_best_that_keeps_up_and_hears(machine, scores, choice):
    machine.present = ALL
    machine.scores = {
        engine.model_for("en"): score for engine, score in zip(registry.ENGINES, scores, strict=True)
    }
    examine()
    assert chosen() == choice


def test_the_doctor_never_keeps_out_an_engine_that_comes_later(machine):
    machine.present = {"whisper-base"}
    assert examine()[-1].detail == "arbitre models fetch parakeet"
    machine.present.add("parakeet")
    assert chosen() == "parakeet" and not user_file().exists()


@pytest.mark.parametrize(("score", "grade"), [(GOOD, "good"), (SLOW, "warning")])
def test_the_users_choice_is_kept_and_the_better_one_named(machine, score, grade):
    user_file().write_text(mine := '[hearing]\nengine = "whisper"\nprofile = "light"\n')
    machine.present, machine.scores = ALL, {"whisper-tiny": score}
    last = examine()[-1]
    assert (last.grade, "Parakeet" in last.spoken) == (grade, True)
    assert (chosen(), user_file().read_text()) == ("whisper-tiny", mine)


def test_a_small_machine_fetches_and_measures_only_until_one_keeps_up_and_only_once(machine):
    machine.scores = {"whisper-base": SLOW}
    for _ in range(2):
        doctor.measure_engines_at_first_start(settings())
    assert machine.tried == ["whisper-base", "whisper-tiny"] == sorted(machine.present)
    assert chosen() == "whisper-tiny"

    machine.present.add("parakeet")
    doctor.measure_engines_at_first_start(settings())
    assert machine.tried[2:] == ["parakeet"]


def test_a_small_machine_that_could_fetch_nothing_tries_again(machine):
    for machine.online in (False, True):
        doctor.measure_engines_at_first_start(settings())
    assert machine.tried == ["whisper-base"]


def test_another_machine_measures_nothing_unasked(machine):
    machine.small = False
    doctor.measure_engines_at_first_start(settings())
    assert not machine.tried


def test_damaged_measurements_count_as_none(machine, arbitre_home):
    (arbitre_home / "engines.json").write_text("[1")
    assert chosen() == "whisper-base"

"""A turn is played with real sound, reported, and replayed by the real command."""

import json
import zipfile

import pytest

from assistant.errors import ArbitreError
from assistant.rules.actions import Action
from assistant.runtime.report import reading_report
from tests.cli.command import arbitre, events_in
from tests.support.game_loop import Scene
from tests.support.room import Room
from tests.support.speech import clip

SHORT = {"rules.konito.turn_seconds": 12, "rules.verbosity": "brief"}


@pytest.mark.slow
def test_a_reported_turn_is_replayed_with_its_card_its_keys_and_its_rulings(arbitre_home, tmp_path):
    room = Room(settings=SHORT)

    def script():
        yield 3
        room.game_loop.submit(Action("start"))
        yield 1
        yield from room.speak(clip("reader", "jeux de mains jeux de"))
        yield from room.speak(clip("guesser", "vilain"))
        room.game_loop.submit(Action("found"))
        yield 15
        assert room.game_loop.submit(Action("report")) and not (arbitre_home / "reports").exists()
        yield from room.until_quiet()
        assert room.game_loop.submit(Action("report", value="yes"))

    room.run(script())
    [report] = (arbitre_home / "reports").iterdir()
    with zipfile.ZipFile(report) as archive:
        details = json.loads(archive.read("report.json"))
    live = [(effect.fields["answer"], effect.fields["how"]) for effect in room.told("found")]
    assert [how for _, how in live] == ["heard", "told"]
    assert any("vilain" in card for card in details["cards"]) and details["heard"]
    assert [one["type"] for one in details["rulings"]].count("found") == 2
    assert report.stat().st_size < 500_000

    events = tmp_path / "events.jsonl"
    assert arbitre("play", "konito", "--input", report, "--events", events).returncode == 0
    assert [(event["answer"], event["how"]) for event in events_in(events, "found")] == live
    assert events_in(events, "found")[0]["at"] == pytest.approx(room.told("found")[0].at, abs=0.3)
    assert "arbitre play konito" in arbitre("play", "watzit", "--input", report).stderr


def test_nothing_is_saved_without_a_yes_and_no_report_is_offered_while_the_clock_runs(arbitre_home):
    scene = Scene(settings=SHORT)

    def script():
        report = Action("report")
        assert not scene.game_loop.submit(report)
        scene.game_loop.submit(Action("start"))
        yield 5
        assert not scene.game_loop.submit(report)
        yield 15
        assert not scene.game_loop.submit(Action("report", value="yes"))
        assert scene.game_loop.submit(report) and scene.game_loop.submit(Action("report", value="no"))
        assert scene.game_loop.submit(report)
        yield 60
        assert not scene.game_loop.submit(Action("report", value="yes"))

    scene.run(script())
    assert not (arbitre_home / "reports").exists()


@pytest.mark.parametrize("files", [None, {}, {"report.json": "{}"}])
def test_another_zip_is_refused_with_its_cause(tmp_path, files):
    (path := tmp_path / "other.zip").write_bytes(b"PK")
    if files is not None:
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    with pytest.raises(ArbitreError, match="is not a report"), reading_report(path):
        pass

"""The offer of the large model, in a scripted game. The fetch and the engines are stand-ins."""

from types import SimpleNamespace

import pytest

from assistant.errors import ArbitreError
from assistant.hearing import registry
from assistant.hearing.registry import ENGINES
from assistant.rules.actions import Action
from assistant.runtime.audio_io import hearing_options
from assistant.runtime.upgrade import EngineUpgrade
from assistant.settings import load_settings, user_file
from assistant.store import background
from assistant.store.background import Progress
from tests.support.game_loop import Scene

LARGE, SMALL = ENGINES[:2]


@pytest.fixture
def machine(monkeypatch):
    it = SimpleNamespace(fetched=[], progress=Progress("downloading", 0), megabytes=8000, room=True)

    def fetch(name):
        it.fetched.append(name)
        return SimpleNamespace(poll=lambda: it.progress)

    monkeypatch.delenv("ARBITRE_BACKGROUND")
    monkeypatch.setattr(background, "BackgroundFetch", fetch)
    monkeypatch.setattr(background, "has_room", lambda _: it.room)
    monkeypatch.setattr(registry, "memory_megabytes", lambda: it.megabytes)
    return it


def play(script=lambda scene: (), **changes):
    """Returns all that was said. The script starts once the opening has been."""
    scene = Scene()
    scene.engine, scene.wanted = SMALL, []
    scene.switch_to = scene.wanted.append
    options = hearing_options(load_settings().overridden(changes), "fr")
    scene.audio_io.upgrade = EngineUpgrade(options, scene, scene.audio_io.system)

    def whole():
        for _ in range(3):
            yield from scene.until_quiet()
        yield from script(scene)

    scene.run(whole())
    return " ".join(caption.text for caption in scene.captions)


def test_after_a_yes_it_fetches_shows_progress_and_switches_between_turns(machine):
    def script(scene):
        assert "2,5 gigaoctets" in scene.game_loop.snapshot().question and not machine.fetched
        yield 2
        scene.say("oui")
        yield 1
        scene.game_loop.submit(Action("start"))
        machine.progress = Progress("downloading", 0.42)
        yield 1
        assert "42" in scene.game_loop.snapshot().fetching
        machine.progress = Progress("ready", 1)
        yield 1
        assert scene.wanted == [LARGE] and not scene.may_switch
        yield 70
        assert scene.may_switch and not scene.game_loop.snapshot().fetching
        scene.engine = LARGE
        yield 1

    assert "désormais avec Parakeet" in play(script)
    assert machine.fetched == ["parakeet"]


@pytest.mark.parametrize(
    ("answer", "fetches", "asks_again"), [("yes", 2, False), ("no", 0, False), ("", 0, True)]
)
def test_an_answer_holds_for_the_next_start(machine, answer, fetches, asks_again):
    def script(scene):
        scene.game_loop.submit(Action("fetch_engine", value=answer) if answer else Action("start"))
        yield 90

    assert play(script).count("gigaoctets") == 1
    assert ("gigaoctets" in play()) == asks_again
    assert len(machine.fetched) == fetches


def test_a_failed_fetch_is_told_and_can_be_asked_for_again(machine):
    background.remember_answer("parakeet", True)
    machine.progress = Progress("failed", 0.1, ArbitreError("No connection.", "Connect."))

    def script(scene):
        assert scene.game_loop.submit(Action("fetch_engine"))
        yield 1

    assert "No connection." in play(script)


@pytest.mark.parametrize(
    ("lack", "changes"),
    [
        ({"megabytes": 2000}, {}),
        ({"room": False}, {}),
        ({}, {"hearing.profile": "light"}),
        ({}, {"hearing.engine": "whisper"}),
    ],
)
def test_it_is_not_offered_where_it_could_not_be_used(machine, lack, changes):
    vars(machine).update(lack)
    said = play(**changes)
    assert "gigaoctets" not in said and "Parakeet" not in said


def test_an_engine_saved_by_the_released_doctor_is_pointed_out_once(machine):
    user_file().write_text('[hearing]\nengine = "whisper"\nprofile = "default"\n')
    assert "Parakeet entend mieux" in play()
    assert "Parakeet" not in play()
    user_file().write_text("")
    assert "gigaoctets" in play()

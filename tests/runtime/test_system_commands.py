import pytest

from assistant.errors import ArbitreError
from assistant.rules.actions import Action, Choice
from assistant.runtime.active_phrases import Extras
from tests.support.game_loop import Scene


def names(scene):
    return [choice.action.name for choice in scene.game_loop.snapshot().system_choices]


def command(scene, words):
    yield from scene.until_quiet()
    yield 1
    scene.say(words)
    yield 0.1


@pytest.mark.parametrize(
    ("words", "name", "adjusted"),
    [
        ("plus fort", "louder", {"sound.volume": 1.4}),
        ("moins fort", "quieter", {"sound.volume": 0.7}),
        ("plus vite", "faster", {"voice.rate": 1.2}),
        ("moins vite", "slower", {"voice.rate": 0.85}),
    ],
)
def test_voice_and_key_adjust_the_sound_alike(words, name, adjusted):
    by_voice, by_key = Scene(), Scene()
    by_voice.run(command(by_voice, f"arbitre {words}"))
    assert by_key.game_loop.submit(Action(name))
    for scene in (by_voice, by_key):
        assert scene.audio_io.system.adjusted == adjusted
        assert scene.loudspeaker.volume * scene.audio_io.speaker.rate in adjusted.values()
        assert not scene.game.log or {action.name for action in scene.game.log} <= {"hold", "release"}
    assert by_voice.captions[-1] == by_key.captions[-1]


@pytest.mark.parametrize("name", ["louder", "quieter", "faster", "slower"])
def test_each_adjustment_stops_at_a_value_that_the_settings_accept(name):
    scene = Scene()
    for _ in range(12):
        scene.game_loop.submit(Action(name))
    assert scene.captions[-1].text == scene.game_loop.catalogue.text(f"system.no_{name}")
    assert scene.settings.overridden(scene.audio_io.system.adjusted).sound.volume > 0


def test_asleep_it_pauses_and_heeds_only_its_wake_up_phrase_and_the_keys():
    scene = Scene()

    def script():
        scene.game_loop.submit(Action("start"))
        yield from command(scene, "arbitre arrête d'écouter")
        assert "réveille-toi" in scene.captions[-1].text
        yield from command(scene, "arbitre reprends")
        assert scene.view.clock.paused
        assert {form for one in scene.phrases for form in one.forms} - {"Arbitre"} == {
            "Arbitre, réveille-toi"
        }
        assert scene.game_loop.submit(Action("resume"))
        yield from command(scene, "jeux de mains jeux de")
        yield from command(scene, "vilain")
        assert not scene.told("found")
        assert scene.game_loop.type("vilain")
        yield from command(scene, "arbitre réveille-toi")
        yield from command(scene, "arbitre pause")
        assert scene.view.clock.paused

    scene.run(script())


def test_a_command_is_not_offered_without_its_hook():
    scene = Scene()
    assert not {"phones_on", "shut_down"} & {*names(scene)}
    assert not scene.game_loop.submit(Action("shut_down"))


def test_phones_on_says_what_its_hook_returns_or_why_it_failed():
    def busy():
        raise ArbitreError("The port is taken.", "Try another.")

    scene = Scene()
    for scene.audio_io.system.on_phones in (lambda: "Code 12.", busy):
        scene.game_loop.submit(Action("phones_on"))
    assert [caption.text for caption in scene.captions] == ["Code 12.", "The port is taken. Try another."]


def test_shutting_down_needs_a_prompt_yes():
    scene, calls = Scene(), []
    scene.audio_io.system.on_shut_down = lambda: calls.append(scene.now())

    def script():
        assert not scene.game_loop.submit(Action("shut_down", value="yes"))
        yield from command(scene, "arbitre éteins-toi")
        yield from command(scene, "non")
        yield from command(scene, "oui")
        yield from command(scene, "arbitre éteins-toi")
        yield 20
        yield from command(scene, "oui")
        yield from command(scene, "arbitre éteins-toi")
        yield from command(scene, "arbitre le score")
        yield from command(scene, "oui")
        assert not calls
        yield from command(scene, "arbitre éteins-toi")
        yield from command(scene, "oui")
        pytest.fail("the loop should have ended")

    scene.run(script())
    assert len(calls) == 1


def test_help_names_the_house_commands_too():
    scene = Scene()
    scene.game_loop.submit(Action("help"))
    assert "c'est parti" in scene.captions[-2].text
    assert "plus fort" in scene.captions[-1].text


def test_a_hosts_own_command_is_heard_and_pressed_like_any_other():
    scene, taken = Scene(), []
    choice = Choice(Action("again"), wording="reshuffle")
    scene.game_loop.offer(Extras(lambda view: [] if view.clock else [choice], taken.append))

    def script():
        yield from command(scene, "arbitre remélange")
        scene.game_loop.submit(scene.game_loop.snapshot().system_choices[0].action)
        scene.game_loop.submit(Action("start"))
        yield from command(scene, "arbitre remélange")

    scene.run(script())
    assert [action.name for action in taken] == ["again", "again"]

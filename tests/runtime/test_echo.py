"""The loudspeaker heard by the microphone, with the real voice, canceller and recogniser."""

from contextlib import closing

import pytest

from assistant.announcer.voice import open_voice
from assistant.rules.actions import Action
from tests.support.room import Room
from tests.support.speech import clip

pytestmark = pytest.mark.slow

# The referee says these in the very recordings that are obeyed when people say them.
OWN_LINES = {"Vilain !": clip("guesser", "vilain"), "Arbitre, passe.": clip("reader", "arbitre passe")}
SETTINGS = {
    "rules.verbosity": "brief",
    "rules.konito.turn_seconds": 600,
    "rules.konito.pass_after_seconds": 0,
}


@pytest.fixture(scope="module")
def voice():
    with closing(open_voice("fr", pytest.fail)) as voice:
        yield voice


@pytest.mark.parametrize("echo", [0.04, 0.3, 1.0])
def test_it_ignores_its_own_voice_but_hears_people_over_it(voice, echo):
    room = Room(echo, settings=SETTINGS)
    room.loudspeaker.render = lambda text, rate: (
        OWN_LINES[text] if text in OWN_LINES else voice.render(text, rate)
    )

    def until_the_echo_has_passed():
        yield from room.until_quiet()
        yield echo

    def script():
        yield from room.until_quiet()
        room.game_loop.submit(Action("start"))
        yield from until_the_echo_has_passed()
        yield from room.speak(clip("reader", "jeux de mains jeux de"))
        for line in OWN_LINES:
            room.game_loop.tell(line)
        yield from until_the_echo_has_passed()
        yield 1
        assert not {"found", "pass"} & {action.name for action in room.game.log}

        room.game_loop.tell("Il reste trente secondes à l'équipe bleue.")
        yield echo + 0.3
        yield from room.speak(clip("guesser", "vilain"))
        yield from until_the_echo_has_passed()
        assert len(room.told("found")) == 1

        room.game_loop.submit(Action("rules"))
        yield echo + 1
        yield from room.speak(clip("reader", "arbitre stop"))
        assert room.told("stop") and not room.audio_io.speaker.busy

    room.run(script())

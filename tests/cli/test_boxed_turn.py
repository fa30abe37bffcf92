"""A turn of Konito from the box, with nothing typed, by voice through the virtual microphone."""

import sys

import pytest

from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from tests.cli.command import running
from tests.support.speech import mix_lines
from tests.support.virtual_audio import running_virtual_audio

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the virtual devices need Linux"),
]

SETTINGS = """
language = "fr"
[rules]
time_calls = []
verbosity = "brief"
konito.turn_seconds = 22
"""
TURN = [
    (0.5, "reader", "Jeux de mains, jeux de"),
    (2.7, "guesser", "vilain"),
    (4.5, "reader", "C'est quand on n'est pas sage"),
    (7.0, "other", "fromage"),
    (8.5, "reader", "oui"),
    (10.5, "reader", "Après la pluie"),
    (12.7, "guesser", "le beau temps"),
]


def test_known_sayings_are_heard_an_unknown_one_is_followed_and_the_count_is_corrected(tmp_path):
    open_listener(HearingOptions("fr", engine="whisper"), print)  # The models must be there already.
    (tmp_path / "config.toml").write_text(SETTINGS)
    play = ["play", "konito", "--box", "--players=Léa,Max,Inès,Hugo", "--engine=whisper"]
    with running_virtual_audio() as audio:
        audio.add_room_noise()
        with running(tmp_path, *play, environment={"ARBITRE_HOME": str(tmp_path)}) as live:
            live.until_event("next_turn")
            audio.speak(mix_lines([(0.2, "reader", "arbitre c'est parti")], seconds=2))
            live.until_event("turn_started")
            audio.speak(mix_lines(TURN))
            assert live.until_event("turn_over")["won"] == 1, live.printed
            audio.speak(mix_lines([(6, "guesser", "deux cartes")]))
            corrected = live.until_event("adjusted")
    found = [(event["answer"], event["how"]) for event in live.events("found")]
    assert found == [("vilain", "heard"), ("", "told"), ("le beau temps", "heard")]
    assert (corrected["side"]["score"], live.events("foul")) == (2, [])

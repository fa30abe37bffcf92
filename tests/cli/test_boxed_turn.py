"""A turn of Konito from the box, with nothing typed, heard by the real engine."""

import pytest

from tests.cli.command import arbitre, events_in
from tests.support.speech import record

pytestmark = pytest.mark.slow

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


def test_known_sayings_are_heard_and_an_unknown_one_is_followed(tmp_path, arbitre_home):
    (arbitre_home / "config.toml").write_text(SETTINGS)
    events = tmp_path / "events.jsonl"
    play = ["play", "konito", "--box", "--players=Léa,Max,Inès,Hugo", "--engine=whisper"]
    arbitre(*play, "--input", record(tmp_path, TURN), "--events", events)
    found = [(event["answer"], event["how"]) for event in events_in(events, "found")]
    assert found == [("vilain", "heard"), ("", "told"), ("le beau temps", "heard")]
    assert [event["type"] for event in events_in(events, "point", "foul")] == ["point"]

"""With no microphone, nobody is told to speak to the referee."""

import pytest

from assistant.announcer.buttons import naming_buttons
from assistant.announcer.catalogue import Catalogue


@pytest.mark.parametrize(("language", "wake_word"), [("fr", "« Arbitre"), ("en", "“Referee")])
def test_no_line_of_a_game_keeps_its_wake_word(language, wake_word):
    catalogue = Catalogue(language)
    entries = [
        entry for key, entry in catalogue.entries.items() if key.startswith(("say.", "tip.", "rules."))
    ]
    lines = [naming_buttons(str(entry), catalogue) for entry in entries]
    assert wake_word in str(entries)
    assert [line for line in lines if wake_word in line] == []


@pytest.mark.parametrize(
    ("language", "said", "pressed"),
    [
        ("en", "Say “Referee, got it”, or “Referee, pass”.", "Press “Found”, or “Pass”."),
        ("fr", "Dites par exemple « Arbitre, Léa a fini ».", "Appuyez par exemple sur « Léa a fini »."),
        ("fr", "Dites « Arbitre, c'est parti ».", "Appuyez sur « C'est parti »."),
        ("fr", "Sinon, dites « Arbitre, carte ».", "Sinon, appuyez sur « Numéro de la carte »."),
    ],
)
def test_a_command_becomes_its_buttons_label(language, said, pressed):
    assert naming_buttons(said, Catalogue(language)) == pressed

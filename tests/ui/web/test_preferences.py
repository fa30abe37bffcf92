"""What the set-up form keeps for the next start."""

from assistant.settings import load_settings
from assistant.settings.saving import save_settings
from assistant.ui.web.messages import Player, Start
from assistant.ui.web.preferences import changed_preferences

WRITTEN = """language = "fr"
[table.text_size]
Mamie = 300  # She is away tonight.
lea = 200
Max = 150
"""


def test_needs_are_written_beside_what_the_host_wrote(arbitre_home):
    (arbitre_home / "config.toml").write_text(WRITTEN)
    players = [Player(name="Léa", text_size=400, marks=["child"]), Player(name="Max", extra_seconds=30)]
    rules = {"watzit.describe": True, "verbosity": "brief", "watzit.rounds": 1}
    form = Start(type="start", game="watzit", mode="coop", language="en", players=players, rules=rules)
    save_settings(changed_preferences(form, load_settings()))
    settings = load_settings()
    watzit = settings.rules.watzit
    assert settings.table.text_size == {"Mamie": 300, "lea": 400}
    assert (settings.language, settings.rules.verbosity, settings.rules.extra_seconds) == (
        "en",
        "brief",
        {"Max": 30},
    )
    assert (watzit.describe, watzit.children, watzit.rounds) == (True, ("Léa",), 3)
    assert "# She is away tonight." in (arbitre_home / "config.toml").read_text()
    assert changed_preferences(form, settings) == {}

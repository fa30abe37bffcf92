"""In the terminal, when several printed sets could be on the table."""

import pytest

from assistant.cli import hosting
from assistant.errors import ArbitreError
from assistant.runtime.preparing import Request
from assistant.settings import Settings
from tests.cli.command import arbitre
from tests.support.printed_sets import print_two_sets

PRINTED = Settings().overridden({"language": "en", "rules.printed": True})


def test_it_asks_and_takes_the_four_digits(tmp_path, monkeypatch, capsys):
    office, family = print_two_sets(tmp_path, "en")
    with pytest.raises(ArbitreError, match=f"{family.number}.*--edition"):
        hosting.new_game_in_terminal(Request("konito"), PRINTED)
    monkeypatch.setattr(hosting, "has_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: str(family.number))
    new_game = hosting.new_game_in_terminal(Request("konito"), PRINTED)
    assert str(office.number) in capsys.readouterr().out
    assert (new_game.game.setup.deal.faces, new_game.request.edition) == (family.deal.faces, family.number)


@pytest.mark.slow
def test_the_option_names_the_set_and_the_table_is_told(tmp_path):
    _, family = print_two_sets(tmp_path, "en")
    done = arbitre("play", "konito", "--printed", "--edition", family.number, "--lang=en", typed="q\n")
    assert f"Your cards should say edition {family.number}." in done.stdout

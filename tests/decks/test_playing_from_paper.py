"""The table reads the sheets and the referee deals the deck: the two must agree."""

import re

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.decks.editions import edition_named
from assistant.decks.paper.printout import plain_text, printout
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.settings.rules import Options


@pytest.mark.parametrize("seed", [1, 2])
def test_a_turn_is_played_from_the_numbers_on_the_cards(seed):
    edition, say = edition_named(7588), Catalogue("fr").text
    sheets = plain_text(printout(edition, say), say)
    options = Options(printed=True)
    game = Game(Setup("konito", "coop", ("Anna", "Boris"), seed, options=options, deal=edition.deal))
    game.apply(Action("start", 0))
    effects = []
    for second, number in enumerate((42, 7), start=1):
        card = sheets.partition(f"Carte {number}. ")[2].partition("\n\n")[0]
        game.apply(Action("card", second, value=str(number)))
        found = [
            effect
            for target in game.listening().targets
            for effect in game.apply(Action("found", second, target.id, how="heard"))
        ]
        answers = [effect.fields["answer"] for effect in found if effect.type == "found"]
        assert answers == re.findall("Réponse : (.*)", card)
        effects += found
    assert [effect.type for effect in effects].count("point") == 2

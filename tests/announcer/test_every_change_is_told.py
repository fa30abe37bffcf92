"""A screen reader is given the captions, so no choice may change a game without one."""

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.rules.game import Game
from tests.support.random_games import ALL_MODES, random_actions, random_setup


@pytest.mark.parametrize(("name", "mode"), ALL_MODES)
def test_each_choice_that_is_taken_has_words(name, mode):
    catalogue, silent, taken = Catalogue("en"), set(), 0
    for seed in range(1, 9):
        game = Game(random_setup(name, mode, seed))
        for action in random_actions(game, seed):
            offered = {choice.action.name for choice in game.choices()}
            effects = game.apply(action)
            if action.name in offered and game.log[-1:] == (action,):
                taken += 1
                if not any(announce(effect, catalogue, "brief").text for effect in effects):
                    silent.add((action.name, action.how, *(effect.type for effect in effects)))
    assert taken and silent == set()

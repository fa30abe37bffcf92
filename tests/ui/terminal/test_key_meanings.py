"""A key keeps its meaning through a turn."""

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.ui.terminal.controls import Controls
from assistant.ui.terminal.keyboard import SPACE
from assistant.ui.terminal.keys import Keys
from tests.support.random_games import ALL_MODES, random_actions, random_setup
from tests.ui.terminal.test_terminal import Desk


def numbered(frame):
    return {offer.key: offer.label for offer in frame.offers if offer.key.isdecimal()}


@pytest.mark.parametrize("key", "123")
def test_a_second_press_of_a_signs_number_does_nothing(key):
    desk = Desk("watzit", "teams", box=True, players=("Léa", "Max", "Inès", "Hugo", "Zoé", "Karim"))
    before = numbered(desk.press("enter", "1", "enter", "enter"))
    desk.press(key)
    after = numbered(desk.press(key))
    assert [len(desk.scene.told(type_)) for type_ in ("found", "foul")] == [1, 0]
    assert key not in after
    assert after.items() < before.items()
    assert numbered(desk.press("z")) == before


@pytest.mark.parametrize(("name", "mode"), ALL_MODES)
def test_no_number_changes_its_label_within_a_turn(name, mode):
    catalogue, turns = Catalogue("en"), set()
    for seed in range(1, 6):
        game, keys, labels = Game(random_setup(name, mode, seed)), Keys(), {}
        for action in random_actions(game, seed):
            game.apply(action)
            view = game.table_view(action.at)
            layout = keys.lay_out(game.choices(), view, "")
            if view.turn:
                turns.add(view.turn)
                for number, choice in layout.numbered.choices.items():
                    label = label_for(choice, catalogue)
                    assert labels.setdefault((view.turn, number), label) == label
    assert turns


def test_a_key_just_after_somebody_elses_ruling_does_not_land_on_the_next_card():
    desk, now = Desk("konito", "teams"), 0.0
    game_loop = desk.scene.game_loop
    controls = Controls(game_loop, may_replay=False, clock=lambda: now)
    for name in ("start", "foul"):
        game_loop.submit(Action(name))
    now = 0.7
    controls.press("x")
    assert len(desk.scene.told("foul")) == 1 and controls.frame().note
    now = 1.0
    for _ in range(3):
        controls.press(SPACE)
    assert len(desk.scene.told("found")) == 3

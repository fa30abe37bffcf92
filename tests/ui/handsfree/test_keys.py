"""Linux input events, read from named pipes, and what each key means."""

import os
from queue import SimpleQueue

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from assistant.ui.handsfree.keypad import EVENT, Key, reading_keypads
from assistant.ui.handsfree.keys import Keys
from tests.support.printed_sets import print_built_in

KEY_A, KEY_KP7, KEY_KPENTER, KEY_PAGEDOWN = 30, 71, 96, 109


def plug(folder, name):
    """Returns once the device is being read."""
    os.mkfifo(folder / name)
    return (folder / name).open("wb", buffering=0)


def stroke(code):
    """A scan code, the press, a repeat, the release, and the report that ends them."""
    events = [(4, 4, 458_847), (1, code, 1), (1, code, 2), (1, code, 0), (0, 0, 0)]
    return b"".join(EVENT.pack(0, 0, *event) for event in events)


@pytest.mark.slow
def test_devices_are_read_as_they_come_and_go(input_devices):
    pressed = SimpleQueue()
    (input_devices / "event9").symlink_to("gone")
    with reading_keypads(pressed.put):
        with plug(input_devices, "event0") as keypad:
            keypad.write(stroke(KEY_A) + stroke(KEY_KP7) + stroke(KEY_KPENTER))
            assert [pressed.get(timeout=60) for _ in range(2)] == ["7", Key.ENTER]
            (input_devices / "event0").unlink()
        with plug(input_devices, "event0") as clicker:
            clicker.write(stroke(KEY_PAGEDOWN))
            assert pressed.get(timeout=60) == Key.FORWARD
    assert pressed.empty()


class Table:
    def __init__(self, game="konito", mode="coop", settings=()):
        settings = Settings().overridden({"language": "en", **dict(settings)})
        self.game = Game(prepare(Request(game, mode, seed=1), settings))
        self.keys, self.now = Keys(), 0.0

    def press(self, *keys):
        for key in keys:
            self.now += 0.1
            self.keys.follow(self.game.choices(), self.now)
            outcome = self.keys.press(key, self.game.choices(), self.now, Catalogue("en"), self.game.players)
            if isinstance(outcome, Action):
                self.game.apply(Action(**{**vars(outcome), "at": self.now}))
        return outcome


@pytest.mark.parametrize(
    ("key", "action"),
    [
        (Key.PLUS, "found"),
        (Key.FORWARD, "found"),
        (Key.STAR, "foul"),
        (Key.ERASE, "undo"),
        (Key.BACK, "undo"),
        (Key.PAUSE, "pause"),
        ("0", "repeat"),
    ],
)
def test_the_keys_of_a_turn(key, action):
    table = Table()
    assert table.press(Key.ENTER).name == "start"
    assert table.press(key).name == action


def test_a_click_just_after_the_bell_does_not_start_the_next_turn():
    table = Table()
    table.press(Key.ENTER, Key.PLUS)
    table.game.apply(Action("tick", 100))
    assert table.press(Key.FORWARD) is None
    table.now += 100
    assert table.press(Key.FORWARD).name == "start"


@pytest.mark.parametrize("key", [Key.PLUS, Key.MINUS, "1"])
def test_a_press_meant_for_the_turn_does_not_rule_on_a_suspected_foul(key):
    table = Table()
    table.press(Key.ENTER, Key.PLUS)
    table.game.apply(Action("suspect", table.now, value="ending"))
    table.game.apply(Action("tick", 65))
    assert table.press(key) is None
    table.now += 5
    assert table.press(key).name == "review"


def test_enter_does_nothing_else_when_the_choice_just_named_has_gone():
    table = Table()
    table.press(Key.ENTER, Key.MENU)
    table.game.apply(Action("tick", 100))
    assert table.press(Key.ENTER) == Catalogue("en").text("handsfree.keys.closed")


@pytest.mark.slow
def test_the_spoken_menu_reaches_every_choice():
    choices = Table().game.choices()
    taken = [Table().press(*[Key.MENU] * (steps + 1), Key.ENTER) for steps in range(len(choices))]
    assert sorted(action.name for action in taken) == sorted(choice.action.name for choice in choices)
    assert taken[0].name == "start"
    assert next(action for action in taken if action.name == "join").players == ("Blue",)


def test_a_menu_that_was_left_open_closes_by_itself():
    table = Table()
    table.press(Key.MENU, Key.MENU)
    table.now += 60
    assert table.press(Key.ENTER).name == "start"


def test_a_printed_card_is_named_by_its_number():
    print_built_in("konito", "en")
    table = Table(settings={"rules.printed": True})
    table.press(Key.ENTER)
    assert table.press("9", Key.ERASE) == "Erased."
    card = table.press("1", "0", Key.ENTER)
    assert (card.name, card.value) == ("card", "10")


def test_a_key_that_could_mean_several_players_names_them_in_turn():
    table = Table("watzit", "classic")
    table.press(Key.ENTER)
    first, second = table.game.players[:2]
    assert first in table.press(Key.PLUS)
    assert second in table.press(Key.MENU)
    finished = table.press(Key.ENTER)
    assert (finished.name, finished.players) == ("finished", (second,))


def test_a_question_is_answered_by_number_or_by_plus_and_minus():
    table = Table(mode="board")
    replies = [choice.action for choice in table.game.choices() if choice.reply]
    assert "means nothing" in table.press("9")
    assert table.press("2") == replies[1]
    assert table.press(Key.MINUS).value == "no"

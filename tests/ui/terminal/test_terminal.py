"""The keys and the two views, on scripted time."""

import random
import re
from itertools import count

import pytest

from assistant.runtime.recognition import Hearing
from assistant.ui.terminal.controls import Controls
from assistant.ui.terminal.keyboard import keys_in
from assistant.ui.terminal.lines import Lines
from assistant.ui.terminal.screen import Screen
from tests.support.game_loop import Scene
from tests.support.modes import MODES

ALL_MODES = [(game, mode) for game, modes in MODES.items() for mode in modes]
SHORT = {
    "rules.konito.turn_seconds": 5,
    "rules.konito.faces_to_win": 4,
    "rules.watzit.drawing_seconds": 3,
    "rules.watzit.guessing_seconds": 3,
    "rules.watzit.steal_seconds": 3,
    "rules.late_seconds": 0,
}
TRIO = ("Léa", "Max", "Zoé")


class Desk:
    """A keyboard and a screen. A second passes between keys, unless they are pressed `at_once`."""

    def __init__(self, *game, deaf=False, **request):
        self.scene = Scene(*game, **request)
        self.scene.state = Hearing.OFF if deaf else Hearing.LISTENING
        self.scene.game_loop.begin()
        self._seconds = 0
        self.controls = Controls(self.scene.game_loop, may_replay=True, clock=lambda: self._seconds)

    def press(self, *keys, at_once=False):
        for key in keys:
            self._seconds += 0.1 if at_once else 1
            self.controls.press(key)
            self.controls.frame()
        return self.controls.frame()

    def write(self, text):
        return self.press(*keys_in(f"{text}\n"))

    def choose(self, label):
        frame = self.controls.frame()
        self.press(*next(offer.key for offer in frame.offers if label in offer.label))
        if self.controls.frame().typed:
            self.press("enter")

    def screen(self, capsys, monkeypatch, columns=80, rows=24):
        for name, value in {"COLUMNS": columns, "LINES": rows, "TTY_COMPATIBLE": 1, "TERM": "xterm"}.items():
            monkeypatch.setenv(name, str(value))
        screen = Screen(self.scene.game_loop.catalogue)
        with screen.live:
            screen.show(self.controls.frame(), [])
            return re.sub(r"\x1b\[[?0-9;]*\w", "", capsys.readouterr().out)


def play_on(desk, lot, numbers, by_line):
    """Do one of the things that the screen offers, as a table that wants to finish would."""
    frame = desk.controls.frame()
    keys = [
        offer.key for offer in frame.offers if offer.key in ("enter", "space", "n") or offer.key.isdecimal()
    ]
    if frame.note.startswith(("Numéro", "Le numéro")) and "space" not in keys:
        typed = str(next(numbers))
    else:
        typed = (keys[0] if lot.random() < 0.8 else lot.choice(keys)) if keys else None
    if typed is None:
        return
    if by_line:
        desk.controls.enter({"enter": "", "space": "+"}.get(typed, typed))
    elif typed in ("enter", "space"):
        desk.press(typed)
    elif desk.press(*typed).typed:
        desk.press("enter")


@pytest.mark.parametrize(
    ("game", "mode", "cards"),
    [
        (*mode, cards)
        for mode in ALL_MODES
        for cards in ("dealt", "box", "printed")[: 1 if "quiz" in mode else 3]
    ],
)
@pytest.mark.slow
def test_every_mode_is_played_to_its_end_by_keys_alone(game, mode, cards):
    settings = SHORT | {"rules.printed": cards == "printed"}
    desk = Desk(game, mode, settings, decks=(), in_order=False, box=cards == "box")
    scene, lot, numbers = desk.scene, random.Random(1), count(1)

    def script():
        for _ in range(1500):
            if scene.game.over:
                return
            if mode == "board" and len(scene.told("turn_over")) == 3:
                desk.press("m")
                desk.choose("Hiboux sont arrivés")
            else:
                play_on(desk, lot, numbers, by_line=cards == "box")
            yield from scene.until_quiet() if mode == "quiz" else [0.2]

    scene.run(script())
    assert scene.told("game_over")
    assert scene.told("point")
    assert any(side.winner for side in scene.view.sides) or len(scene.view.sides) == 1


def test_voice_key_and_typed_line_produce_the_same_events():
    steps = [
        ("c'est parti", "enter"),
        ("trouvé", "space"),
        ("passe", "p"),
        ("annule", "z"),
        ("faute", "x"),
        ("annule", "z"),
        ("pause", "b"),
        ("reprends", "enter"),
        ("le score", "s"),
        ("le temps", "t"),
        ("répète", "r"),
        ("aide", "?"),
        ("stop", "escape"),
    ]

    def types(do):
        desk = Desk()

        def script():
            for words, key in steps:
                yield from desk.scene.until_quiet()
                yield 0.5
                before = len(desk.scene.effects)
                do(desk, words, key)
                yield 0.1
                assert len(desk.scene.effects) > before, words

        desk.scene.run(script())
        return [effect.type for effect in desk.scene.effects if effect.type != "time_call"]

    by_key = types(lambda desk, _, key: desk.press(key))
    assert types(lambda desk, words, _: desk.scene.say(f"arbitre {words}")) == by_key
    assert types(lambda desk, words, _: desk.controls.enter(words)) == by_key


def test_the_screen_shows_clock_score_and_captions_and_the_face_only_on_request(capsys, monkeypatch):
    desk = Desk(players=("[red]Léa", "<b>Max", "Zoé", "Tom"))
    desk.press("enter", "space")
    public = desk.screen(capsys, monkeypatch)
    assert all(text in public for text in ("█", "0  Les Hiboux  ([red]Léa, Zoé)", "Trouvé : vilain."))
    assert "beau temps" not in public
    desk.press("v")
    assert "beau temps" in desk.screen(capsys, monkeypatch)
    assert "beau temps" in desk.screen(capsys, monkeypatch, columns=45, rows=14)
    desk.press("v")
    assert "beau temps" not in desk.screen(capsys, monkeypatch)


def test_the_next_readers_face_is_not_left_showing():
    desk = Desk(settings=SHORT)
    assert desk.press("v", "enter").secret
    desk.scene.run(iter([7]))
    assert desk.scene.told("turn_over")
    assert not desk.controls.frame().secret


def test_pass_and_peek_shows_each_their_own_and_lets_one_look_again():
    desk = Desk("watzit", players=TRIO)
    frame = desk.press("v")
    for player in TRIO:
        assert player in frame.note and not frame.secret
        assert desk.press("enter").secret == desk.scene.game_loop.secret(player).cards
        frame = desk.press("enter")
    assert not (frame.note or frame.secret)

    desk.press("enter")
    assert desk.press("v", "2", "enter").secret == desk.scene.game_loop.secret("Max").cards
    frame = desk.press("enter")
    assert not (frame.note or frame.secret)


def test_a_held_key_does_not_show_the_next_players_secret():
    desk = Desk("watzit", players=TRIO)
    desk.press("v", "enter")
    for _ in range(20):
        assert not desk.press("enter", at_once=True).secret
    assert desk.press("enter").viewer == "Max"


def test_a_secret_heard_in_the_earpiece_is_neither_shown_nor_said_aloud():
    desk = Desk()
    assert not desk.press("e").secret
    desk.scene.run(iter([0.2]))
    assert "vilain" in desk.scene.earpiece.lines[0]
    assert "vilain" not in "".join(desk.scene.loudspeaker.lines)


def test_several_finders_are_named_by_their_numbers():
    desk = Desk("watzit", players=TRIO)
    desk.press("enter", "1", "enter", "enter", "space")
    desk.write("1 2")
    assert [side.score for side in desk.scene.view.sides] == [5, 2, 2]


def test_a_printed_cards_number_is_typed_as_it_is():
    desk = Desk("watzit", "coop", edition=4834)
    desk.write("12")
    assert [effect.fields["number"] for effect in desk.scene.told("hand_taken")] == [12]


def test_players_join_and_leave_between_turns():
    desk = Desk(players=("Léa", "Max", "Zoé", "Tom"))
    desk.press("m")
    desk.choose("Ajouter")
    desk.write("Jean Paul")
    desk.press("m")
    desk.choose("Max s'en va")
    assert sorted(desk.scene.game.players) == ["Jean Paul", "Léa", "Tom", "Zoé"]


def test_a_key_interrupts_the_rules():
    desk = Desk()

    def script():
        desk.press("g")
        yield 2
        assert desk.scene.audio_io.speaker.busy
        desk.press("escape")
        yield 0.1
        assert not desk.scene.audio_io.speaker.busy

    desk.scene.run(script())


def test_the_system_commands_have_their_keys():
    desk = Desk()
    desk.press("m")
    desk.choose("Moins fort")
    assert desk.scene.loudspeaker.volume < 1
    assert [desk.press("l").snapshot.asleep for _ in range(2)] == [True, False]


def test_a_guess_typed_across_the_bell_does_not_act_as_keys():
    desk = Desk("konito", "quiz", SHORT, deaf=True)
    desk.press("enter")
    assert "ville" in desk.write("ville").note
    desk.write("vilain")
    assert desk.scene.told("found")

    def script():
        desk.press(*"le")
        while not desk.scene.told("turn_over"):
            yield 1
        told = len(desk.scene.effects)
        desk.write("z quatre")
        assert len(desk.scene.effects) == told

    desk.scene.run(script())


def test_the_plain_view_prints_each_change_once_with_no_control_code(capsys):
    desk = Desk()
    lines = Lines(desk.scene.game_loop.catalogue)
    for typed in ("v", "", "+"):
        desk.controls.enter(typed)
        for _ in range(3):
            lines.show(desk.controls.frame(), [])
    printed = capsys.readouterr().out
    assert "\x1b" not in printed
    assert printed.count("s = Score") == 1
    assert printed.count("Réponse : vilain.") == 2  # The preview, then the face, but not once it is found.


def test_escape_sequences_are_keys_or_nothing():
    assert keys_in("é\x1b[6~\x1b[15~\x1b\r") == ["é", "forward", "escape", "enter"]

"""A served table with a real game running on it, in real time, and bare WebSocket clients."""

import json
import random
import re
import threading
from contextlib import ExitStack, closing, suppress
from itertools import count

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from assistant.announcer.speaker import Speaker
from assistant.audio.playback import Nowhere
from assistant.audio.samples import RATE
from assistant.audio.sources import Silence
from assistant.decks.reading import Upload
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.audio_io import AudioIO, Notices, SpeechOutput
from assistant.runtime.loop import GameLoop
from assistant.runtime.preparing import Request, prepare
from assistant.runtime.recognition import LockstepRecognition
from assistant.settings import Settings
from assistant.ui.web import Table
from tests.support.virtual_audio import wait_until

# Phones are served on a second loopback address, so that nothing listens beyond this machine.
PHONES_ADDRESS = "127.0.0.2"
PLAYERS = ("Léa", "Max", "<b>Zoé</b>", "Hugo")
PATIENCE = 60

# No clock runs out by itself, however slow the machine.
_UNHURRIED = {
    **dict.fromkeys(["review_seconds", "konito.turn_seconds", "konito.hint_seconds"], 240),
    **dict.fromkeys(["watzit.drawing_seconds", "watzit.guessing_seconds", "watzit.steal_seconds"], 240),
    "late_seconds": 0,
}


def _decks():
    """Their words are made up and all different, so that one found anywhere has come from its card."""
    lot = random.Random(0)
    words = ("zu" + "".join(lot.choice("bdfgklmprt") + lot.choice("aiou") for _ in range(3)) for _ in count())
    konito = ["opening,ending", *(f"<i>{next(words)}</i>,{next(words)}" for _ in range(120))]
    watzit = ["pile,text", *(f"{pile},<i>to</i> **{next(words)}**" for pile in "ABC" for _ in range(36))]
    rows = {"konito": konito, "watzit": watzit}
    return {game: Upload(f"{game}.csv", "\n".join(rows[game]).encode()) for game in rows}


DECKS = _decks()


def card_words(text):
    return set(re.findall(r"zu(?:[bdfgklmprt][aiou]){3}", str(text)))


class Device(Nowhere):
    """An output that is its own voice, and notes each line. It speaks for as long as `seconds` says."""

    audible = True

    def __init__(self, clock):
        super().__init__(clock)
        self.lines, self.rates, self.seconds = [], [], 0.01

    def render(self, text, rate):
        if text:
            self.lines.append(text)
            self.rates.append(rate)
        return np.zeros(round(self.seconds * RATE), np.float32)


class Skipping(Silence):
    """No microphone, and a clock that can be moved on."""

    def skip(self, seconds):
        self._origin -= seconds

    def read(self, timeout=0.1):
        due = min(int(self.now() * RATE) - self._delivered, 10 * RATE)
        if due < RATE:
            return super().read(timeout)
        self._delivered += due
        return np.zeros(due, np.float32)


class ServedTable:
    def __init__(self, **changes):
        served = {"language": "en", "table.port": 0, "table.address": PHONES_ADDRESS}
        self.settings = Settings().overridden(served | changes)
        self._stack, self._game_stack = ExitStack(), ExitStack()
        self.table = self._stack.enter_context(Table(self.settings))
        self._stack.enter_context(self._game_stack)
        self.game_loop = None
        self.recognition = LockstepRecognition(None)

    def close(self):
        self._stack.close()

    def play(self, game="konito", mode="", players=PLAYERS, rules=(), earpiece=False, **request):
        rules = {"konito.first_reader": players[0], **_UNHURRIED, **dict(rules)}
        settings = self.settings.overridden({f"rules.{name}": value for name, value in rules.items()})
        decks = () if request.get("box") else (DECKS[game],)
        setup = prepare(Request(game, mode, players, **{"seed": 1, "decks": decks} | request), settings)
        return self.run(Game(setup), settings, earpiece)

    def take(self, setup_page):
        """Play what the set-up page orders, and return the order."""
        new_game = wait_until(lambda: setup_page.answer)
        self.run(new_game.game, new_game.settings)
        return new_game

    def end_game(self):
        self._game_stack.close()

    def run(self, game, settings, earpiece=False):
        self.end_game()
        stack, self.source = self._game_stack, Skipping()
        self.loudspeaker, self.earpiece = Device(self.source.now), Device(self.source.now)
        mouths = [
            SpeechOutput(Speaker(device, device), device) for device in (self.loudspeaker, self.earpiece)
        ]
        for speech_output in mouths:
            stack.callback(speech_output.speaker.close, timeout=0)
        audio_io = AudioIO(
            self.source, self.recognition, mouths[0], Notices(print), mouths[1] if earpiece else None
        )
        self.game_loop, self.game = GameLoop(game, audio_io, settings), game
        self.table.show(self.game_loop, settings, offers_more=True)
        self.game_loop.begin()
        thread = threading.Thread(target=self.game_loop.run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(self.game_loop.leave)
        return self.game_loop

    @property
    def view(self):
        return self.game_loop.snapshot().view

    @property
    def scores(self):
        return [side.score for side in self.view.sides]

    def lines(self, player):
        return [line for card in self.game_loop.secret(player).cards for line in card.lines]

    def words(self, player):
        return card_words(self.lines(player))

    def do(self, name, **fields):
        assert self.game_loop.submit(Action(name, **fields))

    def reach(self, phase):
        wait_until(lambda: self.view.phase == phase)

    def ring(self):
        """Let the clock run out."""
        phase = self.view.phase

        def over():
            view = self.view
            if view.phase == phase and self.source.now() - self.game_loop.audio_io.now < 1:
                self.source.skip(view.clock.left + 0.1)
            return view.phase != phase

        wait_until(over)

    def client(self, role="guest", address=None, **options):
        place = f"{address or (PHONES_ADDRESS if role == 'guest' else '127.0.0.1')}:{self.table.port}"
        options = {"origin": f"http://{place}", "proxy": None, "max_queue": None, "max_size": None} | options
        socket = self._stack.enter_context(connect(f"ws://{place}/live/{role}", **options))
        return self._stack.enter_context(closing(Client(socket)))

    def phone(self, player="", **hello):
        invitation = self.table.invitation or self.table.phones_on()
        phone = self.client()
        phone.send("hello", code=invitation.code, **hello)
        phone.expect("state")
        if player:
            phone.send("sit", player=player)
            phone.token = phone.expect("seated")["token"]
            phone.until(lambda state: state.get("you"))
        return phone


class Client:
    """`frames` holds all that it has read."""

    def __init__(self, socket):
        self.socket, self.frames, self.state = socket, [], None

    def close(self):
        self.socket.close()

    def send(self, type_, **fields):
        self.socket.send(json.dumps({"type": type_, **fields}))

    def expect(self, type_):
        return wait_until(lambda: (message := self._read())["type"] == type_ and message, PATIENCE)

    def until(self, condition):
        """The first state, from the latest on, that meets the condition."""
        wait_until(lambda: (self.state and condition(self.state)) or not self.expect("state"), PATIENCE)
        return self.state

    def button(self, name, **fields):
        def find(state):
            wanted = {"name": name, "settled": True, **fields}.items()
            return next((button for button in state["buttons"] if button.items() >= wanted), None)

        return find(self.until(find))

    def press(self, button, **fields):
        self.send("press", keys=[button["key"]], **fields)

    def hung_up(self):
        with suppress(ConnectionClosed):
            wait_until(lambda: not self._read(), PATIENCE)
        return True

    def _read(self):
        self.frames.append(self.socket.recv(PATIENCE))
        message = json.loads(self.frames[-1])
        if message["type"] == "state":
            self.state = message
        return message

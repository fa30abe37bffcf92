"""A long evening: does memory grow, or delay, and is anything lost when something is killed?

Run from the project's root, on Linux:

    python -m benchmarks.soak [--minutes 180] [--engine parakeet] [--echo MS]

The real command referees one game of Konito in real time, on virtual sound devices, while four phones stream
their microphones to it over TLS. The phones are bare WebSocket clients, and the voices are synthetic. In each
turn a whole face is read and answered. Then a phone, the engine and the host are each killed in
the middle of an answer. Only the host's death needs that saying to be read again.
"""

import argparse
import json
import os
import re
import socket
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from assistant.audio.samples import RATE, Samples
from tests.cli.command import Running, running
from tests.support.secure_socket import microphone_socket
from tests.support.speech import clip, face_deck, fair_face, round_the_table
from tests.support.virtual_audio import VirtualAudio, running_virtual_audio
from tests.ui.web.served_table import PHONES_ADDRESS, Client

# Each reader's teammate, and the synthetic voice in which they guess.
TEAMS = {"Anna": ("Boris", "guesser"), "Chloe": ("David", "other")}
PLAYERS = ("Anna", "Boris", "Chloe", "David")
SETTINGS = f"""
language = "fr"
sound.pause_on_dead_silence = false
table = {{ phones = true, port = 0, address = "{PHONES_ADDRESS}" }}
[rules]
verbosity = "brief"
[rules.konito]
turn_seconds = 18
faces_to_win = 1000
challenges = false
non_readers = ["Boris", "David"]
"""
PACKET = 960
FACE = fair_face(start=1.5)
FACE_SECONDS = 14
# Just before the second opening, and in the middle of its ending.
SECOND_SAYING, MID_ANSWER = FACE[2][0] - 0.5, FACE[3][0] + 0.4
HISS = np.random.default_rng(0).normal(0, 0.001, 100 * PACKET).astype(np.float32)


@dataclass(frozen=True)
class Turn:
    """`delays` has, for each ending that was heard, the seconds from its end to its ruling."""

    delays: list[float]
    won: bool
    fouls: int
    megabytes: float
    cores: float


def face_read_by(reader: str) -> dict[str, Samples]:
    """What each player's phone hears, and under "" the table's microphone."""
    teammate, voice = TEAMS[reader]
    lines = [(start, speaker.replace("guesser", voice), words) for start, speaker, words in FACE]
    names = {"": "", "reader": reader, voice: teammate} | {
        name: name for name in PLAYERS if name not in (reader, teammate)
    }
    heard = round_the_table(lines, list(names)[1:], FACE_SECONDS)
    return {names[speaker]: sound for speaker, sound in heard.items()}


class Phone:
    """It takes its seat, or takes it again with its token, and lends its microphone."""

    def __init__(self, player: str) -> None:
        self._player, self._token = player, ""

    def connect(self, stack: ExitStack, place: str, code: str, home: Path) -> None:
        page = connect(f"ws://{place}/live/guest", origin=f"http://{place}", proxy=None)
        client = Client(stack.enter_context(page))
        client.send("hello", code=code, token=self._token)
        if not self._token:
            client.send("sit", player=self._player)
            self._token = client.expect("seated")["token"]
        secure = f"{PHONES_ADDRESS}:{client.until(lambda state: state.get('you'))['microphone']['port']}"
        self._page, self._sound = client.socket, stack.enter_context(microphone_socket(secure, home))
        self._sound.send(json.dumps({"token": self._token, "rate": RATE}))
        assert self._sound.recv(60) == "listening"

    def send(self, first: int, samples: Samples) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            self._sound.send(first.to_bytes(4, "little") + (samples * 32767).astype("<i2").tobytes())
            while True:
                self._page.recv(0)

    def die(self) -> None:
        self._page.socket.shutdown(socket.SHUT_RDWR)
        self._sound.abort()


class Table:
    def __init__(self, folder: Path, audio: VirtualAudio) -> None:
        self.phones = {player: Phone(player) for player in PLAYERS}
        self._folder, self._audio = folder, audio
        self._faces = {reader: face_read_by(reader) for reader in TEAMS}
        self._origin, self._sent = time.monotonic(), 0
        self._events: list[dict] = []
        self._ends: dict[str, float] = {}

    @contextmanager
    def hosted(self, *command: object) -> Iterator[Running]:
        home = {"ARBITRE_HOME": str(self._folder), "ARBITRE_BACKGROUND": "off"}
        with running(self._folder, *command, environment=home) as self.game, ExitStack() as self._stack:
            self.game.until(lambda: self.game.events("next_turn", "score"))
            self._invitation = re.search(r"http://(\S+)/ .*(\d{6})", self.game.printed).groups()
            self._host, self._counted = psutil.Process(self.game.process.pid), (0.0, 0.0)
            self._load()
            self._file = self._stack.enter_context((self._folder / "events.jsonl").open())
            self._file.readlines()
            self.connect(*PLAYERS)
            yield self.game

    def connect(self, *players: str) -> None:
        for player in players:
            self.phones[player].connect(self._stack, *self._invitation, self._folder)
        self._sent = round((time.monotonic() - self._origin) * RATE)

    def begin_turn(self, until: float = 0.0) -> None:
        self._events.clear()
        self.game.type("")
        self.reader = self.wait_for("turn_started")["reader"]
        self.say(0.0, until)

    def say(self, since: float, until: float) -> None:
        """These seconds of the face."""
        face, first, last = self._faces[self.reader], round(since * RATE), round(until * RATE)
        start = self._origin + (self._sent - first) / RATE
        for at, _, words in FACE[1::2]:
            if since < (end := at + len(clip(TEAMS[self.reader][1], words)) / RATE) <= until:
                self._ends[words] = start + end
        self._audio.speak(face[""][first:last], wait=False)
        for at in range(first, last - PACKET, PACKET):
            self._send({player: face[player][at : at + PACKET] for player in PLAYERS})

    def finish_turn(self, since: float = 0.0) -> Turn:
        self.say(since, FACE_SECONDS)
        self.wait_for("next_turn")
        types = [event["type"] for event in self._events]
        return Turn(
            [
                one["seen"] - self._ends[one["answer"]]
                for one in self._events
                if one.get("how") == "heard" and one["type"] == "found"
            ],
            "point" in types,
            types.count("foul") + types.count("suspect"),
            sum(process.memory_info().rss for process in self._family()) / 1e6,
            self._load(),
        )

    def wait_for(self, type_: str) -> dict:
        """The phones go on sending the room's hiss meanwhile."""
        deadline = time.monotonic() + 120
        while not (found := [event for event in self._events if event["type"] == type_]):
            assert time.monotonic() < deadline, f"No {type_}. The game printed:\n{self.game.printed[-2000:]}"
            self._send(dict.fromkeys(PLAYERS, HISS[self._sent % (99 * PACKET) :][:PACKET]))
        return found[0]

    def kill_engine(self) -> None:
        next(one for one in self._family() if "runtime.worker" in one.cmdline()[-1]).kill()

    def _send(self, packets: dict[str, Samples]) -> None:
        time.sleep(max(0.0, self._origin + (self._sent + PACKET) / RATE - time.monotonic()))
        for player, packet in packets.items():
            self.phones[player].send(self._sent, packet)
        self._sent += PACKET
        news = [{**json.loads(line), "seen": time.monotonic()} for line in self._file.readlines()]
        self._events += news
        if any(event["type"] == "out_of_cards" for event in news):
            self.game.type("1")  # The deck's one face is shuffled back in.

    def _family(self) -> list[psutil.Process]:
        return [self._host, *self._host.children(recursive=True)]

    def _load(self) -> float:
        """The share of a core that the host and its processes have used since the last call."""
        worked, now = sum(sum(process.cpu_times()[:4]) for process in self._family()), time.monotonic()
        (before, then), self._counted = self._counted, (worked, now)
        return (worked - before) / (now - then)


def row(label: str, turns: list[Turn]) -> None:
    delays = sorted(1000 * delay for turn in turns for delay in turn.delays) or [np.nan]
    cells = (
        label,
        f"{sum(len(turn.delays) for turn in turns)} of {3 * len(turns)}",
        sum(turn.won for turn in turns),
        sum(turn.fouls for turn in turns),
        f"{statistics.median(delays):.0f}",
        f"{delays[-1]:.0f}",
        f"{turns[-1].megabytes:.0f}",
        f"{statistics.mean(turn.cores for turn in turns):.2f}",
        f"{os.getloadavg()[0]:.1f}",
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def evening(table: Table, deck: Path, minutes: float, engine: str) -> None:
    print("| Turns | Heard | Faces won | Fouls | Median delay (ms) | Longest | Memory (MB) | Cores | Load |")
    print("|---" * 9 + "|")
    teams = [f"--team={reader},{teammate}" for reader, (teammate, _) in TEAMS.items()]
    with table.hosted("play", "konito", *teams, "--deck", deck, "--in-order", "--engine", engine) as game:
        began, count = time.monotonic(), 0
        for sixth in range(1, 7):
            turns = []
            while time.monotonic() < began + 60 * minutes * sixth / 6:
                table.begin_turn()
                turns.append(table.finish_turn())
            if turns:
                row(f"{count + 1}–{(count := count + len(turns))}", turns)

        table.begin_turn(until=MID_ANSWER)
        table.phones[guesser := TEAMS[table.reader][0]].die()
        row("The guesser's phone is killed", [table.finish_turn(since=MID_ANSWER)])
        table.connect(guesser)

        table.begin_turn(until=MID_ANSWER)
        table.kill_engine()
        row("The engine is killed", [table.finish_turn(since=MID_ANSWER)])

        table.begin_turn(until=MID_ANSWER)
        game.process.kill()
    with table.hosted("resume", "--engine", engine) as game:
        game.type("")
        table.wait_for("resumed")
        row("The host is killed, then resumed", [table.finish_turn(since=SECOND_SAYING)])
    print("\nScores at the end:", *(side["score"] for side in table.wait_for("turn_over")["scores"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=180)
    parser.add_argument("--engine", default="parakeet")
    parser.add_argument("--echo", type=int, help="The microphone hears the loudspeaker, this many ms late.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_virtual_audio() as audio:
        Path(folder, "config.toml").write_text(SETTINGS)
        if options.echo:
            audio.add_echo(options.echo)
        evening(Table(Path(folder), audio), face_deck(Path(folder)), options.minutes, options.engine)


if __name__ == "__main__":
    main()

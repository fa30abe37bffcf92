"""The processor time and the delay that eight phones add to one microphone.

    python -m benchmarks.microphones_cost CORPUS ROOMS [--lines N]

Eight people speak in turn, with short pauses. Hearing runs on simulated time, and the processor's own time
is added to each delay, so that a busy machine does not count. The sockets are real, over HTTPS, at 48 kHz.
"""

import json
import os
import tempfile
import time
from contextlib import ExitStack, closing

import numpy as np

from assistant import paths
from assistant.audio.samples import RATE
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.rules.evidence import TABLE, YES, Phrase
from benchmarks.microphones import over_the_network
from benchmarks.phone_mixer import Conditions, Material, clip
from benchmarks.simulation import parser_for, print_table
from tests.support.secure_socket import microphone_socket
from tests.ui.web.served_table import PATIENCE, PHONES_ADDRESS, ServedTable

PLAYERS = ("Alice", "Bruno", "Chloé", "David", "Emma", "Farid", "Gaëlle", "Hugo")
_SOCKET_SECONDS, _PACKET_SECONDS, _PHONE_RATE = 6, 0.06, 48_000


def serving_cost() -> float:
    """The share of a core that the server's thread spends on eight streams."""
    with ExitStack() as stack:
        # Seats outlast a restart, so those of an earlier run would still be taken.
        os.environ["ARBITRE_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        served = stack.enter_context(closing(ServedTable()))
        served.play("watzit", "duos", PLAYERS)
        sockets = []
        for phone in map(served.phone, PLAYERS):
            place = f"{PHONES_ADDRESS}:{phone.state['microphone']['port']}"
            sockets.append(stack.enter_context(microphone_socket(place, paths.home())))
            sockets[-1].send(json.dumps({"token": phone.token, "rate": _PHONE_RATE}))
            sockets[-1].recv(PATIENCE)
        frames = np.random.default_rng(0).integers(-999, 999, round(_PACKET_SECONDS * _PHONE_RATE), np.int16)
        began, before = time.monotonic(), served.table._server.call(time.thread_time)
        for number in range(round(_SOCKET_SECONDS / _PACKET_SECONDS)):
            time.sleep(max(began + number * _PACKET_SECONDS - time.monotonic(), 0))
            for socket in sockets:
                socket.send((number * len(frames)).to_bytes(4, "little") + frames.tobytes())
        return (served.table._server.call(time.thread_time) - before) / _SOCKET_SECONDS


def main() -> None:
    parser = parser_for(__doc__)
    Material.add_arguments(parser)
    parser.add_argument("--lines", type=int, default=24)
    parser.add_argument("--lag", type=float, default=0.05, help="How far the phones' own delays differ.")
    arguments = parser.parse_args()
    material, rng = Material(arguments), np.random.default_rng(arguments.seed)
    recordings = [one for own in material.clips.values() for one in own]
    lines, at = [], RATE
    for number in rng.permutation(len(recordings))[: arguments.lines]:
        lines.append((at, recordings[number]))
        at += len(clip(recordings[number].path)) + int(rng.uniform(0.4, 1.0) * RATE)
    said = {player: np.zeros(at + RATE, np.float32) for player in PLAYERS}
    ends = {}
    for number, (start, recording) in enumerate(lines):
        voice = clip(recording.path)
        said[PLAYERS[number % len(PLAYERS)]][start : start + len(voice)] = voice
        if len(recording.text.split()) <= 3:
            ends[Phrase((recording.text,))] = (start + len(voice)) / RATE
    heard, _ = material.heard(said, PLAYERS, Conditions(lag=arguments.lag), rng)
    listener = open_listener(HearingOptions(arguments.lang, arguments.engine, arguments.profile), print)
    costs, delays = [], []
    for microphones in ({TABLE: heard[TABLE]}, heard):
        listener.restart()
        began, free_at, late = time.process_time(), 0.0, {}
        for now, table, phones in over_the_network(microphones, rng):
            awaited = tuple(phrase for phrase, end in ends.items() if end > now - 2)[:3]
            before = time.process_time()
            utterances = listener.feed(table, awaited, phones)
            free_at = max(free_at, now) + time.process_time() - before
            for hit in (hit for one in utterances for hit in one.hits if hit.score >= YES):
                if abs(hit.end - ends[hit.phrase]) < 1:
                    late.setdefault(hit.phrase, free_at - ends[hit.phrase])
        costs.append((time.process_time() - began) / (len(heard[TABLE]) / RATE))
        delays.append(late)
    both = delays[0].keys() & delays[1].keys()
    rows = [
        (name, f"{cost:.3f}", f"{serving:.3f}", f"{1000 * np.median([late[one] for one in both]):.0f} ms")
        for name, cost, serving, late in zip(("one", "nine"), costs, (0, serving_cost()), delays, strict=True)
    ]
    print(f"{len(heard[TABLE]) / RATE:.0f} s of talk, and {len(both)} answers that both heard")
    print_table(("Microphones", "Cores for hearing", "For the sockets", "Median delay of an answer"), rows)


if __name__ == "__main__":
    main()

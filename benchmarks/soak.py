"""One game of 500 turns and three hours, fed as fast as it will go: does memory grow, or delay?

Run from the project's root, on Linux: python -m benchmarks.soak [TURNS]

Real: the loop, the rules, the saved game, the synthesiser, the terminal's controls, and Whisper (the
light profile, in this process), which hears all of the sound. In each turn one opening and its ending
are spoken, and keys do the rest. Left out: sound devices, the echo canceller and the table page.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from assistant.announcer.speaker import Speaker
from assistant.announcer.voice import open_voice
from assistant.audio.playback import Nowhere
from assistant.audio.samples import RATE, Samples
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.rules.game import Game
from assistant.runtime.audio_io import AudioIO, Notices, SpeechOutput
from assistant.runtime.loop import GameLoop
from assistant.runtime.preparing import Request, prepare, remember_cards
from assistant.runtime.recognition import LockstepRecognition
from assistant.runtime.saved import Journal, SavedGame
from assistant.runtime.unfinished import reopen
from assistant.settings import Settings
from assistant.ui.terminal.controls import Controls
from benchmarks.processes import megabytes
from tests.support.game_loop import DECK
from tests.support.speech import fair_face, mix_lines

SECONDS_A_TURN = 21.6
BLOCK = RATE // 10
KEYS = {0: "enter", 8: "space", 10: "space"}
SETTINGS = Settings().overridden(
    {
        "language": "fr",
        "rules.konito.turn_seconds": 15,
        "rules.konito.faces_to_win": 1000,
        "rules.konito.challenges": False,
    }
)


@dataclass(frozen=True)
class Turn:
    """Delays are in processor time, which other programs disturb less."""

    megabytes: float
    slowest_block: float
    slowest_key: float
    processor: float


class Table:
    """The source of sound, and the hands on the keys."""

    id, live, backlog, level, trouble = "soak", True, 0.0, 0.0, None

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self.blocks: Iterator[Samples] = iter(())
        self._count = 0

    def now(self) -> float:
        return self._count / RATE

    def read(self, timeout: float = 0.1) -> Samples | None:
        self._count += BLOCK
        return next(self.blocks, None)

    def close(self) -> None:
        pass

    def play(self, game_loop: GameLoop, turns: int) -> Iterator[Samples]:
        sound, controls = (
            mix_lines(fair_face(start=1)[:2], seconds=SECONDS_A_TURN),
            Controls(game_loop, False),
        )
        for _ in range(turns):
            began, blocks, keys = time.process_time(), [], []
            for at in range(0, len(sound), BLOCK):
                if at % RATE == 0:
                    before = time.thread_time()
                    if key := KEYS.get(at // RATE):
                        controls.press(key)
                    controls.frame()
                    keys.append(time.thread_time() - before)
                before = time.process_time()
                yield sound[at : at + BLOCK]
                blocks.append(time.process_time() - before)
            self.turns.append(
                Turn(megabytes(os.getpid()), max(blocks), max(keys), time.process_time() - began)
            )
        game_loop.leave()


def endless_game(turns: int) -> Game:
    setup = prepare(Request("konito", decks=(DECK,), in_order=True, seed=1), SETTINGS)
    faces = tuple(replace(setup.deal.faces[0], number=number + 1) for number in range(2 * turns + 2))
    return Game(replace(setup, deal=replace(setup.deal, faces=faces)))


def main(turns: int) -> None:
    game, table, told = endless_game(turns), Table(), Counter[str]()
    recognition = LockstepRecognition(open_listener(HearingOptions("fr", "whisper", "light"), print))
    with closing(open_voice("fr", print)) as voice, closing(Journal(SavedGame(game.setup))) as journal:
        output = Nowhere(table.now)
        audio_io = AudioIO(table, recognition, SpeechOutput(Speaker(output, voice), output), Notices(print))
        game_loop = GameLoop(game, audio_io, SETTINGS, journal)
        remember_cards(game_loop)
        game_loop.subscribe(
            lambda update: told.update(f"{e.type} {e.fields.get('how', '')}" for e in update.effects)
        )
        table.blocks = table.play(game_loop, turns)
        game_loop.run()
        audio_io.speaker.close()

    tenth = max(turns // 10, 1)
    print("| Turns | Memory at the end (MB) | Slowest block (ms) | Slowest key (ms) | Processor (s a turn) |")
    print("|---|---|---|---|---|")
    for first in (0, tenth, 5 * tenth, turns - tenth):
        part = table.turns[first : first + tenth]
        block, key, processor = (
            statistics.median(getattr(turn, name) for turn in part)
            for name in ("slowest_block", "slowest_key", "processor")
        )
        span = f"{first + 1}–{first + len(part)}"
        print(
            f"| {span} | {part[-1].megabytes:.0f} | {block * 1000:.0f} | {key * 1000:.1f} | {processor:.2f} |"
        )
    growth = max(turn.megabytes for turn in table.turns) - table.turns[tenth - 1].megabytes
    print(
        f"\n{audio_io.now / 3600:.2f} hours, {told['turn_over ']} turns, {told['found heard']} endings heard."
    )
    print(f"Memory grew by {growth:.1f} MB after the first tenth.")
    began, saved = time.process_time(), reopen()
    assert saved and saved.saved.replayed().log == game.log
    print(f"Resuming its {len(game.log)} actions takes {time.process_time() - began:.1f} s.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARBITRE_HOME"] = home
        main(int(sys.argv[1]) if sys.argv[1:] else 500)

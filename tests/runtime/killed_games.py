"""Run as a program: plays a game in each of N child processes, killing each at a seeded point.

Child i saves in FOLDER/i, and notes in FOLDER/i.told how long its log was at each announcement.
"""

import os
import random
import signal
import sys
from itertools import count

from assistant.rules.game import Game
from assistant.runtime.preparing import Request, prepare
from assistant.runtime.saved import Journal, SavedGame
from assistant.settings import Settings
from tests.support.game_loop import DECK, Scene

ACTIONS = 8
# The journal's calls are few among all the others, and they are where a kill can do harm.
WATCHED = ("saved.py", "loop.py", "narrator.py")


def setup():
    return prepare(Request("konito", decks=(DECK,), in_order=True, seed=1), Settings(language="fr"))


def next_action(game, rng):
    return rng.choice(
        [choice for choice in game.choices() if choice.group == "play"] or game.choices()
    ).action


def play(game_setup, seed, told, fatal):
    """Returns how many calls it made, unless call number `fatal` kills it."""
    scene, rng, calls = Scene(journal=Journal(SavedGame(game_setup))), random.Random(seed), count()
    scene.game_loop.subscribe(lambda _: os.write(told, b"%d\n" % len(scene.game.log)))

    def fault_monitor(frame, event, argument):
        if frame.f_code.co_filename.endswith(WATCHED) and next(calls) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(fault_monitor)
    scene.game_loop.begin()
    for _ in range(ACTIONS):
        scene.game_loop.submit(next_action(scene.game, rng))
    sys.setprofile(None)
    return next(calls)


def main(folder, games):
    game_setup = setup()
    Game(game_setup)
    os.environ["ARBITRE_HOME"] = f"{folder}/rehearsal"
    span = play(game_setup, 0, os.open(os.devnull, os.O_WRONLY), fatal=-1)
    for seed in range(games):
        os.environ["ARBITRE_HOME"] = f"{folder}/{seed}"
        if not (child := os.fork()):
            told = os.open(f"{folder}/{seed}.told", os.O_WRONLY | os.O_CREAT)
            play(game_setup, seed, told, fatal=random.Random(seed).randrange(span * 3 // 4))
            os._exit(0)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))

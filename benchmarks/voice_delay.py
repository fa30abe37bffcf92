"""How late is the natural voice? Plays in real time, from an empty store of clips, as on a first evening.

python -m benchmarks.voice_delay [SECONDS_FOR_EACH_GAME]

The players take the likeliest choice, a few seconds after the referee falls silent. The sound device's
own latency is left out. On a first evening the voice's worker never rests, so its processor time is the
clock (Linux only): the result is that of one free core, whatever else the machine is doing.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from assistant.announcer import natural_voice
from assistant.announcer.catalogue import Catalogue
from assistant.announcer.natural_voice_choice import open_natural_voice
from assistant.announcer.speaker import Speaker
from assistant.announcer.wording import announce
from assistant.audio.playback import Nowhere
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.narrator import Narrator
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings

GAMES = (("konito", "teams"), ("konito", "quiz"), ("watzit", "classic"))
PLAYERS = ("Léa", "Hugo", "Inès", "Mathis")
THINKING_SECONDS = 4


class Stopwatch(Nowhere):
    """Notes how late each clause is: the first after a silence, or one that should follow another."""

    audible = True

    def __init__(self, clock):
        super().__init__(clock)
        self.first, self.following = [], []
        self._free_at = 0.0

    def play(self, samples, *, at=None, in_turn=False):
        now = self.clock()
        (self.first if at > self._free_at else self.following).append(max(0, now - max(at, self._free_at)))
        sound = super().play(samples, at=now, in_turn=True)
        self._free_at = sound.end
        return sound


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(game, speaker, clock, seconds):
    catalogue, began = Catalogue("fr", used := Counter()), clock()
    narrator = Narrator(
        SimpleNamespace(source=SimpleNamespace(live=False), speaker=speaker, wordings_used=used),
        None,
        catalogue,
        "normal",
    )
    effects, quiet_since, costs = game.opening_effects, 0.0, []
    while (now := clock() - began) < seconds and not game.over:
        if effects:
            for line in (announce(effect, catalogue) for effect in effects):
                if line.spoken:
                    speaker.say(line.text)
            before = time.thread_time()
            narrator.look_ahead(game, now)
            costs.append(time.thread_time() - before)
        time.sleep(0.05)
        speaker.poll()
        quiet_since = now if speaker.busy else quiet_since
        action = Action("tick")
        if now - quiet_since > THINKING_SECONDS:
            quiet_since = now
            action = next((choice.action for choice in game.choices() if choice.group == "play"), action)
        effects = game.apply(replace(action, at=now))
    speaker.interrupt()
    return costs


def summary(delays):
    prompt = sum(delay <= 0.3 for delay in delays)
    late = ", ".join(f"{delay:.1f} s" for delay in sorted(delays) if delay > 0.3)
    return f"{prompt} of {len(delays)} within 300 ms (median {np.median(delays or [0]):.3f} s). {late}"


def main(seconds=90):
    settings = Settings().overridden({"language": "fr", "rules.konito.turn_seconds": 20})
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARBITRE_HOME"] = home
        natural_voice._PATIENCE_SECONDS = 600  # It is counted on the wall's clock.
        with closing(
            open_natural_voice("fr", sys.exit, Settings().overridden({"voice.synthesiser": "kokoro"}))
        ) as natural:
            while not natural.ready:
                time.sleep(0.1)
            clock = partial(processor_seconds, natural._worker.pid)
            print(f"Ready after {clock():.0f} s", flush=True)
            for name, mode in GAMES:
                with closing(Speaker(output := Stopwatch(clock), None)) as speaker:
                    speaker.natural = natural
                    costs = play(
                        Game(prepare(Request(name, mode, PLAYERS, seed=1), settings)), speaker, clock, seconds
                    )
                print(f"{name} {mode}")
                print(f"  first sounds: {summary(output.first)}")
                print(f"  following clauses: {summary(output.following)}")
                print(f"  looking ahead: median {np.median(costs) * 1000:.1f} ms", flush=True)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))

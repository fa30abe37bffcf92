"""How much of a game does the referee talk? Scripted players play whole games, and each line is timed.

The players take the given seconds to act once the referee falls silent. Lines are timed by espeak-ng at
its usual rate.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.voice import Voice, open_voice
from assistant.announcer.wording import announce
from assistant.audio.samples import RATE
from assistant.languages.language import LANGUAGES, Language
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from benchmarks.simulation import print_table

GAMES = {"konito teams": 4, "konito coop": 3, "konito quiz": 2, "watzit classic": 4, "watzit teams": 4}
PLAYERS = ("Léa", "Hugo", "Inès", "Max")
# The seconds before a turn is started, a sign is looked at, a question answered, and a drawing finished.
WAITS = {"ready": 5, "prepare": 20, "drawing": 60}
TO_REPLY = 2
# The mean seconds to find an expression, and a sign. After `TO_PASS` on one expression, the card is passed.
TO_FIND = {"konito": 6, "watzit": 30}
TO_PASS = 14
STEP = 0.5


def play(game: Game, catalogue: Catalogue, voice: Voice) -> tuple[float, list[str]]:
    lot, script = random.Random(game.setup.seed), []
    now = talk = quiet_from = moved_at = 0.0
    effects = game.opening_effects
    while True:
        for line in (announce(effect, catalogue) for effect in effects):
            if line.spoken:
                talk += (seconds := len(voice.render(line.text)) / RATE)
                quiet_from = max(quiet_from, now) + seconds
                script.append(f"{now:5.0f}  {line.text}")
        if game.over:
            return talk / quiet_from, script
        now += STEP
        game.apply(Action("hold" if now < quiet_from else "release", now - STEP))
        action = next_move(game, now - quiet_from, now - moved_at, now, lot)
        moved_at = now if action else moved_at
        effects = game.apply(replace(action or Action("tick"), at=now))


def next_move(game: Game, silence: float, stuck: float, now: float, lot: random.Random) -> Action | None:
    view, choices = game.table_view(now), game.choices()
    if silence < 0:
        return None
    if targets := [target for target in game.listening().targets if not target.found]:
        if lot.random() < STEP / TO_FIND[view.game]:
            return Action("found", target=targets[0].id, how="heard")
        return Action("pass") if view.game == "konito" and stuck > TO_PASS else None
    if (view.clock and view.phase != "finder") or silence < WAITS.get(view.phase, TO_REPLY):
        return None
    return lot.choice([one.action for one in choices if one.action.name == choices[0].action.name])


def evening(kind: str, language: Language, games: int, voice: Voice) -> Iterator[tuple[float, list[str]]]:
    """The share of talk in each game of a series, and its script."""
    catalogue, game = Catalogue(language, Counter()), None
    for seed in range(games):
        request = Request(*kind.split(), PLAYERS[: GAMES[kind]], seed=seed)
        game = Game(prepare(request, Settings(language=language)), after=game)
        yield play(game, catalogue, voice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="How many of each kind are played in a row.")
    parser.add_argument("--script", action="store_true", help="Print all that is said.")
    arguments, rows = parser.parse_args(), []
    for language in LANGUAGES:
        with closing(open_voice(language, print)) as voice:
            for kind in GAMES:
                shares, scripts = zip(*evening(kind, language, arguments.games, voice), strict=True)
                rows.append((kind, language, *(f"{share:.1%}" for share in shares)))
                for script in scripts if arguments.script else ():
                    print(f"\n{kind}", *script, sep="\n")
    print_table(("Game", "Language", *map(str, range(1, arguments.games + 1))), rows)


if __name__ == "__main__":
    main()

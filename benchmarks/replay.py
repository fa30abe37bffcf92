"""The time to replay a saved game, at the usual size and at ten times that: python -m benchmarks.replay

Each log is played here with the built-in deck. The time is the processor's, and the best of five.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.decks.formats import GameName
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings

_USUAL_TURNS = 20
_TRIES = 5
_ENDLESS = {
    "language": "fr",
    "rules.konito.faces_to_win": 1000,
    "rules.konito.red_faces_to_stop": 1000,
    "rules.konito.quiz_turns_each": 1000,
}


def play(game: Game, turns: int) -> Iterator[Action]:
    """The likeliest choice every 6 seconds. Cards that run out are reshuffled."""
    now = 0.0
    while len(game.table_view(now).sides[0].history) <= turns + 1:
        now += 6
        yield Action("tick", now)
        yield replace(game.choices()[0].action, at=now)


def undo_each(game: Game, turns: int) -> Iterator[Action]:
    for action in play(game, turns):
        yield action
        if action.name == "found" and game.table_view(action.at).phase == "turn":
            yield from (Action("undo", action.at), action)


def undo_all(game: Game, turns: int) -> Iterator[Action]:
    yield from play(game, turns)
    now = game.log[-1].at
    while any(choice.action.name == "undo" for choice in game.choices()):
        yield Action("undo", now)


def correct(game: Game, turns: int) -> Iterator[Action]:
    """Watzit has three rounds at most, so its log grows through corrections: ten for each of `turns`."""
    now = 0.0
    while not game.over:
        now += 6
        yield Action("tick", now)
        yield replace(game.choices()[0].action, at=now)
    for _ in range(10 * turns):
        yield replace(next(one.action for one in game.choices() if one.group == "correct"), at=now)


def measure(
    name: GameName, mode: str, ending: str, script: Callable[[Game, int], Iterator[Action]], turns: int
) -> tuple[int, float]:
    settings = Settings().overridden({**_ENDLESS, "rules.konito.ending": ending})
    played = Game(prepare(Request(name, mode, seed=1, turns=10 * _USUAL_TURNS + 2), settings))
    for action in script(played, turns):
        played.apply(action)
    log, seconds = played.log, []
    for _ in range(_TRIES):
        game, began = Game(played.setup), time.process_time()
        for action in log:
            game.apply(action)
        seconds.append(time.process_time() - began)
    assert game.log == log
    return len(log), min(seconds)


def main() -> None:
    print("| Log | Actions | Seconds | Actions, long | Seconds, long | Time for each action, long to usual |")
    print("|---|---|---|---|---|---|")
    for game, mode, ending, script in (
        ("konito", "teams", "faces", play),
        ("konito", "teams", "red", play),
        ("konito", "quiz", "faces", play),
        ("konito", "teams", "faces", undo_each),
        ("konito", "teams", "faces", undo_all),
        ("watzit", "coop", "faces", correct),
    ):
        (few, short), (many, long) = (measure(game, mode, ending, script, _USUAL_TURNS * n) for n in (1, 10))
        name, growth = f"{game} {mode}, {ending}, {script.__name__}", long / many / (short / few)
        print(f"| {name} | {few} | {short:.3f} | {many} | {long:.3f} | {growth:.2f} |")


if __name__ == "__main__":
    main()

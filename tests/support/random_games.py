"""Seeded games in which anything may happen: any choice, any ruling, early, late or misplaced."""

import random
from dataclasses import replace

from assistant.games.konito.cards import FACE_SIZES, Challenge, Faces
from assistant.games.konito.options import KonitoOptions
from assistant.games.watzit.cards import Piles
from assistant.games.watzit.options import WatzitOptions
from assistant.rules.actions import Action
from assistant.rules.setup import Setup
from assistant.settings.rules import Options
from tests.support.modes import MODES
from tests.support.tables import NAMES, face, watzit_cards

ALL_MODES = [(game, mode) for game, modes in MODES.items() for mode in modes]

_RECORDING_SECONDS = 600
_LEVELS = list(FACE_SIZES)
_FACES = [
    face(number, _LEVELS[number % 3], _LEVELS[number // 3 % 3], number % 2 == 0) for number in range(1, 25)
]
_CHALLENGES = tuple(
    Challenge(index // 3, "A challenge.", *kind)
    for index, kind in enumerate(
        [
            *[("table", "", True), ("clock", "20"), ("advance", "2")],
            *[("back", "2"), ("guesses", "1"), ("ban", "oui|non")],
            *[("no_pass", ""), ("unheard", ""), ("colour", "hard")],
        ]
    )
)


def random_setup(game, mode, seed):
    """A short game, so that thousands can be played. One in twenty has the rulebook's length."""
    lot = random.Random(seed)

    def sometimes(share=0.15):
        return lot.random() < share

    # The first three sizes, or one that allows more teams.
    players = NAMES[: lot.choice([*MODES[game][mode][:3], *MODES[game][mode][4:5]])]
    short = seed % 20 != 0
    konito = KonitoOptions(
        ending=lot.choice(["faces", "red"]),
        quiz_teams=len(players) > 1 and sometimes(0.5),
        team_count=lot.randint(2, max(2, min(4, len(players) // 2))),
        non_readers=players[1:2] * sometimes(),
    )
    watzit = WatzitOptions(
        describe=sometimes(),
        children=tuple(name for name in players if sometimes()),
        pros=tuple(name for name in players if sometimes()),
        non_drawers=players[1:2] * sometimes(),
        finisher_points=lot.choice([0, 1]),
    )
    if short:
        lengths = {"faces_to_win": 3, "red_faces_to_stop": 1, "coop_turns": 2, "coop_faces_to_win": 3}
        konito = konito.model_copy(update={**lengths, "quiz_turns_each": 1, "turn_seconds": 35})
        watzit = watzit.model_copy(update={"rounds": lot.choice([1, 1, 2])})
    options = Options(
        konito=konito,
        watzit=watzit,
        printed=sometimes(),
        spoken_clues_only=sometimes(),
        extra_seconds={players[0]: 5} if sometimes() else {},
    )
    pile = Faces(tuple(lot.sample(_FACES, len(_FACES))), _CHALLENGES[3 * (seed % 3) :])
    hands = Piles(watzit_cards(len(players) + lot.choice([0, 1, 6])))
    deal = pile if game == "konito" else hands
    return Setup(
        game,
        mode,
        players,
        seed,
        turns=lot.randint(1, 4) if sometimes() else None,
        box=mode != "quiz" and sometimes(),
        options=options,
        deal=deal,
        in_order=sometimes(0.05),
        unattended=sometimes(0.05),
    )


def random_actions(game, seed, undo=True):
    """Actions for `game`, which the caller applies, until it is over."""
    lot, now = random.Random(seed), 0.0
    heard = []
    while not game.over:
        now += lot.choice([0.5, 1, 2, 3, 12])
        heard = [target for target in game.listening().targets if not target.found] or heard[-1:]
        roll = lot.random()
        if game.setup.unattended and now > _RECORDING_SECONDS:
            # Nobody is asked for a finder or a boxed card's colour, so only the recording's end may stop it.
            yield Action("finish", now)
        elif roll < 0.5 and game.listening().targets:
            yield _ruling(game, lot, lot.choice(heard).id, now - lot.choice([0, 0, 0.4]))
        elif roll < 0.53 and heard:
            yield _ruling(game, lot, heard[0].id, max(0, now - 14))
        elif roll < 0.58:
            yield Action(lot.choice(["tick", "hold", "release", "release"]), now)
        else:
            yield replace(_choice(game, lot, undo), at=now)


def _ruling(game, lot, target, at):
    name = lot.choices(["found", "opened", "guess", "foul", "suspect"], [20, 3, 3, 1, 1])[0]
    finders = tuple(lot.sample(game.players, lot.choice([0, 1, min(2, len(game.players))])))
    value = lot.choice(["ending", "root", "spelt", "banned"]) if name in ("foul", "suspect") else ""
    return Action(name, at, target, finders, value, lot.choice(["heard", "heard", "assumed"]), at - 1)


def _choice(game, lot, undo):
    by_name = {}
    for choice in game.choices():
        by_name.setdefault(choice.action.name, []).append(choice)
    weights = [_weight(choices[0], undo) for choices in by_name.values()]
    choice = lot.choice(lot.choices(list(by_name.values()), weights)[0])
    if choice.takes == "number":
        return replace(choice.action, value=str(lot.randint(0, 25 if game.setup.game == "konito" else 12)))
    if choice.takes == "name":
        return replace(choice.action, players=(lot.choice(NAMES),))
    return choice.action


def _weight(choice, undo):
    if choice.action.name == "undo":
        return 2 if undo else 0
    if choice.action.name == "finish" and not choice.reply:
        return 0.1
    if choice.action.name == "redraw":
        return 15
    return {"play": 10, "correct": 1, "manage": 1, "ask": 0.2}[choice.group]

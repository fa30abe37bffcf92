"""What must hold in any game, checked on seeded random games in every mode.

`RANDOM_GAMES=2000 pytest tests/rules/test_properties.py` plays that many a mode, for a longer search.
"""

import os
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.games.konito.rules import Konito
from assistant.games.watzit.guessing import Guessing
from assistant.games.watzit.hands import Dealing
from assistant.rules.actions import Action
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.rules.state import State
from assistant.rules.timeline import Timeline
from tests.support.random_games import ALL_MODES, random_actions, random_setup

pytestmark = pytest.mark.slow

GAMES = int(os.environ.get("RANDOM_GAMES", "250"))
LONGEST_GAME = 3000
SECRET = re.compile(r"<[^<>]+>")
every_mode = pytest.mark.parametrize(("name", "mode"), ALL_MODES)


def random_game(name, mode, seed, undo=True):
    game = Game(random_setup(name, mode, seed))
    return game, islice(random_actions(game, seed, undo), LONGEST_GAME)


def state(game):
    """All that can be observed of a game."""
    view = game.table_view(0)
    prompt = (view.prompt.type, view.prompt.fields)
    secrets = [game.secret_view(player).cards for player in game.players]
    return replace(view, prompt=prompt), secrets, game.listening(), game.next_alarm()


def check_end_and_scores(name, mode, seed):
    game, actions = random_game(name, mode, seed, undo=seed % 2 == 1)
    totals = Counter({side["id"]: side["score"] for side in game.opening_effects[0].fields["sides"]})
    for action in actions:
        changes = [effect.fields for effect in game.apply(action) if effect.type in ("point", "adjusted")]
        for change in changes:
            totals[change["side"]["id"]] += change["points"]
        assert min(totals.values()) >= 0, f"negative score, seed {seed}"
    assert game.over, f"no end, seed {seed}"
    (answer,) = game.apply(Action("score"))
    for side in answer.fields["scores"]:
        assert side["score"] == totals[side["id"]], f"not the sum, seed {seed}"
    return game


def check_replay(game, from_json=False):
    replayed = Game(Setup.from_json(game.setup.to_json()) if from_json else game.setup)
    for action in game.log:
        replayed.apply(action)
    assert (state(replayed), replayed.log) == (state(game), game.log), f"another game, seed {game.setup.seed}"


def check_undo(name, mode, seed):
    """Returns how many actions were undone and done again."""
    passive = ("tick", "opened", "hold", "release", "pause", "resume", "undo")
    game, actions = random_game(name, mode, seed)
    checked = latest = 0
    for action in actions:
        logged, late, latest = len(game.log), action.at < latest, max(latest, action.at)
        refused = any(effect.type in ("refused", "card_untyped") for effect in game.apply(action))
        if game.log[logged:][-1:] != (action,) or action.name in passive or late or refused:
            continue
        before = state(game)
        assert game.apply(Action("undo", action.at))[0].type == "undone"
        game.apply(action)
        assert state(game) == before, f"not restored, seed {seed}: {action}"
        checked += 1
    return checked


def check_secrets(name, mode, seed):
    """What was once public is never afterwards to be guessed or in a private view, unless it was found.

    Returns how many secrets were kept.
    """
    game, actions = random_game(name, mode, seed, undo=False)
    catalogue = Catalogue(("fr", "en")[seed % 2])
    exposed, excused, kept, latest = set(), set(), set(), 0
    if game.setup.in_order and name == "watzit":
        return 0  # A deck played as written deals the same cards again.
    for action in actions:
        if action.at < latest:
            # A late ruling reopens a sign that was rightly read out at the bell.
            excused |= exposed
        latest = max(latest, action.at)
        effects = game.apply(action)
        if any(effect.type == "reshuffled" for effect in effects):
            break
        view = game.table_view(action.at)
        said = [announce(effect, catalogue, "detailed").text for effect in (*effects, view.prompt)]
        exposed.update(SECRET.findall(repr([effects, said, view])))
        excused.update(*(SECRET.findall(e.fields["answer"]) for e in effects if e.type == "found"))
        private = [game.listening(), *(game.secret_view(player).cards for player in view.holders)]
        kept |= (secrets := set(SECRET.findall(repr(private))) - excused)
        assert secrets.isdisjoint(exposed), f"leak, seed {seed}: {action}"
    return len(kept)


@every_mode
def test_every_game_ends_with_scores_that_sum_their_events_were_never_negative_and_replay(name, mode):
    for seed in range(GAMES):
        game = check_end_and_scores(name, mode, seed)
        if seed % 3 == 0:
            check_replay(game)


@every_mode
def test_a_game_saved_at_any_moment_replays_to_that_moment(name, mode):
    for seed in range(10_000, 10_000 + GAMES // 10):
        game, actions = random_game(name, mode, seed)
        for action in islice(actions, 5 + seed % 60):
            game.apply(action)
        check_replay(game, from_json=seed % 5 == 0)


@every_mode
def test_undo_then_the_same_action_restores_the_state(name, mode):
    assert sum(check_undo(name, mode, seed) for seed in range(20_001, 20_000 + GAMES // 12)) > 100


@every_mode
def test_nothing_public_holds_a_secret(name, mode):
    assert sum(check_secrets(name, mode, seed) for seed in range(30_001, 30_000 + GAMES // 12)) > 50


def _secret_bonus(self):
    self.sides = tuple(replace(side, score=side.score + 1, history=(0,)) for side in self.sides)


def _undo_twice(self, now, undo=Timeline.undo):
    return undo(self, now) and (undo(self, now) or Action("start"))


def _telling_prompt(self):
    return self.effect("guessing", players=(self.shown[0].drawer,), count=1, debug=repr(self.shown))


def _play_and_replay(name, mode, seed):
    check_replay(check_end_and_scores(name, mode, seed))


@pytest.mark.parametrize(
    ("owner", "method", "fault", "check", "name", "complaint"),
    [
        (State, "note_scores", _secret_bonus, check_end_and_scores, "watzit", "not the sum"),
        (Dealing, "can_pay", lambda *_: True, check_end_and_scores, "watzit", "negative score"),
        (Konito, "is_over", False, check_end_and_scores, "konito", "no end"),
        (State, "lot", lambda *_: random.Random(), _play_and_replay, "konito", "another game"),
        (Timeline, "undo", _undo_twice, check_undo, "konito", "not restored"),
        (Guessing, "guessing_prompt", _telling_prompt, check_secrets, "watzit", "leak"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_property_catches_a_fault(monkeypatch, owner, method, fault, check, name, complaint):
    monkeypatch.setattr(owner, method, fault)
    mode = "teams" if name == "konito" else "classic"
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(2, 400, 2):
            check(name, mode, seed)

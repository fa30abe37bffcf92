"""A key names nothing, so one that follows somebody else's ruling closely was meant for the same thing."""

import math
import threading
from collections.abc import Callable

from assistant.rules.actions import Action
from assistant.rules.rules import RULINGS
from assistant.runtime.loop import GameLoop
from assistant.runtime.updates import Update

# A finger that lands sooner than this after a change was already on its way.
REACTION_SECONDS = 1.0

_MOVES_ON = ("found", "foul", "passed", "missed")


class LateKeys:
    """Takes one keyboard's actions, but no ruling that would land on the next expression or card."""

    def __init__(self, game_loop: GameLoop, clock: Callable[[], float]) -> None:
        self._game_loop = game_loop
        self._clock = clock
        self._pressing_in: int | None = None
        self._ruled_at = -math.inf
        game_loop.subscribe(self._note)

    def submit(self, action: Action) -> bool:
        """Returns False if it came too late."""
        if action.name in RULINGS and self._clock() - self._ruled_at < REACTION_SECONDS:
            return False
        self._pressing_in = threading.get_ident()
        try:
            self._game_loop.submit(action)
        finally:
            self._pressing_in = None
        return True

    def _note(self, update: Update) -> None:
        elsewhere = self._pressing_in != threading.get_ident()
        if elsewhere and any(effect.type in _MOVES_ON for effect in update.effects):
            self._ruled_at = self._clock()

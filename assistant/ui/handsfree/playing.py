"""One game with no screen: the loop runs beside the keypad and the earbud."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue

from assistant.rules.actions import Action, Choice
from assistant.rules.views import TableView
from assistant.runtime.active_phrases import Extras
from assistant.runtime.loop import GameLoop
from assistant.runtime.updates import Snapshot
from assistant.ui.handsfree.earbud import Earbud
from assistant.ui.handsfree.keys import Keys
from assistant.ui.late_keys import LateKeys

_STEP_SECONDS = 0.1
# After the result, this much quiet is left for a last correction.
_LAST_WORD_SECONDS = 12
_REMATCH = Choice(Action("rematch"))


class HandsfreeGame:
    def __init__(self, game_loop: GameLoop, pressed: "SimpleQueue[str]", earbud: bool) -> None:
        self._game_loop = game_loop
        self._pressed = pressed
        self._keys = Keys()
        self._numbered = dict.fromkeys(game_loop.setup.players)
        self._earbud = Earbud(game_loop) if earbud else None
        self._late_keys = LateKeys(game_loop, lambda: game_loop.audio_io.now)
        game_loop.offer(Extras(self._choices, self._take))

    def play(self) -> None:
        """Until people quit, or have nothing to add to the result."""
        game_loop = self._game_loop
        game_loop.begin()
        with ThreadPoolExecutor(1, "game-loop") as pool:
            loop = pool.submit(game_loop.run)
            try:
                busy_at = game_loop.audio_io.now
                while not loop.done():
                    with suppress(Empty):
                        self.press(self._pressed.get(timeout=_STEP_SECONDS))
                    snapshot = self.follow()
                    if not snapshot.over or snapshot.speaking or game_loop.audio_io.system.asking:
                        busy_at = game_loop.audio_io.now
                    elif game_loop.audio_io.now - busy_at > _LAST_WORD_SECONDS:
                        game_loop.leave(politely=True)
            finally:
                if not loop.done():
                    game_loop.leave()
            loop.result()

    def follow(self) -> Snapshot:
        snapshot = self._game_loop.snapshot()
        self._keys.follow(snapshot.choices, time.monotonic())
        if self._earbud:
            self._earbud.follow(snapshot.view)
        return snapshot

    def press(self, key: str) -> None:
        game_loop = self._game_loop
        snapshot = game_loop.snapshot()
        if snapshot.asleep:
            game_loop.submit(Action("wake"))
            return
        # A player keeps their number whoever comes, goes or changes teams.
        self._numbered |= {player: None for side in snapshot.view.sides for player in side.players}
        players = list(self._numbered)
        choices = snapshot.choices + snapshot.system_choices
        outcome = self._keys.press(key, choices, time.monotonic(), game_loop.catalogue, players)
        if isinstance(outcome, Action):
            self._late_keys.submit(outcome)
        elif outcome:
            game_loop.audio_io.speaker.interrupt()
            game_loop.tell(outcome)

    def _choices(self, view: TableView) -> list[Choice]:
        if view.phase == "over":
            return [_REMATCH]
        return self._earbud.choices(view) if self._earbud else []

    def _take(self, action: Action) -> None:
        if action.name == _REMATCH.action.name:
            self._game_loop.leave()
        elif self._earbud:
            self._earbud.take(action)

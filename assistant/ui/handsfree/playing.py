"""One game with no screen: the loop runs beside the keypad and the earbud."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue

from assistant.rules.actions import Action, Choice
from assistant.rules.views import TableView
from assistant.runtime.attention import Extras
from assistant.runtime.loop import Party
from assistant.runtime.updates import Snapshot
from assistant.ui.handsfree.earbud import Earbud
from assistant.ui.handsfree.keys import Keys

_STEP_SECONDS = 0.1
# After the result, this much quiet is left for a last correction.
_LAST_WORD_SECONDS = 12
_REMATCH = Choice(Action("rematch"))


class Sitting:
    def __init__(self, party: Party, pressed: "SimpleQueue[str]", earbud: bool) -> None:
        self._party = party
        self._pressed = pressed
        self._keys = Keys()
        self._earbud = Earbud(party) if earbud else None
        party.offer(Extras(self._choices, self._take))

    def play(self) -> None:
        """Until people quit, or have nothing to add to the result."""
        party = self._party
        party.begin()
        with ThreadPoolExecutor(1, "party") as pool:
            loop = pool.submit(party.run)
            try:
                busy_at = party.room.now
                while not loop.done():
                    with suppress(Empty):
                        self.press(self._pressed.get(timeout=_STEP_SECONDS))
                    snapshot = self.follow()
                    if not snapshot.over or snapshot.speaking or party.room.house.asking:
                        busy_at = party.room.now
                    elif party.room.now - busy_at > _LAST_WORD_SECONDS:
                        party.leave(politely=True)
            finally:
                if not loop.done():
                    party.leave()
            loop.result()

    def follow(self) -> Snapshot:
        snapshot = self._party.snapshot()
        self._keys.follow(snapshot.choices, time.monotonic())
        if self._earbud:
            self._earbud.follow(snapshot.view)
        return snapshot

    def press(self, key: str) -> None:
        party = self._party
        snapshot = party.snapshot()
        if snapshot.asleep:
            party.submit(Action("wake"))
            return
        players = [player for side in snapshot.view.sides for player in side.players]
        choices = snapshot.choices + snapshot.house
        outcome = self._keys.press(key, choices, time.monotonic(), party.catalogue, players)
        if isinstance(outcome, Action):
            party.submit(outcome)
        elif outcome:
            party.room.speaker.interrupt()
            party.tell(outcome)

    def _choices(self, view: TableView) -> list[Choice]:
        if view.phase == "over":
            return [_REMATCH]
        return self._earbud.choices(view) if self._earbud else []

    def _take(self, action: Action) -> None:
        if action.name == _REMATCH.action.name:
            self._party.leave()
        elif self._earbud:
            self._earbud.take(action)

"""A game on show: its captions, and its choices as buttons whose keys go stale when play moves on."""

import asyncio
import hashlib
import secrets
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from itertools import count

from assistant.rules.actions import Action, Choice
from assistant.rules.queries import QUERIES
from assistant.rules.views import CardLine, TableView
from assistant.runtime.loop import GameLoop
from assistant.runtime.updates import Caption, Snapshot, Update
from assistant.settings import Settings
from assistant.ui.web.permissions import held_back, phone_may
from assistant.ui.web.presses import Offer

_CAPTIONS_KEPT = 40
# Effects that answer or inform, and leave "undo" meaning what it meant.
_NO_RULING = (*QUERIES, "time_call", "time_up", "almost", "refused")
_TIMELESS = ("pause", "resume", "join", "leave", "finish")

_caption_numbers = count(1)
# The page whose press is being taken, and the updates that it has caused. Speech has no page.
_press: ContextVar[tuple[int, list[Update]] | None] = ContextVar("press", default=None)


class ShownGame:
    """`changed` is called from the game's thread. With `offers_more`, the host may ask for another game.

    A `page` is the number of a visitor.
    """

    def __init__(
        self, game_loop: GameLoop, settings: Settings, changed: Callable[[], None], offers_more: bool
    ) -> None:
        self.game_loop = game_loop
        self.settings = settings
        self.offers_more = offers_more
        self.live = game_loop.audio_io.source.live
        self.pressing = asyncio.Lock()
        self._changed = changed
        self._salt = secrets.token_bytes(16)
        self._rulings = self._finds = 0
        self._finds_of: Counter[int] = Counter()
        self._captions: deque[tuple[int, Caption]] = deque(maxlen=_CAPTIONS_KEPT)
        self._keep(game_loop.snapshot().captions)
        self.close = game_loop.subscribe(self._note)

    @property
    def captions(self) -> list[tuple[int, Caption]]:
        """Each with a number that only grows."""
        return list(self._captions.copy())

    def stamp(self, *parts: object) -> str:
        """Equal for equal parts, and telling nothing of them."""
        return hashlib.blake2b(repr(parts).encode(), key=self._salt, digest_size=8).hexdigest()

    def lines_of(self, player: str) -> list[CardLine]:
        return [line for card in self.game_loop.secret(player).cards for line in card.lines]

    def offers(self, snapshot: Snapshot, page: int, player: str | None) -> list[Offer]:
        """For that player's phone, or else for the host. None for a recording, which plays by itself."""
        if not self.live:
            return []
        view, choices = snapshot.view, snapshot.choices
        if player:
            choices += tuple(one for one in self.game_loop.secret(player).choices if one.takes == "text")
        offers = [
            Offer(self.stamp(self._meaning(choice, view, page)), choice)
            for choice in choices
            if not held_back(choice, choices, view)
        ]
        offers += [Offer(self.stamp(choice.action), choice, True) for choice in snapshot.system_choices]
        return [offer for offer in offers if player is None or phone_may(player, offer.choice, view)]

    async def take(self, action: Action, page: int) -> list[Update]:
        """Returns what came of it."""
        updates: list[Update] = []
        token = _press.set((page, updates))
        try:
            await asyncio.to_thread(self.game_loop.submit, action)
        finally:
            _press.reset(token)
        return updates

    def _meaning(self, choice: Choice, view: TableView, page: int) -> object:
        """What must not have changed for a press to count."""
        action = choice.action
        if action.name == "undo":
            return action, self._rulings
        if choice.advances:
            # A page knows of its own finds before it is told, so it may run through a card.
            card = replace(action, target=action.target.partition(".")[0])
            return card, self._finds - self._finds_of[page]
        if action.target or choice.group == "ask" or action.name in _TIMELESS:
            return action
        return action, view.phase, view.stage, view.prompt.type, view.prompt.fields

    def _note(self, update: Update) -> None:
        types = {effect.type for effect in update.effects}
        self._rulings += not types.issubset(_NO_RULING)
        self._finds += not types.isdisjoint(("found", "undone"))
        if press := _press.get():
            page, updates = press
            self._finds_of[page] += "found" in types
            updates.append(update)
        self._keep(update.captions)
        self._changed()

    def _keep(self, captions: Sequence[Caption]) -> None:
        self._captions.extend((next(_caption_numbers), caption) for caption in captions)

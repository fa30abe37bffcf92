"""A game on show: its captions, and its choices as buttons whose keys go stale when play moves on."""

import asyncio
import hashlib
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from assistant.rules.actions import Action, Choice
from assistant.rules.registry import GAMES
from assistant.rules.views import TableView
from assistant.runtime.loop import GameLoop
from assistant.runtime.updates import Caption, Snapshot, Update
from assistant.settings import Settings
from assistant.ui.web.messages import Press

_CAPTIONS_KEPT = 40
# Effects that answer or inform, and leave "undo" meaning what it meant.
_NO_RULING = ("time_call", "time_up", "recap", "score", "time", "repeat", "help", "rules", "stop", "refused")
_TIMELESS = ("pause", "resume", "join", "leave", "finish")
_HOST_ONLY = ("finish", "quit", "join", "phones_on", "shut_down", "sleep")

_caption_numbers = count(1)


@dataclass(frozen=True)
class Offer:
    """A button. Its `key` holds only as long as pressing it would mean the same thing."""

    key: str
    choice: Choice
    system: bool = False

    def open_to(self, player: str) -> bool:
        """Whether that player's phone may press it."""
        seats = self.choice.seats
        host_only = (*_HOST_ONLY, *(name for game in GAMES.values() for name in game.controls.host_only))
        return self.choice.action.name not in host_only and (not seats or player in seats)


class ShownGame:
    """`changed` is called from the game's thread. With `offers_more`, the host may ask for another game."""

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

    def offers(self, snapshot: Snapshot) -> list[Offer]:
        """None for a recording, which plays by itself."""
        if not self.live:
            return []
        return [
            *(
                Offer(self.stamp(choice.action, self._moment(choice, snapshot.view)), choice)
                for choice in snapshot.choices
            ),
            *(Offer(self.stamp(choice.action), choice, system=True) for choice in snapshot.system_choices),
        ]

    def action_for(self, press: Press, player: str | None) -> Action | None:
        """What a press means, from that player's phone or else from the host. None if it is too late."""
        snapshot = self.game_loop.snapshot()
        offered = {
            offer.key: offer.choice
            for offer in self.offers(snapshot)
            if player is None or offer.open_to(player)
        }
        if not offered.keys() >= set(press.keys):
            return None
        first, *others = choices = [offered[key] for key in dict.fromkeys(press.keys)]
        action = first.action
        if others:
            about = (action.name, action.target)
            if not all(one.combinable and (one.action.name, one.action.target) == about for one in choices):
                return None
            return replace(action, players=tuple(name for one in choices for name in one.action.players))
        if first.takes:
            text = " ".join(press.text.split())
            return replace(action, players=(text,)) if first.takes == "name" else replace(action, value=text)
        if press.line is not None and first.advances and snapshot.view.holders:
            return replace(action, target=f"{action.target}.{press.line}")
        return action

    def _moment(self, choice: Choice, view: TableView) -> object:
        """What must not have changed, besides the action itself, for a press to count."""
        action = choice.action
        if action.name == "undo":
            return self._rulings
        if choice.advances:
            return self._finds
        if action.target or choice.group == "ask" or action.name in _TIMELESS:
            return None
        return view.phase, view.stage, view.prompt.type, view.prompt.fields

    def _note(self, update: Update) -> None:
        self._rulings += any(effect.type not in _NO_RULING for effect in update.effects)
        self._finds += any(effect.type in ("found", "undone") for effect in update.effects)
        self._keep(update.captions)
        self._changed()

    def _keep(self, captions: Sequence[Caption]) -> None:
        self._captions.extend((next(_caption_numbers), caption) for caption in captions)

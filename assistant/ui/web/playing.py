"""What any page may do to the game: press a button, or point at a line of its card."""

import asyncio
import time

from assistant.rules.actions import Action
from assistant.ui.web.hub import Hub
from assistant.ui.web.messages import Point, Press
from assistant.ui.web.presses import action_for
from assistant.ui.web.secret import moment_of, secret_stamp
from assistant.ui.web.shown_game import ShownGame
from assistant.ui.web.visitors import Visitor

# Effects that say why a press did nothing.
_REFUSALS = ("refused", "try_first")


async def press(hub: Hub, shown_game: ShownGame, visitor: Visitor, message: Press) -> None:
    """Presses are taken one at a time, so that the second of two alike finds its key stale."""
    async with shown_game.pressing:
        offers = hub.offers_for(visitor, shown_game.game_loop.snapshot())
        settled = visitor.buttons.settled(time.monotonic())
        meant = [offer for offer in offers if offer.key in settled]
        action = action_for(message, meant, shown_game.lines_of(visitor.holder))
        if action is None:
            visitor.refuse("too_late")
            return
        holders = shown_game.game_loop.snapshot().view.holders
        updates = await shown_game.take(action, visitor.number)
        if action.name == "finished":
            moment = moment_of(shown_game, shown_game.game_loop.snapshot().view)
            hub.ready |= dict.fromkeys(action.players, moment)
            hub.changed()
    for update in updates:
        types = {effect.type for effect in update.effects}
        if not types.isdisjoint(_REFUSALS) and update.captions:
            visitor.post({"type": "notice", "text": update.captions[-1].text})
        if "foul" in types and visitor.player:
            _tell_of_buzz(hub, shown_game, visitor.player, holders)


async def point(shown_game: ShownGame, visitor: Visitor, message: Point) -> None:
    """The game then takes that line for the one being read, whoever says that it is found."""
    game_loop = shown_game.game_loop
    async with shown_game.pressing:
        cards = [
            choice.action.target for choice in game_loop.secret(visitor.holder).choices if choice.advances
        ]
        if cards and message.stamp == secret_stamp(shown_game, visitor.holder):
            await asyncio.to_thread(game_loop.submit, Action("opened", target=f"{cards[0]}.{message.line}"))


def _tell_of_buzz(hub: Hub, shown_game: ShownGame, buzzer: str, holders: tuple[str, ...]) -> None:
    game_loop = shown_game.game_loop
    text = game_loop.catalogue.text("table.buzzed", player=buzzer)
    game_loop.tell(text, aloud=False)
    for visitor in hub.visitors:
        if visitor.holder in holders and visitor.holder != buzzer:
            visitor.post({"type": "notice", "text": text, "buzz": True})

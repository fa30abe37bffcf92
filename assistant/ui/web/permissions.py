"""Which of the game's choices each page is offered."""

from collections.abc import Sequence

from assistant.rules.actions import Choice
from assistant.rules.registry import GAMES
from assistant.rules.views import TableView

_HOST_ONLY = ("finish", "quit", "join", "phones_on", "shut_down", "sleep", "fetch_engine", "report")
# All that the other sides may do to a turn.
_OBJECTIONS = ("foul", "guess")


def held_back(choice: Choice, choices: Sequence[Choice], view: TableView) -> bool:
    """No page may start while a player has a decision to make, which starting would lose."""
    awaited = GAMES[view.game].controls.awaited
    return choice.action.name == "start" and any(other.action.name in awaited for other in choices)


def phone_may(player: str, choice: Choice, view: TableView) -> bool:
    """The host's page may take any choice."""
    name = choice.action.name
    if name in (*_HOST_ONLY, *GAMES[view.game].controls.host_only):
        return False
    if choice.seats:
        return player in choice.seats
    if name == "review":
        return player != view.prompt.fields.get("player")
    if view.turn:
        playing = any(side.playing and player in side.players for side in view.sides)
        return playing or choice.reply or name in _OBJECTIONS
    if choice.group == "correct":
        # Whoever read or drew knows what was said. Anybody else asks the host, or the referee aloud.
        about = [item for item in view.recap if choice in item.corrections] or view.recap
        return any(item.player == player for item in about)
    return True

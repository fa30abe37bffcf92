"""A press names what it was for. It counts only if that still holds, and its sender had time to see it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.rules.actions import Action, Choice
from assistant.rules.views import CardLine
from assistant.ui.late_keys import REACTION_SECONDS
from assistant.ui.web.messages import Press


@dataclass(frozen=True)
class Offer:
    """A button. Its `key` holds only as long as pressing it would mean the same thing."""

    key: str
    choice: Choice
    system: bool = False


class ShownButtons:
    """The buttons on one page, and since when each has been in its place. Time is passed in."""

    def __init__(self) -> None:
        self._since: dict[tuple[str, int], float] = {}

    def show(self, offers: Sequence[Offer], now: float) -> None:
        counts: Counter[str] = Counter()
        places = []
        for offer in offers:
            # Only these stand side by side, and close up when one of them goes.
            counts[offer.choice.group] += offer.choice.group == "play"
            places.append((offer.key, counts[offer.choice.group]))
        self._since = {place: self._since.get(place, now) for place in places}

    def settled(self, now: float) -> set[str]:
        """The keys that a person may have meant."""
        return {key for (key, _), since in self._since.items() if now - since >= REACTION_SECONDS}


def action_for(press: Press, offers: Sequence[Offer], lines: Sequence[CardLine]) -> Action | None:
    """None unless all its keys are on offer. `lines` are those of the card that the sender holds."""
    offered = {offer.key: offer.choice for offer in offers}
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
    # A line that is found already was found by the sender's last press: this one means the next.
    if first.advances and press.line is not None and press.line < len(lines) and not lines[press.line].how:
        return replace(action, target=f"{action.target}.{press.line}")
    return action

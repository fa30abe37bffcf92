"""What the table may be told next, so that a slow voice can prepare it. It holds secrets."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.rules.actions import Action, Effect
from assistant.rules.rules import Rules

_MOST_ALARMS = 8
_MOST_CHOICES = 16


def outlook(state: Rules, now: float) -> Iterator[tuple[Effect, ...]]:
    """The effects of each way of playing on, and then of letting the clock run out."""
    actions = [choice.action for choice in state.choices() if choice.group == "play" and not choice.takes]
    for action in actions[:_MOST_CHOICES]:
        if after := state.after(replace(action, at=now)):
            yield after.told
    # A clock that is held while the referee speaks is about to run again.
    state = state.after(Action("release", now)) or state
    for _ in range(_MOST_ALARMS):
        alarm = state.next_alarm()
        if alarm is None or (after := state.after(Action("tick", alarm))) is None:
            return
        state = after
        yield state.told

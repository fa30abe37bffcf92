"""The steps that led to the present state. Late rulings and undo rewrite them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.rules.actions import Action, Effect
from assistant.rules.rules import RULINGS, Rules

# Nobody means these by "undo".
_PASSIVE = frozenset({"tick", "opened", "hold", "release", "pause", "resume", "discard"})


@dataclass(frozen=True)
class Step:
    before: Rules
    action: Action
    after: Rules

    @property
    def is_decision(self) -> bool:
        # An opening that picks out a printed card is a ruling like any other.
        return self.action.name not in _PASSIVE or (self.action.name == "opened" and bool(self.after.told))


class Timeline:
    """`disclosed` are the lines of cards that the table knows from steps that have been taken back."""

    def __init__(self, opening: Rules) -> None:
        self.disclosed: set[str] = set()
        self._opening = opening
        self._steps: list[Step] = []

    @property
    def state(self) -> Rules:
        return self._steps[-1].after if self._steps else self._opening

    @property
    def can_undo(self) -> bool:
        return self._last_decision() is not None

    def state_at(self, at: float) -> Rules:
        """The state that speech from that time belongs to: the last before a bell, if one rang since."""
        bell = self._bell_after(at)
        return self.state if bell is None else self._steps[bell].before

    def run_alarms(self, until: float) -> list[Step]:
        start = len(self._steps)
        while (alarm := self.state.next_alarm()) is not None and alarm <= until:
            self._take(Action("tick", alarm))
        return self._steps[start:]

    def apply(self, action: Action) -> tuple[Effect, ...] | None:
        """The action's effects, or None if it does not apply."""
        if action.name == "discard":
            return None
        bell = self._bell_after(action.at) if action.name in RULINGS else None
        if bell is not None and (amended := self._steps[bell].before.after(action)):
            return self._insert(bell, Step(self._steps[bell].before, action, amended))
        return self._take(action)

    def undo(self, now: float) -> Action | None:
        """Take back the last ruling or decision, and return it.

        Time that has passed stays spent, unless that very action stopped the clock: the clock then
        comes back as it stood, paused. Cards that a recap has shown are not dealt again.
        """
        index = self._last_decision()
        if index is None:
            return None
        undone, *later = self._steps[index:]
        latest = self.state
        del self._steps[index:]
        if _stopped_the_clock(undone):
            self._take(Action("pause", undone.action.at))
        else:
            self._rerun(later)
            self.run_alarms(now)
        if discard := self.state.discard_seen(latest):
            self._discard(discard)
        self._note_disclosed([undone, *later], index)
        return undone.action

    def _take(self, action: Action) -> tuple[Effect, ...] | None:
        after = self.state.after(action)
        if after is None:
            return None
        # A refusal leaves nothing to undo.
        if after != self.state:
            self._steps.append(Step(self.state, action, after))
        return after.told

    def _discard(self, discard: Action) -> None:
        """Discards in a row make one step, since every further undo takes each of them again."""
        if self._steps and self._steps[-1].action.name == "discard":
            cards = {*self._steps.pop().action.value.split(), *discard.value.split()}
            discard = replace(discard, value=" ".join(sorted(cards)))
        self._take(discard)

    def _insert(self, index: int, step: Step) -> tuple[Effect, ...]:
        """Put a late ruling before the bell. Of what follows, only what has changed is told again."""
        later, expected = self._steps[index:], _scores(self.state)
        self._steps[index:] = [step]
        self._rerun(later)
        self._note_disclosed(later, index)
        expected.update(_scores(step.after))
        expected.subtract(_scores(step.before))
        adjustments = [
            Effect("adjusted", step.action.at, {"side": side.public, "points": gap, "reason": "late"})
            for side in self.state.sides
            if (gap := side.score - expected[side.id])
        ]
        known = [effect for old in later for effect in old.after.told]
        retold = [effect for new in self._steps[index + 1 :] for effect in new.after.told]
        news = [
            effect for effect in retold if effect not in known and effect.type not in ("point", "adjusted")
        ]
        return (*step.after.told, *adjustments, *news)

    def _rerun(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self.run_alarms(step.action.at)
            if step.action.name != "tick":
                self._take(step.action)

    def _note_disclosed(self, replaced: Sequence[Step], index: int) -> None:
        """What the new steps disclose again is out of play, and comes back only if the table reshuffles."""
        again = {line for step in self._steps[index:] for line in step.after.disclosed}
        self.disclosed |= {line for step in replaced for line in step.after.disclosed} - again

    def _last_decision(self) -> int | None:
        indices = reversed(range(len(self._steps)))
        return next((index for index in indices if self._steps[index].is_decision), None)

    def _bell_after(self, at: float) -> int | None:
        """The step that closed the turn in which `at` falls, if its bell has rung."""
        for index in reversed(range(len(self._steps))):
            clock, action = self._steps[index].before.clock, self._steps[index].action
            if action.at < at:
                break
            if action.name == "tick" and clock and clock.rung and clock.started <= at <= clock.ends:
                return index
        return None


def _scores(state: Rules) -> Counter[int]:
    return Counter({side.id: side.score for side in state.sides})


def _stopped_the_clock(step: Step) -> bool:
    before, after = step.before.clock, step.after.clock
    if before is None or before.rung:
        return False
    return after is None or (after.started, after.stops) != (before.started, before.stops)

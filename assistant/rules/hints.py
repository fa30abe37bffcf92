"""Tells the table what it can say, when that first becomes useful, and then keeps quiet about it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from assistant.rules.actions import Effect
from assistant.settings.rules import Verbosity


class Hints:
    def __init__(self, verbosity: Verbosity, taught: Iterable[str] = ()) -> None:
        self._verbosity = verbosity
        self.taught = set(taught)

    def filtered(self, effect: Effect) -> Effect:
        """The effect with only the tips that are due. Once it is `familiar`, its tone says enough."""
        if self._verbosity != "detailed" and (effect.type == "time_up" or effect.fields.get("early")):
            familiar = effect.type in self.taught
            self.taught.add(effect.type)
            return replace(effect, fields={**effect.fields, "familiar": familiar})
        if "tips" not in effect.fields:
            return effect
        tips = cast(tuple[str, ...], effect.fields["tips"])
        reminders = tips[-1:] if self._verbosity == "detailed" else ()
        due = tuple(tip for tip in tips if tip not in self.taught or tip in reminders)
        self.taught.update(tips)
        if not due or self._verbosity == "brief":
            return without_tips(effect)
        return replace(effect, fields={**effect.fields, "tips": due})


def without_tips(effect: Effect) -> Effect:
    return replace(effect, fields={name: value for name, value in effect.fields.items() if name != "tips"})

"""Tells the table what it can say, when that first becomes useful, and then keeps quiet about it."""

from dataclasses import replace
from typing import cast

from assistant.rules.actions import Effect
from assistant.settings.rules import Verbosity


class Hints:
    def __init__(self, verbosity: Verbosity) -> None:
        self._verbosity = verbosity
        self._taught: set[str] = set()

    def filtered(self, effect: Effect) -> Effect:
        """The effect with only the tips that are due."""
        if "tips" not in effect.fields:
            return effect
        tips = cast(tuple[str, ...], effect.fields["tips"])
        reminders = tips[-1:] if self._verbosity == "detailed" else ()
        due = tuple(tip for tip in tips if tip not in self._taught or tip in reminders)
        self._taught.update(tips)
        if not due or self._verbosity == "brief":
            return without_tips(effect)
        return replace(effect, fields={**effect.fields, "tips": due})


def without_tips(effect: Effect) -> Effect:
    return replace(effect, fields={name: value for name, value in effect.fields.items() if name != "tips"})

"""What the keys of a keypad or a clicker do, for people who have no screen to look at."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for
from assistant.rules.actions import Action, Choice
from assistant.ui.handsfree.keypad import Key
from assistant.ui.handsfree.names import spare_name

# An action to take, or a line to say.
Outcome: TypeAlias = Action | str | None

# The first that is on offer is taken: by the name of a command, or the value of a reply.
_MEANINGS: dict[str, tuple[str, ...]] = {
    Key.ENTER: ("call", "resume", "start", "rematch"),
    Key.FORWARD: ("call", "resume", "start", "found", "finished", "rematch"),
    Key.BACK: ("undo",),
    Key.ERASE: ("undo",),
    Key.PLUS: ("yes", "found", "finished"),
    Key.MINUS: ("no", "pass", "give_up"),
    Key.STAR: ("foul", "hint"),
    Key.PAUSE: ("pause", "resume"),
    Key.LOUDER: ("louder",),
    Key.QUIETER: ("quieter",),
    "0": ("repeat",),
}
EARBUD_FOR = "earbud_for"
_TAKING = (Key.ENTER, Key.FORWARD)
_MENU_SECONDS = 10
# A press that was meant for the turn must not start the next one, or answer the question that follows.
_AFTER_THE_BELL = 3
_LONGEST_NUMBER = 3


class Keys:
    """A spoken menu reaches every choice: one key names the next, and another takes it."""

    def __init__(self) -> None:
        self._menu: tuple[Choice, ...] = ()
        self._named: Choice | None = None
        self._digits = self._seat = ""
        self._pressed_at = self._guessing_at = -float("inf")

    def follow(self, choices: Sequence[Choice], now: float) -> None:
        """Call it regularly during a game."""
        if _guessing(choices):
            self._guessing_at = now

    def press(
        self,
        key: str,
        choices: Sequence[Choice],
        now: float,
        catalogue: Catalogue,
        players: Sequence[str] = (),
    ) -> Outcome:
        """`players` are in the order of their numbers."""
        lapsed, self._pressed_at = now - self._pressed_at > _MENU_SECONDS, now
        if lapsed or self._named not in (None, *choices):
            self._named, self._digits, self._seat = None, "", ""
            if not lapsed and key in _TAKING:
                # It was meant for the choice just named, which has gone.
                return catalogue.text("handsfree.keys.closed")
        if own := self._own_card(key, choices, catalogue, players):
            return own
        outcome = self._press(key, choices, catalogue)
        if not isinstance(outcome, Choice):
            return outcome
        hasty = now - self._guessing_at < _AFTER_THE_BELL and not _guessing(choices)
        if hasty and (outcome.reply or (outcome.action.name == "start" and key == Key.FORWARD)):
            return None
        if outcome.takes == "number":
            self._named = outcome
            return catalogue.text("handsfree.keys.number")
        self._named, self._digits = None, ""
        if outcome.takes == "name":
            return replace(outcome.action, players=(spare_name(players, catalogue),))
        return outcome.action

    def _own_card(
        self, key: str, choices: Sequence[Choice], catalogue: Catalogue, players: Sequence[str]
    ) -> Outcome:
        """A player's number names their card, and Enter reads it. A number of two digits needs no Enter."""
        cards = {one.action.players[0]: one for one in choices if one.action.name == EARBUD_FOR}
        first, self._seat = self._seat, ""
        asked = [one.seats for one in choices if one.reply]
        if key == Key.STAR and not _meant(key, choices):
            # The only card there is, or that of the player to whom a question is put.
            waited_for = [player for player in cards if not asked or player in asked[0]]
            return cards[waited_for[0]].action if waited_for and (asked or not waited_for[1:]) else None
        if not (cards and key.isdecimal() and (first or key != "0")) or asked or _numbered(choices):
            return None
        by_number = {str(number): player for number, player in enumerate(players, 1)}
        number = first + key if first + key in by_number else key
        if number == key and any(other.startswith(key) for other in by_number.keys() - {key}):
            self._seat = key
        # It stays named, so that an Enter after two digits does not start the round.
        self._named = cards.get(by_number.get(number, ""))
        if not self._named:
            return key if self._seat else catalogue.text("handsfree.keys.no_such_number")
        return label_for(self._named, catalogue) if number == key else self._named.action

    def _press(self, key: str, choices: Sequence[Choice], catalogue: Catalogue) -> Outcome | Choice:
        replies = [choice for choice in choices if choice.reply and not choice.takes]
        numbered = self._named if self._named and self._named.takes == "number" else _numbered(choices)
        takes = key in _TAKING
        if key.isdecimal() and (self._digits or key != "0"):
            if numbered or len(replies) > 9:
                self._digits = (self._digits + key)[-_LONGEST_NUMBER:]
                return key
            return _nth(replies, key, catalogue)
        digits, self._digits = self._digits, ""
        if digits and takes:
            self._named = None
            return replace(numbered.action, value=digits) if numbered else _nth(replies, digits, catalogue)
        if digits and key == Key.ERASE:
            return catalogue.text("handsfree.keys.erased")
        if self._named and takes:
            return self._named
        if self._named and key == Key.ERASE:
            self._named = None
            return catalogue.text("handsfree.keys.closed")
        if key == Key.MENU or (key == Key.BACK and (replies or self._named)):
            return self._step(choices, catalogue)
        self._named = None
        if len(meant := _meant(key, choices)) == 1:
            return meant[0]
        if meant or (takes and replies):
            return self._step(meant or choices, catalogue, afresh=True)
        return None

    def _step(self, choices: Sequence[Choice], catalogue: Catalogue, afresh: bool = False) -> str:
        if afresh or not self._named:
            self._menu = tuple(sorted(choices, key=_rank))
        after = self._menu.index(self._named) + 1 if self._named in self._menu else 0
        following = (*self._menu[after:], *self._menu[:after])
        self._named = next((choice for choice in following if choice in choices), None)
        return label_for(self._named, catalogue) if self._named else ""


def _rank(choice: Choice) -> tuple[bool, bool]:
    """Replies come first. A large table has dozens of commands about its players, which come last."""
    return not choice.reply, choice.group in ("manage", "correct") and bool(choice.action.players)


def _guessing(choices: Sequence[Choice]) -> bool:
    return any(choice.action.name in ("found", "finder") for choice in choices)


def _numbered(choices: Sequence[Choice]) -> Choice | None:
    return next((choice for choice in choices if choice.takes == "number"), None)


def _nth(replies: Sequence[Choice], digits: str, catalogue: Catalogue) -> Choice | str | None:
    if 0 < int(digits) <= len(replies):
        return replies[int(digits) - 1]
    return catalogue.text("handsfree.keys.no_such_number") if replies else None


def _meant(key: str, choices: Sequence[Choice]) -> list[Choice]:
    """Several, if the key alone does not say whose sign or which part."""
    for meaning in _MEANINGS.get(key, ()):
        if meant := [
            choice
            for choice in choices
            if meaning == choice.action.name or (choice.reply and meaning == choice.action.value)
        ]:
            return meant
    return []

"""Who may join, and whose seat is whose. Time is passed in."""

import secrets
from collections import deque
from collections.abc import Iterable

_DIGITS = 6
_WINDOW_SECONDS = 60
_TRIES_EACH = 5
_TRIES_IN_ALL = 30
_RETAKE_SECONDS = 120


class Seats:
    """The code lets a phone in. A seat's token brings it back, and is the only way into a taken seat."""

    def __init__(self) -> None:
        self.code = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
        self._tokens: dict[str, str] = {}
        self._failures: deque[tuple[float, str]] = deque()
        self._retakable_until: dict[str, float] = {}

    def refusal(self, code: str, address: str, now: float) -> str:
        """Empty if the code lets them in. After too many wrong ones, even the right one must wait."""
        while self._failures and now - self._failures[0][0] >= _WINDOW_SECONDS:
            self._failures.popleft()
        theirs = sum(source == address for _, source in self._failures)
        if theirs >= _TRIES_EACH or len(self._failures) >= _TRIES_IN_ALL:
            return "too_many_tries"
        if _same(code, self.code):
            return ""
        self._failures.append((now, address))
        return "wrong_code"

    def player_of(self, token: str) -> str:
        return next((player for player, held in self._tokens.items() if _same(token, held)), "")

    def taken(self, player: str) -> bool:
        return player in self._tokens

    def available(self, player: str, now: float) -> bool:
        return not self.taken(player) or now < self._retakable_until.get(player, now)

    def take(self, player: str, now: float) -> str | None:
        """The seat's new token, unless it is somebody's."""
        if not self.available(player, now):
            return None
        self.confirm(player)
        self._tokens[player] = secrets.token_urlsafe(24)
        return self._tokens[player]

    def confirm(self, player: str) -> None:
        """Its owner is here."""
        self._retakable_until.pop(player, None)

    def free(self, player: str) -> None:
        self._tokens.pop(player, None)

    def let_retake(self, absent: Iterable[str], now: float) -> None:
        """For a short while, another phone may have these seats. Their tokens hold until one does."""
        self._retakable_until = dict.fromkeys(absent, now + _RETAKE_SECONDS)


def _same(given: str, held: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), held.encode())

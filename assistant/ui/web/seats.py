"""Who may join, and whose seat is whose. Time is passed in."""

import hashlib
import math
import secrets
from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

_DIGITS = 6
_WINDOW_SECONDS = 60
_TRIES_EACH = 5
_TRIES_IN_ALL = 30
_RETAKE_SECONDS = 120
_PHONES_REMEMBERED = 16


@dataclass
class Seating:
    """What outlasts a restart, by player. `seen_by` are the phones sent a secret of that `game`."""

    code: str = field(default_factory=lambda: f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}")
    game: str = ""
    token_digests: dict[str, str] = field(default_factory=dict)
    emblems: dict[str, str] = field(default_factory=dict)
    seen_by: dict[str, list[str]] = field(default_factory=dict)


class Seats:
    """The code lets a phone in. A seat's token brings it back, and is the only way into a taken seat."""

    def __init__(self, seating: Seating | None = None) -> None:
        self.seating = seating or Seating()
        self._failures: deque[tuple[float, str]] = deque()
        self._retakable_until: dict[str, float] = {}

    @property
    def code(self) -> str:
        return self.seating.code

    def refusal(self, code: str, address: str, now: float) -> str:
        """Empty if the code lets them in. After too many wrong ones, even the right one must wait."""
        while self._failures and now - self._failures[0][0] >= _WINDOW_SECONDS:
            self._failures.popleft()
        theirs = sum(source == address for _, source in self._failures)
        if theirs >= _TRIES_EACH or len(self._failures) >= _TRIES_IN_ALL:
            return "too_many_tries"
        if secrets.compare_digest(_digest(code), _digest(self.code)):
            return ""
        self._failures.append((now, address))
        return "wrong_code"

    def player_of(self, token: str) -> str:
        given = _digest(token)
        return next((player for player, held in self.seating.token_digests.items() if held == given), "")

    def taken(self, player: str) -> bool:
        return player in self.seating.token_digests

    def available(self, player: str, now: float) -> bool:
        return not self.taken(player) or now < self._retakable_until.get(player, now)

    def take(self, player: str, now: float, emblem: str = "") -> str | None:
        """The seat's new token, unless it is somebody's."""
        if not self.available(player, now):
            return None
        self.confirm(player)
        token = secrets.token_urlsafe(24)
        self.seating.token_digests[player], self.seating.emblems[player] = _digest(token), emblem
        return token

    def confirm(self, player: str) -> None:
        """Its owner is here."""
        self._retakable_until.pop(player, None)

    def free(self, player: str) -> None:
        self.seating.token_digests.pop(player, None)
        self.seating.emblems.pop(player, None)

    def let_retake(self, absent: Iterable[str], now: float) -> None:
        """For a short while, another phone may have these seats. Their tokens hold until one does."""
        self._retakable_until |= dict.fromkeys(absent, now + _RETAKE_SECONDS)

    def release(self) -> None:
        """Each seat is anybody's until its phone is back, since those who held them may have gone home."""
        self._retakable_until = dict.fromkeys(self.seating.token_digests, math.inf)

    def begin(self, game: str) -> None:
        """Another game has other secrets."""
        if game != self.seating.game:
            self.seating.game, self.seating.seen_by = game, {}

    def note_seen(self, player: str, phone: Iterable[str]) -> None:
        """`phone` holds each name by which it is known."""
        known = dict.fromkeys([*self.seating.seen_by.get(player, ()), *phone])
        self.seating.seen_by[player] = list(known)[-_PHONES_REMEMBERED:]

    def knows_anothers_secret(self, phone: Collection[str], player: str) -> bool:
        seen = self.seating.seen_by.items()
        return any(name in phone for other, names in seen if other != player for name in names)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

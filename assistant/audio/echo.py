"""Takes the referee's own sounds out of what the microphone hears.

WebRTC's canceller only copes with a short delay, and dulls voices even where there is no echo. So the
delay is found here, and the canceller is given only the stretches in which an echo is due.
"""

import contextlib
from collections import deque

import numpy as np

from assistant.audio.echo_delay import find_delay, would_be_found
from assistant.audio.echo_path import FRAME, LEAD_FRAMES, DoubleTalk, EchoPath
from assistant.audio.samples import RATE, Samples

_SLACK = RATE // 4  # Played sound is dated this much early, so that no jitter puts it after its echo.
_LONGEST_DELAY = 2 * RATE
_WINDOW = RATE * 6 // 10
_SEARCH_EVERY = RATE // 20
_CONFIRM_EVERY = RATE // 5
_LEAD = LEAD_FRAMES * FRAME
_TAIL = RATE // 4  # How long a room rings.
_TRAINING = RATE
_MOST_TRUST = 4 * RATE  # For how long a well-known echo may fail to show, as under a shout.


class _Filter:
    """WebRTC's canceller removes more echo, but mangles a voice over it: then, plain subtraction is used."""

    def __init__(self) -> None:
        self._path = EchoPath()
        self._double_talk = DoubleTalk()
        self._webrtc = None
        with contextlib.suppress(ImportError, OSError):  # Without it, a gate.
            import pywebrtc_audio

            self._webrtc = pywebrtc_audio.EchoCanceller(RATE, stream_delay_ms=1000 * _LEAD // RATE)

    def process(self, heard: Samples, played: Samples) -> Samples:
        suppressed = self._webrtc.process(heard, played) if self._webrtc else np.zeros_like(heard)
        rest = self._path.subtract(heard, played)
        return np.clip(rest, -1, 1) if self._double_talk.hears_a_player(heard, rest) else suppressed


class _Tape:
    """Blocks by position. It is silent wherever nothing was written."""

    def __init__(self) -> None:
        self.blocks: deque[tuple[int, Samples]] = deque()

    def cut(self, first: int, last: int) -> Samples:
        stretch = np.zeros(last - first, np.float32)
        for start, block in self.blocks.copy():
            if start < last and start + len(block) > first:
                low, high = max(first, start), min(last, start + len(block))
                stretch[low - first : high - first] = block[low - start : high - start]
        return stretch

    def forget(self, before: int) -> None:
        while self.blocks and self.blocks[0][0] + len(self.blocks[0][1]) < before:
            self.blocks.popleft()


class EchoCanceller:
    """`played` may be called on one thread while `clean` is on another."""

    def __init__(self) -> None:
        self._played, self._heard = _Tape(), _Tape()
        self._play_position = -_LONGEST_DELAY
        self._position = self._searched_at = self._head_start = 0
        self._held: Samples = np.zeros(0, np.float32)
        self._delay: int | None = None
        self._candidate: int | None = None
        self._trust = 0
        self._filter = _Filter()

    @property
    def delay(self) -> float | None:
        """Seconds from a sound's being handed to the device to its being heard."""
        return None if self._delay is None else max(0, self._delay - self._head_start) / RATE

    def played(self, block: Samples, now: float) -> None:
        """Take every block played, silent or not: their count keeps the delay exact between sounds."""
        due = round(now * RATE) - _SLACK
        if abs(self._play_position - due) > _SLACK:
            self._play_position = due
        self._head_start = round(now * RATE) - self._play_position
        if block.any():
            self._played.blocks.append((self._play_position, block))
        self._play_position += len(block)

    def clean(self, heard: Samples) -> Samples:
        """Take the microphone's next samples. Up to 10 ms of them are held until the next call."""
        heard = np.concatenate([self._held, heard])
        whole = len(heard) - len(heard) % FRAME
        heard, self._held = heard[:whole], heard[whole:]
        first, last = self._position, self._position + whole
        self._position = last
        self._heard.blocks.append((first, heard.copy()))
        self._heard.forget(first - _TRAINING)
        self._played.forget(first - _TRAINING - _LONGEST_DELAY)
        if whole and self._played.blocks:
            self._follow_delay(first, last)
            if self._delay is not None:
                self._cancel(heard, first - self._delay + _LEAD)
        return heard

    def _follow_delay(self, first: int, last: int) -> None:
        settled = self._delay is not None and self._candidate == self._delay
        if (waited := last - self._searched_at) < (_CONFIRM_EVERY if settled else _SEARCH_EVERY):
            return
        self._searched_at = last
        played = self._played.cut(last - _WINDOW - _LONGEST_DELAY, last)
        found = (
            find_delay(self._heard.cut(last - _WINDOW, last), played, self._delay) if played.any() else None
        )
        previous, self._candidate = self._candidate, found
        if self._delay is not None:
            self._check_delay(self._delay, found, played, min(waited, _CONFIRM_EVERY))
        if found is None or found == self._delay or previous is None or abs(found - previous) > 2:
            return
        self._delay, self._candidate, self._trust = found, found, _CONFIRM_EVERY
        # What the old filter learnt is wrong now. The new one catches up on the echo already heard.
        self._filter = _Filter()
        self._cancel(self._heard.cut(first - _TRAINING, first), first - _TRAINING - found + _LEAD)

    def _check_delay(self, delay: int, found: int | None, played: Samples, waited: int) -> None:
        """It may have been chance, or the echo may have gone. Cancelling would then only harm the players."""
        if found == delay:
            self._trust = min(self._trust + waited, _MOST_TRUST)
        elif would_be_found(played, _WINDOW, delay):
            self._trust -= waited
            self._delay = delay if self._trust > 0 else None

    def _cancel(self, heard: Samples, played_at: int) -> None:
        """In place, and only in the frames where an echo is due."""
        played = self._played.cut(played_at - _TAIL, played_at + len(heard))
        for start in range(0, len(heard), FRAME):
            recent = played[start : start + _TAIL + FRAME]
            if recent.any():
                frame = slice(start, start + FRAME)
                heard[frame] = self._filter.process(heard[frame], recent[-FRAME:])

"""The evidence kept about each target until it is settled."""

import math
from dataclasses import dataclass, field

from assistant.rules.evidence import UNSURE, YES, Hit, Utterance

_REPEAT_SECONDS = 6.0
# Two doubtful hearings make a yes when together they are at least this far above unsure.
_REPEAT_MARGIN = 2.2
# The threshold suits the first few tries. Given enough talk, something will sound like any short word.
_FREE_TRIES, _WARINESS, _MOST_WARINESS = 4, 1.3, 3.0
_WARIER_IF_BURIED, _BURIAL = 1.6, 1.0
_PROMPT_SECONDS, _PROMPTNESS = 1.5, 1.0


@dataclass
class Case:
    """Speech that ends before `ruled_until` was ruled on already, or was said of an earlier card."""

    ruled_until: float
    opening: Hit | None = None
    tries: int = 0
    guessed: bool = False
    suspected: bool = False
    doubts: list[Hit] = field(default_factory=list)
    doubted_until: float = 0.0
    parts: list[Hit] = field(default_factory=list)
    lately: list[Utterance] = field(default_factory=list)

    @property
    def wariness(self) -> float:
        """What is taken off a score, for all the stretches of speech that were not the answer."""
        return min(_WARINESS * math.log(max(self.tries / _FREE_TRIES, 1)), _MOST_WARINESS)

    def allowance(self, hit: Hit, buried: bool) -> float:
        """What is added to a score. Nothing is likelier to be the ending than what comes straight after.

        A short ending that is `buried` in other words is the likeliest to be heard by accident. If it is not
        plain it stays a doubt, which a repeat or the reader settles.
        """
        if buried:
            return -max(self.wariness * _WARIER_IF_BURIED, _BURIAL if self.opening else 0)
        prompt = self.opening and abs(hit.start - self.opening.end) <= _PROMPT_SECONDS
        return _PROMPTNESS if prompt else -self.wariness

    def is_fresh(self, hit: Hit) -> bool:
        return (hit.start + hit.end) / 2 > self.ruled_until

    def is_convincing(self, hit: Hit) -> bool:
        """Whether the hit is a yes, alone or as the repeat of a doubtful guess."""
        if hit.score >= YES:
            return True
        # Two windows may place one doubtful word differently, so a repeat must lie in new sound.
        return hit.start >= self.doubted_until and any(
            hit.start - doubt.end <= _REPEAT_SECONDS
            and hit.score + doubt.score - 2 * UNSURE >= _REPEAT_MARGIN
            for doubt in self.doubts
        )

    def doubt(self, hit: Hit, heard_until: float) -> None:
        self.doubts.append(hit)
        self.doubted_until = heard_until

    def close(self, until: float) -> None:
        self.ruled_until = until
        self.guessed = False
        self.doubts.clear()
        self.parts.clear()
        self.lately.clear()

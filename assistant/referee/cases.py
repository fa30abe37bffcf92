"""The evidence kept about each target until it is settled."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.referee.numbers import DOUBT
from assistant.referee.remarks import Remark
from assistant.rules.evidence import YES, Hit


@dataclass(frozen=True)
class Part:
    """One of the words of a guess that needs several."""

    hit: Hit
    microphone: str


@dataclass
class Case:
    """Speech that ends before `ruled_until` was ruled on already, or was said of an earlier card.

    It `is_open` once its opening has been read, or at once if nobody reads one. `reading` is the latest
    hearing of the opening, which is `said_again` unless it is the first. Before that, `half_read` has the end
    and the loudness of what may have been one. `tries` counts utterances.
    """

    ruled_until: float
    is_open: bool
    reading: Hit | None = None
    said_again: bool = False
    half_read: tuple[float, float] | None = None
    unanswered_until: float = 0.0  # The end of the last whole utterance without the answer.
    tries: int = 0
    suspected: bool = False
    doubts: list[Remark] = field(default_factory=list)
    doubted_until: float = 0.0
    parts: list[Part] = field(default_factory=list)

    def is_fresh(self, heard: Hit | Remark) -> bool:
        return (heard.start + heard.end) / 2 > self.ruled_until

    def doubt_before(self, remark: Remark) -> Remark | None:
        """The likeliest of the guesses that still wait to be settled."""
        # Two windows may place one word differently, so a repeat must lie in new sound.
        if remark.kind == "answer" and remark.start < self.doubted_until:
            return None
        waiting = (
            one
            for one in self.doubts
            if (one.start + one.end) / 2 < remark.start <= one.end + DOUBT["seconds"]
        )
        return max(waiting, key=lambda one: one.score, default=None)

    def doubt(self, remark: Remark, heard_until: float) -> None:
        self.doubts = [*(one for one in self.doubts if remark.start <= one.end + DOUBT["seconds"]), remark]
        self.doubted_until = heard_until

    def note_other_talk(self, remarks: Sequence[Remark], until: float) -> None:
        """A later window may hold the same word without its sentence, and must not make a guess of it."""
        plain = (one for one in remarks if one.kind == "answer" and one.score >= YES)
        ends = (one.end for one in plain if one.manner in ("in_talk", "giving_up"))
        self.ruled_until = max([self.ruled_until, *ends])
        if not any(one.kind == "answer" and one.score >= YES for one in remarks):
            self.unanswered_until = until

    def close(self, until: float) -> None:
        self.ruled_until = until
        self.doubts.clear()
        self.parts.clear()

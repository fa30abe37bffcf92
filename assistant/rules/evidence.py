"""What the referee asks an engine for, and what it gets back. Times are seconds of audio."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol, TypeAlias

Role: TypeAlias = Literal["answer", "opening", "command", "watched"]

# Scores are in log-odds. At the normal strictness they mean yes from the first, unsure from the second.
YES = 0.0
UNSURE = -2.0

# The id of the microphone that everybody shares.
TABLE = ""
# The seconds between two of an utterance's levels.
LEVEL_STEP = 0.02


class Repertoire(Protocol):
    """More phrases than could be listened for at once. It goes to the engine's process, so it is small."""

    def phrases(self, words: Sequence["Word"], since: float) -> Iterable["Phrase"]:
        """The few that are worth scoring in the speech from `since`, given the latest words."""


@dataclass(frozen=True)
class Phrase:
    """Words to listen for; any one of `forms` will do.

    The role tells an engine where to spend its time. An `answer` gets its full care. An `opening`
    is long and may be misread. A `command` starts with the wake word, unless it replies to a
    question. A `watched` phrase, such as a forbidden word, only matters when plainly said,
    or when the opening that it `follows` has just been.
    One with a `repertoire` stands for that one's phrases.
    """

    forms: tuple[str, ...]
    role: Role = "answer"
    follows: str = ""
    repertoire: Repertoire | None = None


@dataclass(frozen=True)
class Voice:
    """What a stretch of speech tells of its speaker. It is never written to disk.

    `pitch` is in hertz, or 0 if unknown. `timbre` is the shape of its mean spectrum.
    """

    print: tuple[float, ...]
    pitch: float
    seconds: float
    timbre: tuple[float, ...] = ()


@dataclass(frozen=True)
class Word:
    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Hit:
    """A phrase that may have been said."""

    phrase: Phrase
    score: float
    start: float
    end: float
    voice: Voice | None = None

    def later(self, seconds: float) -> "Hit":
        return replace(self, start=self.start + seconds, end=self.end + seconds)

    def within(self, start: float, end: float) -> bool:
        """Whether most of it lies between the two."""
        return min(self.end, end) - max(self.start, start) > (self.end - self.start) / 2


@dataclass(frozen=True)
class Utterance:
    """A stretch of speech. Stretches may overlap, so one word may be reported twice.

    An `unfinished` one was cut in mid-speech, and another will follow. Its `words` are the transcript's,
    which is often wrong about a lone word. `levels` are its loudness in decibels, from `levels_start`.
    `silent` has the players whose own microphones show that they said none of it.
    """

    start: float
    end: float
    transcript: str
    hits: tuple[Hit, ...] = ()
    voice: Voice | None = None
    source: str = "main"
    unfinished: bool = False
    words: tuple[Word, ...] = ()
    levels: tuple[float, ...] = ()
    levels_start: float = 0.0
    microphone: str = TABLE
    silent: frozenset[str] = frozenset()

    def peak(self, start: float, end: float) -> float:
        """The highest of its levels between these times, or the nearest. It must have some."""
        first, last = (round((at - self.levels_start) / LEVEL_STEP) for at in (start, end))
        first = min(max(first, 0), len(self.levels) - 1)
        return max(self.levels[first : max(last, first + 1)])

    def later(self, seconds: float) -> "Utterance":
        hits = tuple(hit.later(seconds) for hit in self.hits)
        words = tuple(Word(word.text, word.start + seconds, word.end + seconds) for word in self.words)
        start, end, levels_start = (time + seconds for time in (self.start, self.end, self.levels_start))
        return replace(self, start=start, end=end, hits=hits, words=words, levels_start=levels_start)

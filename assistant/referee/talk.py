"""The last few seconds of words, joined up from utterances that overlap."""

import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from assistant.languages.language import Language
from assistant.languages.spelling import words
from assistant.referee.numbers import TALK
from assistant.rules.evidence import Utterance, Word

_SECONDS_KEPT = 10.0
# A stop ends a clause only before a space: "3.5" and "J.A.M" do not.
_CLAUSE = re.compile(r"(.*?)([,;:.!?…]+(?=\s|$)|$)", re.DOTALL)
_WORDS_KEPT = 40


@dataclass(frozen=True)
class Written:
    """A word of a transcript. `stop` is the punctuation after it, or a space for a pause."""

    text: str
    start: float
    end: float
    stop: str = ""

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


@dataclass(frozen=True)
class Place:
    """The words round a stretch of sound, in order."""

    before: tuple[Written, ...]
    inside: tuple[Written, ...]
    after: tuple[Written, ...]

    @property
    def clause(self) -> "Place":
        before = tuple(takewhile(lambda word: not word.stop, reversed(self.before)))[::-1]
        ends = (rank for rank, word in enumerate((*self.inside[-1:], *self.after)) if word.stop)
        length = next(ends, len(self.after)) + (not self.inside)
        return Place(before, self.inside, self.after[:length])

    @property
    def words(self) -> tuple[Written, ...]:
        return *self.before, *self.inside, *self.after

    def between(self, start: float, end: float) -> "Place":
        before = tuple(word for word in self.before if word.middle >= start)
        return Place(before, self.inside, tuple(word for word in self.after if word.middle <= end))


def texts(written: tuple[Written, ...]) -> list[str]:
    return [word.text for word in written]


class Talk:
    """Each microphone has its own words. `place` looks at those of the latest utterance's."""

    def __init__(self, language: Language) -> None:
        self._language: Language = language
        self._by_microphone: dict[str, list[Written]] = {}
        self._words: list[Written] = []

    def add(self, utterance: Utterance) -> None:
        """Its words replace those that an earlier window gave for the same sound."""
        new = self._written(utterance)
        if utterance.source == "typed":
            self._words = new
            return
        since = utterance.end - _SECONDS_KEPT
        earlier = self._by_microphone.get(utterance.microphone, [])
        joined = [word for word in earlier if since < word.middle < utterance.start] + new
        for rank, (word, following) in enumerate(pairwise(joined)):
            if not word.stop and following.start - word.end >= TALK["clause_seconds"]:
                joined[rank] = replace(word, stop=" ")
        self._words = self._by_microphone[utterance.microphone] = joined

    def last_word_on(self, microphone: str) -> float:
        return max((word.end for word in self._by_microphone.get(microphone, ())), default=-math.inf)

    def place(self, start: float, end: float) -> Place:
        before = [word for word in self._words if word.middle < start]
        after = [word for word in self._words if word.middle > end]
        inside = self._words[len(before) : len(self._words) - len(after)]
        if before and not before[-1].stop and start - before[-1].end >= TALK["clause_seconds"]:
            before[-1] = replace(before[-1], stop=" ")
        return Place(tuple(before[-_WORDS_KEPT:]), tuple(inside), tuple(after[:_WORDS_KEPT]))

    def _written(self, utterance: Utterance) -> list[Written]:
        cut: list[tuple[str, str]] = []
        for clause, stop in _CLAUSE.findall(utterance.transcript):
            said = words(clause, self._language)
            cut += [(word, stop * (rank == len(said))) for rank, word in enumerate(said, 1)]
        each = (utterance.end - utterance.start) / max(len(cut), 1)
        timed = utterance.words or [
            Word(text, utterance.start + rank * each, utterance.start + (rank + 1) * each)
            for rank, (text, _) in enumerate(cut)
        ]
        stops = [stop for _, stop in cut] if len(cut) == len(timed) else [""] * len(timed)
        if stops and utterance.unfinished:
            stops[-1] = ""
        return [Written(one.text, one.start, one.end, stop) for one, stop in zip(timed, stops, strict=True)]

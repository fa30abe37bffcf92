"""Which of the choices on offer an utterance may have been, and how surely."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from assistant.languages.language import Language
from assistant.languages.matching import Match, find
from assistant.languages.spelling import words
from assistant.referee.commands import Commands
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Choice
from assistant.rules.evidence import UNSURE, YES, Hit, Phrase, Utterance

# A reply is about all that was said. Beyond this many words, people are talking among themselves.
_BRIEF = 6
# In log-odds: a runner-up nearer than this leaves a doubt.
_CLEAR_LEAD = 1.0
# Among many short replies, a wrong one often scores well. One that the transcript lacks needs this much more.
_UNWRITTEN_MARGIN = 2.0
_RESEMBLES = 0.5
_SENTENCE_END = re.compile(r"[.!?]+")
_SAME_AGAIN = 70


@dataclass(frozen=True)
class Heard:
    """`match` is how like it the transcript is."""

    choice: Choice
    hit: Hit
    match: Match

    @property
    def sure(self) -> bool:
        return self.hit.score >= YES

    @property
    def written(self) -> bool:
        return self.match.certain

    @property
    def plausible(self) -> bool:
        """Enough for what cannot be confirmed: a call, a command, a yes or a no."""
        return self.sure and (self.match.similarity >= _RESEMBLES or self.hit.score >= YES + _CLEAR_LEAD)


class Expectation:
    """What is being listened for."""

    def __init__(self, spoken: Sequence[Spoken], language: Language) -> None:
        self._language: Language = language
        offered = [one for one in spoken if one.phrases]
        phrases = Commands(language).phrases(offered)
        self._choices = {phrase: one.choice for phrase, one in zip(phrases, offered, strict=True)}
        self.phrases: tuple[Phrase, ...] = tuple(self._choices)

    def heard(self, utterance: Utterance) -> list[Heard]:
        """The likeliest first."""
        hits = (hit for hit in utterance.hits if hit.score >= UNSURE and hit.phrase in self._choices)
        heard = [Heard(self._choices[hit.phrase], hit, self._match(hit, utterance)) for hit in hits]
        return sorted(heard, key=lambda one: (not one.written, -one.hit.score))

    def _match(self, hit: Hit, utterance: Utterance) -> Match:
        matches = (find(form, utterance.transcript, self._language) for form in hit.phrase.forms)
        return max(matches, key=lambda match: (match.certain, match.similarity))


def is_sure(heard: Sequence[Heard], lenient: bool = False) -> bool:
    """Whether the first was plainly said, and no other. If `lenient`, the transcript may have a slip."""
    if not heard or not heard[0].sure:
        return False
    best, *others = heard
    rivals = [one for one in others if one.written == best.written]
    if rivals and best.hit.score - rivals[0].hit.score < _CLEAR_LEAD:
        return False
    return best.written or (lenient and best.plausible) or best.hit.score >= YES + _UNWRITTEN_MARGIN


def players_named(heard: Sequence[Heard]) -> list[Choice]:
    """In the order said. Of two names heard in the same sound, the likelier stays."""
    named: list[Heard] = []
    for one in heard:
        plain = one.choice.action.name == "player" and one.sure and one.written
        if plain and not any(one.match.first == other.match.first for other in named):
            named.append(one)
    return [one.choice for one in sorted(named, key=lambda one: one.match.first)]


def is_brief(transcript: str, language: Language) -> bool:
    return len(set(words(transcript, language))) <= _BRIEF


def without_repeats(transcript: str) -> str:
    """Whisper often writes a short reply several times over, and not always the same way."""
    first, *others = (part.strip() for part in _SENTENCE_END.split(transcript))
    fresh = (one for one in others if fuzz.partial_ratio(first.lower(), one.lower()) < _SAME_AGAIN)
    return " ".join([first, *fresh]).strip()

"""A saying that the referee does not know: something is read, somebody guesses, and the reader says yes."""

from dataclasses import dataclass

from assistant.games.konito.numbers import READING
from assistant.languages.everyday import everyday
from assistant.languages.language import Language
from assistant.languages.spelling import joined
from assistant.referee.moment import Moment
from assistant.referee.numbers import SPEAKER, TALK
from assistant.referee.reactions import replies
from assistant.referee.remarks import Remark
from assistant.referee.talk import Written, texts
from assistant.referee.understanding import other_words

_TURNS_KEPT = 40


@dataclass(frozen=True)
class _Said:
    """Speech between two pauses. A lone word may have been heard, and not written."""

    start: float
    end: float
    words: tuple[Written, ...]
    by_reader: bool


class Exchange:
    """What has been said since the last expression was settled. `echoes` are that one's words."""

    def __init__(self, language: Language, since: float = 0.0, echoes: frozenset[str] = frozenset()) -> None:
        self.since = since
        self._language: Language = language
        self._echoes = echoes
        self._said: list[_Said] = []

    def add(self, moment: Moment) -> None:
        utterance = moment.utterance
        start = max(utterance.start, self.since)
        before = [one for one in self._said if one.end <= start - TALK["clause_seconds"]]
        start = min([start, *(one.start for one in self._said[len(before) :])])
        by_reader = (
            moment.speaker(moment.listening.holder, utterance.voice, "sentence").holder >= SPEAKER["holder"]
        )
        by_reader |= any(one.by_reader for one in self._said[len(before) :])
        runs: list[list[Written]] = []
        for word in moment.talk.place(start, utterance.end).inside:
            if not runs or word.start - runs[-1][-1].end >= TALK["clause_seconds"]:
                runs.append([])
            runs[-1].append(word)
        new = [_Said(run[0].start, run[-1].end, tuple(run), by_reader) for run in runs]
        unwritten = [_Said(start, utterance.end, (), by_reader)] if utterance.start > self.since else []
        self._said = (before + (new or unwritten))[-_TURNS_KEPT:]

    def was_read_before(self, at: float) -> bool:
        return any(one.end <= at and self._is_an_opening(one.words, one.by_reader) for one in self._said)

    def agreement(self, moment: Moment) -> Remark | None:
        """The reader's yes to a guess. "Oui, presque" is none, and nor is a yes with no guess before it."""
        if moment.utterance.unfinished:
            return None
        said = texts(moment.talk.place(self.since, moment.utterance.end).inside[-4:])
        heard = list(replies(moment, moment.listening.holder, ()))
        if len(heard) != 1 or heard[0].kind != "yes" or everyday(self._language).no.ends(said):
            return None
        before = self._from_the_opening(heard[0].start)
        quick = (
            before
            and len(before[0]) > READING["opening_words"]
            and moment.utterance.start > before[0][-1].end
        )
        return heard[0] if len(before) > 1 or quick else None

    def as_written(self, yes: Remark) -> dict[str, str] | None:
        """The cells of a row, if both the opening and the last guess were written."""
        opening, *later = self._from_the_opening(yes.start)
        if not (later and other_words(later[-1], self._language)):
            return None
        known, guess = everyday(self._language), texts(later[-1])
        while length := known.hedges.starts(guess) or known.leads.starts(guess):
            guess = guess[length:]
        text = joined(texts(opening), self._language)
        return {"opening": text[:1].upper() + text[1:], "ending": joined(guess, self._language)}

    def _from_the_opening(self, until: float) -> list[tuple[Written, ...]]:
        said = [
            (words, one.by_reader)
            for one in self._said
            if (words := tuple(word for word in one.words if word.middle < until)) or one.end < until
        ]
        first = next((rank for rank, one in enumerate(said) if self._is_an_opening(*one)), len(said))
        return [words for words, _ in said[first:]]

    def _is_an_opening(self, words: tuple[Written, ...], by_reader: bool) -> bool:
        long_enough = len(words) >= READING["opening_words"]
        return by_reader and long_enough and bool(other_words(words, self._language, self._echoes))

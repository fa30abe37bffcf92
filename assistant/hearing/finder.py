"""Step 4: find the phrases in transcribed speech, whatever the engine, and give them as evidence."""

import heapq
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from assistant.audio.samples import RATE
from assistant.hearing import loudness
from assistant.hearing.engine import Finding, Query, Transcribed
from assistant.hearing.segmenter import Speech
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import essential, find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import content_words, joined, words
from assistant.rules.evidence import LEVEL_STEP, UNSURE, YES, Hit, Phrase, Utterance, Word

_WORTH_TELLING = UNSURE - 2
# An opening may be misread, so it is enough that the transcript is this like it.
_OPENING_READ = 0.7
# A longer form that scores within this of the best was said too, and tells better where the phrase lies.
_ALSO_SAID = 2.0
# What follows the wake word may be a single syllable, so a plain wake word vouches for it.
_WEAKEST_ORDER, _WAKE_VOUCHES = -1.5, 3.0
# Commands are listened for all evening, so they must be plainer than an answer.
_COMMAND_MARGIN = 2.0
# Of the ways in which a pause could have cut a phrase, only those most like the transcript are tried.
_MOST_CUTS = 16
# In seconds.
_ROUGH_TIMES = 0.3
_CUT_MARGIN = 0.2
_LONGEST_PAUSE = 1.3


class PhraseFinder:
    def __init__(self, language: Language) -> None:
        self._language: Language = language
        self._wake = Phrase((LEXICONS[language].wake_word,), "command")
        self.restart()

    def restart(self) -> None:
        self._lately: deque[Transcribed] = deque(maxlen=3)
        self._woken: Hit | None = None

    def utterance(self, heard: Transcribed, phrases: Sequence[Phrase]) -> Utterance:
        speech, phrases = heard.speech, self._with_shortlists(heard, phrases)
        hits = self._hits(heard, [phrase for phrase in phrases if phrase.role == "opening"])
        read = {hit.phrase.forms[0]: hit.end - _ROUGH_TIMES for hit in hits if hit.score >= YES}
        by_start = defaultdict(list)
        for phrase in phrases:
            if phrase.role in ("answer", "watched"):
                by_start[read.get(phrase.follows, 0.0)].append(phrase)
        for since, some in by_start.items():
            hits += self._hits(heard, some, since)
        hits += self._commands(heard, [phrase for phrase in phrases if phrase.role == "command"])
        self._lately.append(heard)
        return Utterance(
            speech.speech_start,
            speech.speech_end,
            heard.transcription.text,
            tuple(hit for hit in hits if hit.score >= _WORTH_TELLING and not _may_go_on(hit, speech)),
            unfinished=speech.cut,
            words=tuple(Word(word.text, *_within(speech, word)) for word in heard.transcription.words),
            levels=tuple(loudness.levels(speech.samples, round(LEVEL_STEP * RATE)).round(1).tolist()),
            levels_start=speech.start + loudness.FRAME / 2 / RATE,
            microphone=speech.microphone,
            silent=speech.silent,
        )

    def _with_shortlists(self, heard: Transcribed, phrases: Sequence[Phrase]) -> Sequence[Phrase]:
        repertoires = [phrase.repertoire for phrase in phrases if phrase.repertoire]
        if not repertoires:
            return phrases
        said: list[Word] = []
        for one in (
            one for one in (*self._lately, heard) if one.speech.microphone == heard.speech.microphone
        ):
            said = [word for word in said if (word.start + word.end) / 2 < one.speech.speech_start]
            said += (Word(word.text, *_within(one.speech, word)) for word in one.transcription.words)
        more = (phrase for one in repertoires for phrase in one.phrases(said, heard.speech.speech_start))
        by_words = {(phrase.forms, phrase.follows): phrase for phrase in more}
        for phrase in phrases:
            by_words.pop((phrase.forms, phrase.follows), None)
        return [*phrases, *by_words.values()]

    def _hits(self, heard: Transcribed, phrases: Sequence[Phrase], since: float = 0.0) -> list[Hit]:
        texts = {phrase: _texts(phrase, self._language) for phrase in phrases}
        return self._best(heard, texts, since, self._across_the_pause(heard, texts))

    def _best(
        self,
        heard: Transcribed,
        texts: Mapping[Phrase, Sequence[str]],
        since: float = 0.0,
        resumed: Mapping[str, Finding] | None = None,
    ) -> list[Hit]:
        """Each phrase, by the best of its texts."""
        queries = [
            Query(text, expected=phrase.role in ("answer", "command") or bool(since))
            for phrase, own in texts.items()
            for text in own
        ]
        scored = heard.transcription.score(queries, since) if queries else {}
        written = _Written(
            [word for word in heard.transcription.words if word.start >= since], self._language
        )
        hits = []
        for phrase, own in texts.items():
            found = []
            for text in own:
                # An answer is judged on its sound. "Oui" is too likely in silence to gain by that.
                finding = scored.get(text)
                if phrase.role != "answer" and not (finding and finding.score >= YES):
                    finding = written.find(text, misread=phrase.role == "opening") or finding
                if finding:
                    found.append((text, Hit(phrase, finding.score, *_within(heard.speech, finding))))
                if resumed and (whole := resumed.get(text)):
                    found.append((text, Hit(phrase, whole.score, whole.start, whole.end)))
            if found:
                best = max(hit.score for _, hit in found)
                said = [pair for pair in found if pair[1].score >= min(best, max(best - _ALSO_SAID, YES))]
                hits.append(replace(max(said, key=lambda pair: len(pair[0]))[1], score=best))
        return hits

    def _across_the_pause(
        self, heard: Transcribed, texts: Mapping[Phrase, Sequence[str]]
    ) -> dict[str, Finding]:
        """A pause cuts a phrase in two, and neither half is the phrase: "tempête… tropicale"."""
        speech = heard.speech
        before = next((one for one in reversed(self._lately) if _pause_between(one.speech, speech)), None)
        if before is None:
            return {}
        last = "".join(sounds(word.text, self._language) for word in before.transcription.words[-1:])
        cuts = (cut for own in texts.values() for text in own for cut in _halves(text, self._language))
        halves = heapq.nlargest(_MOST_CUTS, cuts, key=lambda cut: fuzz.ratio(cut.last_sounds, last))
        heads = before.transcription.score([Query(cut.head) for cut in halves]) if halves else {}
        ended = before.speech.speech_end - _ROUGH_TIMES
        halves = [
            one for one in halves if (at := heads.get(one.head)) and at.score >= YES and at.end >= ended
        ]
        tails = heard.transcription.score([Query(cut.tail, True) for cut in halves]) if halves else {}
        wholes = [
            (text, Finding(min(heads[head].score, rest.score), heads[head].start, _within(speech, rest)[1]))
            for text, head, tail, _ in halves
            if (rest := tails.get(tail)) and rest.start <= speech.speech_start + _ROUGH_TIMES
        ]
        return dict(sorted(wholes, key=lambda pair: pair[1].score))

    def _commands(self, heard: Transcribed, commands: Sequence[Phrase]) -> list[Hit]:
        """Orders are scored only after the wake word, which may have ended the previous speech."""
        [wake_word] = self._wake.forms
        lead = f"{wake_word}, "
        orders = {one: [form[len(lead) :] for form in one.forms if form.startswith(lead)] for one in commands}
        replies = {one: [form for form in one.forms if not form.startswith(wake_word)] for one in commands}
        hits = {hit.phrase: hit for hit in self._best(heard, replies)}
        if not any(form.startswith(wake_word) for phrase in commands for form in phrase.forms):
            return list(hits.values())
        wakes = [hit for hit in self._best(heard, {self._wake: [wake_word]}) if hit.score >= YES]
        wake = self._woken = next(iter(wakes), self._woken)
        if wake is None or not (wakes or -0.1 <= heard.speech.speech_start - wake.end <= _LONGEST_PAUSE):
            return list(hits.values())
        for order in self._best(
            heard, orders, since=max(wake.end - _ROUGH_TIMES, (wake.start + wake.end) / 2)
        ):
            if order.score >= _WEAKEST_ORDER and not order.within(wake.start, wake.end):
                score = order.score + min(wake.score, _WAKE_VOUCHES) - _COMMAND_MARGIN
                hits[order.phrase] = Hit(order.phrase, score, wake.start, order.end)
        for phrase in commands:
            # A command that starts with a name has no fixed words to score.
            if wake_word in phrase.forms:
                hits.setdefault(
                    phrase, wake if phrase == self._wake else replace(wake, phrase=phrase, score=YES)
                )
        return list(hits.values())


class _Written:
    """Finds a text among the transcript's words."""

    def __init__(self, heard: Sequence[Word], language: Language) -> None:
        self._words = heard
        self._text = " ".join(word.text for word in heard)
        self._sounds = sounds(self._text, language)
        self._language: Language = language

    def find(self, text: str, misread: bool) -> Finding | None:
        # A quick test first, as there may be thousands of texts.
        if not fuzz.partial_ratio(
            sounds(text, self._language), self._sounds, score_cutoff=100 * _OPENING_READ
        ):
            return None
        match = find(text, self._text, self._language)
        if not (match.certain or (misread and match.similarity >= _OPENING_READ)):
            return None
        first, last = (self._words[min(n, len(self._words) - 1)] for n in (match.first, match.last))
        return Finding(YES, first.start, last.end)


@lru_cache(maxsize=8192)
def _texts(phrase: Phrase, language: Language) -> tuple[str, ...]:
    """Players often drop an answer's article."""
    shorter = [] if phrase.role == "opening" else [essential(form, language) for form in phrase.forms]
    by_words = {tuple(words(text, language)): text for text in (*shorter, *phrase.forms)}
    return tuple(text for parts, text in by_words.items() if parts)


class _Cut(NamedTuple):
    """`last_sounds` are those of the head's last word."""

    text: str
    head: str
    tail: str
    last_sounds: str


@lru_cache(maxsize=8192)
def _halves(text: str, language: Language) -> tuple[_Cut, ...]:
    """Each way to cut it with some sense on both sides."""
    parts = words(text, language)
    cuts = (
        _Cut(text, joined(parts[:n], language), joined(parts[n:], language), sounds(parts[n - 1], language))
        for n in range(1, len(parts))
    )
    return tuple(
        cut for cut in cuts if content_words(cut.head, language) and content_words(cut.tail, language)
    )


def _pause_between(first: Speech, second: Speech) -> bool:
    gap = second.speech_start - first.speech_end
    return first.microphone == second.microphone and not first.cut and 0 < gap <= _LONGEST_PAUSE


def _within(speech: Speech, timed: Finding | Word) -> tuple[float, float]:
    start = min(max(timed.start, speech.speech_start), speech.speech_end - LEVEL_STEP)
    return start, max(min(timed.end, speech.speech_end), start + LEVEL_STEP)


def _may_go_on(hit: Hit, speech: Speech) -> bool:
    """At a cut, "pois" may be the start of "poisson". The next stretch will tell."""
    return speech.cut and hit.end > speech.speech_end - _CUT_MARGIN and hit.phrase.role != "opening"

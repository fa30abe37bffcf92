"""Was *this* said? Whisper weighs the expected words against the audio, and against its own taste.

On a lone word its transcript is often wrong, yet it still finds the right text far likelier than with
nothing to hear. A logistic regression turns that, the transcript's resemblance and the fit of the
phonemes into log-odds.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.audio.samples import Samples
from assistant.hearing.spotter import spotter_for
from assistant.hearing.whisper.model import Encoded, Tokens, Vocabulary, Weighed, WhisperModel
from assistant.hearing.whisper.phonemes import MOST_SOUNDS, SPOTTED, PhonemeTrack, network_for
from assistant.hearing.whisper.transcript import Place, Transcript
from assistant.languages.language import Language
from assistant.languages.matching import essential
from assistant.languages.sounds import sounds
from assistant.languages.spelling import joined, words
from assistant.rules.evidence import Syllable

_PerToken: TypeAlias = NDArray[np.float64]

# How much of the model's taste is taken off when choosing between spellings and places.
_TASTE_SHARE = 0.75
# A token under this log probability was hardly said, however well the others fit.
_UNSAID = -6
_LONG_TEXT = 20
_QUICKEST_SOUND = 0.035


@dataclass(frozen=True)
class Query:
    """Words to weigh. `after` is what is known to come before them in this window, if anything."""

    text: str
    after: str = ""


@dataclass(frozen=True)
class Finding:
    """The terms of the regression, and where in the window the words would be, in seconds.

    They are not really `placed` if the alignment has crammed them into too short a time. They have
    `syllables` if their phonemes were spotted, which times them better.
    """

    terms: tuple[float, ...]
    start: float
    end: float
    placed: bool
    syllables: tuple[Syllable, ...] = ()
    phoneme_terms: tuple[float, ...] = ()


@dataclass(frozen=True)
class Reading:
    """A window as one model heard it, and as its spotter did if it has one.

    It keeps the texts `weighed` on it, as they may be asked again.
    """

    audio: Encoded
    transcript: Transcript
    phonemes: PhonemeTrack | None
    spotted: PhonemeTrack | None = None
    weighed: dict[Tokens, Weighed] = field(default_factory=dict)


@dataclass(frozen=True)
class _Candidate:
    """One way that the words could be written. Taste is taken `in_context` if the lead may foretell them."""

    lead: Tokens
    text: Tokens
    in_context: bool = False


class Scorer:
    """One model's share of the work."""

    def __init__(self, model: WhisperModel, vocabulary: Vocabulary, language: Language) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._language: Language = language
        self._full_stop = vocabulary.tokens(".")
        self._network = network_for(model.hush, language)
        self.spotter = spotter_for(model, language)

    def expect(self, texts: Sequence[str]) -> None:
        nothing = Transcript((), self._vocabulary, self._language)
        for text in texts:
            for candidate in self._candidates(nothing, Query(text), nothing.place(text)):
                self._taste(candidate)

    def encode(self, samples: Samples) -> Encoded:
        return self._model.encode(samples)

    def read(self, audio: Encoded, samples: Samples) -> Reading:
        transcript = Transcript(self._model.transcribe(audio), self._vocabulary, self._language)
        phonemes = self._network.track(audio) if self._network else None
        return Reading(audio, transcript, phonemes, self.spotter.track(samples) if self.spotter else None)

    def weigh(self, reading: Reading, queries: Sequence[Query]) -> list[Finding]:
        places = [reading.transcript.place(essential(query.text, self._language)) for query in queries]
        candidates = [
            self._candidates(reading.transcript, *pair) for pair in zip(queries, places, strict=True)
        ]
        texts = {one: one.lead + one.text + self._full_stop for own in candidates for one in own}
        if new := [text for text in dict.fromkeys(texts.values()) if text not in reading.weighed]:
            reading.weighed.update(zip(new, self._model.weigh(reading.audio, new), strict=True))
        weighed = {one: reading.weighed[text] for one, text in texts.items()}
        findings = []
        for query, place, own in zip(queries, places, candidates, strict=True):
            pairs = {
                one: (weighed[one].log_probabilities[len(one.lead) : -1], self._taste(one)) for one in own
            }
            best = max(own, key=lambda one: (pairs[one][0] - _TASTE_SHARE * pairs[one][1]).sum())
            times = weighed[best].times
            terms = self._terms(query, place, *pairs[best])
            start, end = float(times[len(best.lead)]), float(times[-2])
            placed = end - start >= _QUICKEST_SOUND * len(sounds(query.text, self._language))
            findings.append(Finding(terms, start, end, placed))
        return findings

    def _terms(self, query: Query, place: Place, fits: _PerToken, tastes: _PerToken) -> tuple[float, ...]:
        length = max(len(sounds(essential(query.text, self._language), self._language)), 1)
        shrink = min(MOST_SOUNDS / length, 1)
        fit, taste = float(fits.sum()) * shrink, float(tastes.sum()) * shrink
        length = min(length, MOST_SOUNDS)
        root = math.sqrt(length)
        return (
            1.0,
            fit / root,
            taste / root,
            fit / length,
            math.log1p(-fit),
            root,
            place.resemblance * root,
            float(place.certain),
            math.sqrt(np.maximum(_UNSAID - fits, 0).sum() * shrink),
        )

    def _taste(self, candidate: _Candidate) -> _PerToken:
        lead = candidate.lead if candidate.in_context else ()
        return self._model.taste(lead + candidate.text)[len(lead) :]

    def _candidates(self, transcript: Transcript, query: Query, place: Place) -> list[_Candidate]:
        tokens = self._vocabulary.tokens
        text = " ".join(query.text.replace("<|", "").split()).strip(" ,.…")
        if any(map(str.isdigit, text)):
            # In silence a digit is so unlikely that any sound would seem to speak for it.
            text = joined(words(text, self._language), self._language)
        core = essential(text, self._language)
        earliest = 0
        if query.after:
            before = transcript.place(query.after)
            lead = tokens(f" {_capitalised(query.after)}")
            candidates = [_Candidate(transcript.tokens[: before.first] + lead, tokens(f" {text}"), True)]
            earliest = before.end
        else:
            # The case of the first letter counts for little in a long text.
            spellings = (_capitalised(text), _lower(text))[: 1 if len(text) > _LONG_TEXT else 2]
            candidates = [_Candidate((), tokens(f" {spelling}")) for spelling in spellings]
            if core != text.lower() and not place.first and len(text) <= _LONG_TEXT:
                candidates.append(_Candidate((), tokens(f" {_capitalised(core)}")))
        lead = transcript.tokens[: place.first]
        if place.first > earliest or (query.after and place.first == earliest and place.similarity > 0.7):
            written = self._vocabulary.text(transcript.tokens[place.first : place.end])
            space = " " * written[:1].isspace()
            spelling = _capitalised(core) if written.strip()[:1].isupper() else core
            candidates.append(_Candidate(lead, tokens(space + spelling)))
        if place.certain and place.first >= earliest:
            # Its own spelling of the same sounds: "couler" for "coulé", or "3" for "trois".
            candidates.append(_Candidate(lead, transcript.tokens[place.first : place.end]))
        return candidates


def combined(findings: Sequence[Finding]) -> Finding:
    """Models err differently, so their mean is better than the best of them."""
    terms = np.mean([finding.terms for finding in findings], axis=0)
    surest = max(findings, key=lambda one: (one.placed, one.terms[1] - _TASTE_SHARE * one.terms[2]))
    return replace(surest, terms=tuple(terms.tolist()))


def forgiving(finding: Finding) -> Finding:
    """Without the last term, which holds a missing word against a text. An opening may be misread."""
    return replace(finding, terms=(*finding.terms[:-1], 0.0))


def with_phonemes(finding: Finding, query: Query, track: PhonemeTrack) -> Finding:
    spot = track.find(query.text, query.after)
    if spot.fit < SPOTTED:
        return replace(finding, phoneme_terms=spot.terms)
    return Finding(finding.terms, spot.start, spot.end, True, spot.syllables, spot.terms)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]

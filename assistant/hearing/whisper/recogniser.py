"""Was *this* said? Whisper weighs a text against the sound, and against what it expects of silence.

On a lone word its transcript is often wrong, yet it still finds the right text far likelier than with nothing
to hear. Each text costs a pass of the decoder, so only those most like the transcript are weighed.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.calibration import MOST_SOUNDS, Calibration
from assistant.hearing.engine import Finding, Query
from assistant.hearing.phonemes.network import NETWORKS, PhonemeNetwork
from assistant.hearing.segmenter import Speech
from assistant.hearing.transcript import Place, Tokens, Transcript
from assistant.hearing.whisper.model import Vocabulary, Weighed, WhisperModel
from assistant.languages.articulation import resemblance
from assistant.languages.language import Language
from assistant.languages.sounds import sounds
from assistant.languages.spelling import joined, words

# How much of the model's own preference is taken off when choosing between spellings and places.
_PRIOR_SHARE = 0.75
# A token under this log probability was hardly said, however well the others fit.
_UNSAID = -6
_LONG_TEXT = 20
_MOST_EXPECTED, _MOST_OTHERS, _RESEMBLES = 6, 4, 0.72
_TINY_WIDTH = 384
# Nobody says tokens faster than this, in seconds.
_SHORTEST_TOKEN = 0.06
# From this fit, the phonemes tell when words were said better than the decoder's attention does.
_SPOTTED = -3.0
_SAME_ENCODER = 0.99


class _Spelling(NamedTuple):
    lead: Tokens
    tokens: Tokens


class WhisperRecogniser:
    def __init__(self, folder: Path, language: Language) -> None:
        self.language: Language = language
        self.vocabulary = Vocabulary(folder, language)
        self.model = WhisperModel(folder, self.vocabulary)
        self.network = _network_for(self.model, language)
        size = "tiny" if self.model.silence.states.shape[-1] <= _TINY_WIDTH else "base"
        self.calibration = Calibration(f"whisper-{size}{'-phonemes' * bool(self.network)}")

    def recognise(self, speech: Speech) -> "WhisperTranscription":
        return WhisperTranscription(self, speech)


def _network_for(model: WhisperModel, language: Language) -> PhonemeNetwork | None:
    """The one trained on this encoder, if any: users may bring a model of their own."""
    for path in NETWORKS.glob(f"{language}-whisper-*.safetensors"):
        network = PhonemeNetwork(path, language)
        known = network.weights["signature"]
        if known.shape == model.signature.shape and known @ model.signature > _SAME_ENCODER:
            return network
    return None


def _count_said(pieces: Sequence[str], times: Sequence[float]) -> int:
    """On a short window Whisper often starts its sentence again, in words that take no time."""
    stops = (count for count, piece in enumerate(pieces, 1) if piece.endswith((".", "?", "!")))
    unsaid = (n for n in stops if times[-1] - times[n] < _SHORTEST_TOKEN * (len(pieces) - n))
    return next(unsaid, len(pieces))


class WhisperTranscription:
    def __init__(self, recogniser: WhisperRecogniser, speech: Speech) -> None:
        self._model, self._vocabulary, self._start = recogniser.model, recogniser.vocabulary, speech.start
        self._calibration = recogniser.calibration
        self._language: Language = recogniser.language
        self._audio = self._model.encode(speech.samples)
        self._phonemes = recogniser.network.track(self._audio.frames) if recogniser.network else None
        self._weighed: dict[Tokens, Weighed] = {}
        tokens = self._model.transcribe(self._audio)
        times = (self._start + self._model.weigh(self._audio, [tokens])[0].times).tolist() if tokens else []
        tokens = tokens[: _count_said([self._vocabulary.text((one,)) for one in tokens], times)]
        self._transcript = Transcript(tokens, list(pairwise(times)), self._vocabulary.text, self._language)
        self.text, self.words = self._transcript.text, self._transcript.words

    def score(self, queries: Sequence[Query], since: float = 0.0) -> dict[str, Finding]:
        homophones = self._shortlist(queries, since)
        places = {text: self._transcript.place(text, since) for text in homophones}
        spellings = {text: self._spellings(text, place, since) for text, place in places.items()}
        stop = self._vocabulary.tokens(".")
        wholes = {one: one.lead + one.tokens + stop for own in spellings.values() for one in own}
        if new := [whole for whole in dict.fromkeys(wholes.values()) if whole not in self._weighed]:
            self._weighed.update(zip(new, self._model.weigh(self._audio, new), strict=True))
        findings: dict[str, Finding] = {}
        for text, own in spellings.items():
            fits = {one: self._weighed[wholes[one]].log_probabilities[len(one.lead) : -1] for one in own}
            best = max(own, key=lambda one: (fits[one] - _PRIOR_SHARE * self._model.prior(one.tokens)).sum())
            terms = self._terms(text, places[text], fits[best], self._model.prior(best.tokens))
            times = self._weighed[wholes[best]].times
            start, end = float(times[len(best.lead)]), float(times[-2])
            if self._phonemes:
                spot = self._phonemes.spot(text, max(since - self._start, 0))
                terms |= spot.terms
                start, end = (spot.start, spot.end) if spot.fit >= _SPOTTED else (start, end)
                if not spot.terms:
                    continue
            if self._start + (start + end) / 2 >= since:
                finding = Finding(
                    self._calibration.score(terms), self._start + start, self._start + end, terms
                )
                findings |= dict.fromkeys(homophones[text], finding)
        return findings

    def _shortlist(self, queries: Sequence[Query], since: float) -> dict[str, list[str]]:
        """The texts to weigh, each with those that sound the same."""
        written = sounds(" ".join(self._transcript.since(since)), self._language)
        by_sound = defaultdict(list)
        for query in queries:
            by_sound[sounds(query.text, self._language)].append(query)
        likeness = {
            sound: resemblance(sound, written)[0] * min(len(written) / len(sound), 1) ** 0.5
            for sound in by_sound
            if sound
        }
        # Of two that are as like it, the longer explains more.
        ranked = sorted(likeness, key=lambda sound: (-likeness[sound], -len(sound)))
        expected = [sound for sound in ranked if any(query.expected for query in by_sound[sound])]
        others = [sound for sound in ranked if likeness[sound] >= _RESEMBLES and sound not in expected]
        chosen = (by_sound[sound] for sound in expected[:_MOST_EXPECTED] + others[:_MOST_OTHERS])
        return {same[0].text: [query.text for query in same] for same in chosen}

    def _spellings(self, text: str, place: Place, since: float) -> list[_Spelling]:
        tokens, written = self._vocabulary.tokens, self._transcript.tokens
        text = " ".join(text.replace("<|", "").split()).strip(" ,.…")
        if any(map(str.isdigit, text)):
            # In silence a digit is so unlikely that any sound would seem to speak for it.
            text = joined(words(text, self._language), self._language)
        cased = text[:1].upper() + text[1:], text[:1].lower() + text[1:]
        lead, there = written[: place.first], self._vocabulary.text(written[place.first : place.end])
        spellings = []
        if not (lead and since > self._start):
            # The case of the first letter counts for little in a long text.
            spellings += [
                _Spelling((), tokens(f" {one}")) for one in cased[: 1 if len(text) > _LONG_TEXT else 2]
            ]
        if lead:
            space = " " * (not there or there[0].isspace())
            spellings.append(_Spelling(lead, tokens(space + cased[not there.strip()[:1].isupper()])))
        if place.certain:
            # Its own spelling of the same sounds: "couler" for "coulé", or "3" for "trois".
            spellings.append(_Spelling(lead, written[place.first : place.end]))
        return spellings

    def _terms(
        self, text: str, place: Place, fits: NDArray[np.float64], priors: NDArray[np.float64]
    ) -> dict[str, float]:
        length = len(sounds(text, self._language))
        shrink, counted = min(MOST_SOUNDS / length, 1), min(length, MOST_SOUNDS)
        root, fit = math.sqrt(counted), float(fits.sum()) * shrink
        return {
            "fit": fit / root,
            "fit_per_sound": fit / counted,
            "log_misfit": math.log1p(max(-fit, 0)),
            "prior": float(priors.sum()) * shrink / root,
            "length": root,
            "resemblance": place.resemblance * root,
            "certain": float(place.certain),
            "wordless": float(not self.words),
            "unsaid": math.sqrt(np.maximum(_UNSAID - fits, 0).sum() * shrink),
        }

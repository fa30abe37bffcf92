"""Was *this* said? Parakeet cannot be told the language, and often writes nothing for a lone word.

So it hears a sentence of the language before each stretch, and every text is fitted to the sound itself,
both as tokens and as phonemes.
"""

import heapq
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from statistics import fmean

import numpy as np
import soundfile
from rapidfuzz import fuzz

from assistant.audio.samples import RATE
from assistant.hearing import loudness
from assistant.hearing.calibration import MOST_SOUNDS, Calibration
from assistant.hearing.engine import Finding, Query
from assistant.hearing.parakeet.model import FRAME_SECONDS, Encoded, ParakeetModel
from assistant.hearing.parakeet.search import Alignment, Search, Spelling
from assistant.hearing.phonemes.network import NETWORKS, PhonemeNetwork
from assistant.hearing.segmenter import Speech
from assistant.hearing.transcript import Place, Transcript
from assistant.languages.language import LEXICONS, Language, folder_of
from assistant.languages.sounds import sounds
from assistant.languages.spelling import joined, words
from assistant.rules.evidence import Word

# How much of the predictor's own preference is taken off when choosing between spellings.
_PRIOR_SHARE = 0.3
# The log probability under which a text is given up: one that is expected, and any other.
_HOPELESS = {True: -9.0, False: -5.0}
# Of the expected texts whose tokens were given up, so many go by their phonemes alone, from this fit.
_MOST_SPOTTED, _LEAST_SPOTTED = 8, -4.0
_NO_ALIGNMENT = Alignment(fit=0, start=0, end=0, tokens=0, prior=0, rival=0, unsaid=0)
# Fits of a written word's phonemes.
_INVENTED, _PLAINLY_SAID = -3.0, -1.5
# How likely a blank must be to win: at first, and if nothing was written.
_BLANK, _INSISTENT_BLANK = 0.5, 0.98
_HOMOPHONE_LIKE = 85
_ROOM_AFTER = 0.2


class ParakeetRecogniser:
    def __init__(self, folder: Path, language: Language) -> None:
        self.model = model = ParakeetModel(folder)
        self.language: Language = language
        self.calibration = Calibration(f"parakeet-{language}")
        self.network = PhonemeNetwork(NETWORKS / "parakeet.safetensors", language)
        self.context = model.as_context(
            soundfile.read(folder_of(language) / "context.opus", dtype="float32")[0]
        )
        written = set(f"{LEXICONS[language].letters}0123456789 '-,.!?")
        self.own_tokens = np.array([bool(one) and written.issuperset(one.lower()) for one in model.pieces])
        self.spellings = lru_cache(maxsize=8192)(self._spellings)

    def recognise(self, speech: Speech) -> "ParakeetTranscription":
        return ParakeetTranscription(self, self.encode(speech), speech)

    def encode(self, speech: Speech) -> Encoded:
        # A stretch ends right after its last word, which is heard better with some of the room behind it.
        room = speech.samples[: int(min(speech.speech_start - speech.start, _ROOM_AFTER) * RATE)]
        return self.model.encode(np.concatenate([speech.samples, room[::-1]]), self.context)

    def _spellings(self, text: str) -> tuple[Spelling, ...]:
        """As a sentence of its own, within one, and after an elision such as "l'"."""
        lexicon, tokens = LEXICONS[self.language], self.model.tokens
        text = " ".join(text.replace("’", "'").replace(",", " ").split()).strip(" .…!?")
        if not all(one.isalpha() or one in " '-" for one in text):
            text = joined(words(text, self.language), self.language)
        spellings = [
            Spelling((), tokens(text[:1].upper() + text[1:])),
            Spelling(tokens(lexicon.lead_in), tokens(text[:1].lower() + text[1:])),
        ]
        if text[:1].isupper():
            spellings.append(Spelling(tokens(lexicon.lead_in), tokens(text)))
        if lexicon.elisions and re.match("[aeiouyøẼÃÕ]", sounds(text, self.language)):
            lead = f"{lexicon.lead_in} {next(iter(lexicon.elisions))}"
            spellings.append(Spelling(tokens(lead), tokens(lead + text)[len(tokens(lead)) :]))
        return tuple(spellings)


class ParakeetTranscription:
    def __init__(self, recogniser: ParakeetRecogniser, encoded: Encoded, speech: Speech) -> None:
        self._recogniser, self._start = recogniser, speech.start
        self._search = Search(recogniser.model, encoded.frames)
        self._phonemes = recogniser.network.track(encoded.layers)
        self._language: Language = recogniser.language
        self._spoken = speech.speech_start, speech.speech_end
        self._transcript = self._written(_BLANK)
        if not self._transcript.words:
            # It often writes nothing for a few plain words.
            pressed = self._written(_INSISTENT_BLANK)
            if pressed.words and fmean(map(self._fit, pressed.words)) >= _PLAINLY_SAID:
                self._transcript = pressed
        self.text, self.words = self._transcript.text, self._transcript.words
        self._levels = loudness.levels(speech.samples, int(FRAME_SECONDS * RATE / 2))

    def score(self, queries: Sequence[Query], since: float = 0.0) -> dict[str, Finding]:
        written = sounds(" ".join(self._transcript.since(since)), self._language)
        spellings: dict[str, tuple[Spelling, ...]] = {}
        bounds: dict[Spelling, float] = {}
        for query in sorted(queries, key=lambda query: query.expected):
            spellings[query.text] = self._spellings(query, written, since)
            bounds |= dict.fromkeys(spellings[query.text], _HOPELESS[query.expected])
        first_frame = max(math.ceil((since - self._start) / FRAME_SECONDS), 0)
        aligned = self._search.align(bounds, first_frame)
        best = {
            text: max(fits, key=lambda one: one.fit - _PRIOR_SHARE * one.prior)
            for text, own in spellings.items()
            if (fits := [aligned[spelling] for spelling in own if spelling in aligned])
        }
        given_up = dict.fromkeys(query.text for query in queries if query.expected and query.text not in best)
        texts = [*best, *heapq.nlargest(_MOST_SPOTTED, given_up, key=self._phonemes.best_possible)]
        return {text: finding for text in texts if (finding := self._finding(text, best.get(text), since))}

    def _written(self, blank: float) -> Transcript:
        """The model likes to finish a sentence that breaks off, as an opening does, with words never said."""
        tokens, frames = self._search.likeliest(self._recogniser.own_tokens, blank)
        times = [(self._time(first), self._time(end)) for first, end in frames]
        whole = Transcript(tokens, times, self._recogniser.model.text, self._language)
        said = len(whole.words)
        while said and self._fit(whole.words[said - 1]) < _INVENTED:
            said -= 1
        return Transcript(
            tokens[: whole.tokens_before(said)], times, self._recogniser.model.text, self._language
        )

    def _fit(self, word: Word) -> float:
        return self._phonemes.spot(word.text, max(word.start - self._start - _ROOM_AFTER, 0)).fit

    def _finding(self, text: str, aligned: Alignment | None, since: float) -> Finding | None:
        spot = self._phonemes.spot(text, max(since - self._start, 0))
        if not spot.terms or (aligned is None and spot.fit < _LEAST_SPOTTED):
            return None
        first, end = spot.start / FRAME_SECONDS, spot.end / FRAME_SECONDS
        best = aligned or replace(_NO_ALIGNMENT, start=first, end=end)
        terms = self._terms(text, best, self._transcript.place(text, since)) | spot.terms
        terms["apart"] = min(abs(best.start + best.end - first - end) / 2 * FRAME_SECONDS, 0.5)
        alone = {"": 1.0, "_length": terms["length"], "_misfit": terms["phoneme_log_misfit"]}
        terms |= {f"unaligned{name}": term * (aligned is None) for name, term in alone.items()}
        score = self._recogniser.calibration.score(terms)
        return Finding(score, self._time(best.start), self._time(best.end), terms)

    def _spellings(self, query: Query, written: str, since: float) -> tuple[Spelling, ...]:
        """With the transcript's own, if it has the same sounds: "couler" for "coulé", or "3" for "trois"."""
        usual, wanted = self._recogniser.spellings(query.text), sounds(query.text, self._language)
        if not (query.expected and fuzz.partial_ratio(wanted, written, score_cutoff=_HOMOPHONE_LIKE)):
            return usual
        place, tokens = self._transcript.place(query.text, since), self._transcript.tokens
        own = Spelling(tokens[: place.first], tokens[place.first : place.end])
        return (*usual, own) if place.certain else usual

    def _terms(self, text: str, best: Alignment, place: Place) -> dict[str, float]:
        length = max(len(sounds(text, self._language)), 1)
        shrink, counted = min(MOST_SOUNDS / length, 1), min(length, MOST_SOUNDS)
        root, fit = math.sqrt(counted), min(best.fit, 0) * shrink
        levels = self._levels[max(int(2 * best.start) - 2, 0) : int(2 * best.end) + 2]
        return {
            "fit": fit / root,
            "log_misfit": math.log1p(-fit),
            "prior": best.prior * shrink / root,
            "rival": best.rival * shrink / root,
            "unsaid": math.sqrt(best.unsaid * shrink),
            "length": root,
            "tokens": math.sqrt(best.tokens * shrink),
            "resemblance": place.resemblance * root,
            "similarity": place.similarity * root,
            "certain": float(place.certain),
            "wordless": float(not self.words),
            "early": float(np.clip(self._spoken[0] - self._time(best.end) + _ROOM_AFTER, 0, 0.4)),
            "late": float(np.clip(self._time(best.start) - self._spoken[1] + _ROOM_AFTER, 0, 0.4)),
            "faint": min(float(self._levels.max() - levels.max()), 20) / 10 if len(levels) else 2.0,
            "crammed": max(math.log(length / (best.end - best.start + 1)), 0),
        }

    def _time(self, frame: float) -> float:
        return self._start + frame * FRAME_SECONDS

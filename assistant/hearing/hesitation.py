"""A pause cuts a phrase into two windows, and neither is the phrase: "tempête… tropicale"."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.hearing.shortlist import Transcripts
from assistant.hearing.windows import Window
from assistant.languages.language import Language
from assistant.languages.matching import essential
from assistant.languages.spelling import words
from assistant.rules.evidence import YES, Hit, Phrase, Utterance

# In seconds.
_LONGEST_PAUSE, _LONGEST_HALF, _LONGEST_WHOLE = 1.2, 3.0, 4.8
_KEPT, _SHORTEST_REST = 0.04, 0.3
# The two transcripts must be this like the phrase, and this much more like it than either is alone.
_RESEMBLES, _GAINED = 0.6, 0.05


class Hesitations:
    def __init__(self, language: Language) -> None:
        self._language: Language = language
        self._lately: deque[tuple[Window, Utterance]] = deque(maxlen=3)

    def restart(self) -> None:
        self._lately.clear()

    def mended(
        self,
        window: Window,
        heard: Utterance,
        phrases: Sequence[Phrase],
        judge: Callable[[Window, Sequence[Phrase]], Utterance],
    ) -> Utterance:
        """What was `heard`, with the phrases that began before the pause."""
        if window.cut:
            return heard
        before = [pair for pair in self._lately if 0 < heard.start - pair[1].end <= _LONGEST_PAUSE]
        self._lately.append((window, heard))
        if not (before and (halved := self._halved(before[-1][1], heard, phrases))):
            return heard
        openings = {phrase.forms[0] for phrase in halved if phrase.role == "opening"}
        asked = [phrase for phrase in phrases if phrase in halved or phrase.follows in openings]
        hits = judge(_spliced(before[-1][0], window), asked).hits
        plain = [hit for hit in hits if hit.score >= YES]
        whole = [hit for hit in plain if hit.phrase in halved and _spans_the_pause(hit, plain, heard.start)]
        whole += [hit for hit in hits if any(hit.phrase.follows == one.phrase.forms[0] for one in whole)]
        return replace(heard, hits=tuple({hit.phrase: hit for hit in (*heard.hits, *whole)}.values()))

    def _halved(self, first: Utterance, second: Utterance, phrases: Sequence[Phrase]) -> list[Phrase]:
        """The answers and openings that the two may hold between them."""
        if second.end - second.start > _LONGEST_HALF:
            return []
        settled = {hit.phrase for hit in second.hits if hit.score >= YES}
        apart = Transcripts([first.transcript, second.transcript], self._language)
        together = Transcripts([f"{first.transcript} {second.transcript}"], self._language)
        return [
            phrase
            for phrase in phrases
            if phrase.role in ("answer", "opening") and phrase not in settled
            if any(
                together.resemblance(core) >= max(_RESEMBLES, apart.resemblance(core) + _GAINED)
                for core in (essential(form, self._language) for form in phrase.forms)
                if len(words(core, self._language)) > 1
            )
        ]


def _spans_the_pause(hit: Hit, plain: Sequence[Hit], resumed: float) -> bool:
    """An opening must go on well past it, or a guess that waited for it would seem to run on."""
    endings = (one.start for one in plain if one.phrase.follows == hit.phrase.forms[0])
    return hit.phrase.role != "opening" or min((hit.end, *endings)) >= resumed + _SHORTEST_REST


def _spliced(first: Window, second: Window) -> Window:
    """The two without the pause. Only the second keeps its place in time."""

    def split(window: Window, at: float) -> list[Samples]:
        return np.split(window.samples, [max(int((at - window.start) * RATE), 0)])

    halves = split(first, first.speech_end + _KEPT)[0], split(second, second.speech_start - _KEPT)[1]
    samples = np.concatenate(halves)[-int(_LONGEST_WHOLE * RATE) :]
    start = second.end - len(samples) / RATE
    speech_start = second.speech_start - 2 * _KEPT - (first.speech_end - first.speech_start)
    return replace(second, samples=samples, start=start, speech_start=max(speech_start, start))

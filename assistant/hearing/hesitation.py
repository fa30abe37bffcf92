"""A guesser may hesitate in the middle of an answer, which then lies in two windows: "tempête… tropicale"."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.hearing.shortlist import Transcripts
from assistant.hearing.windows import Window
from assistant.referee.evidence import YES, Phrase, Utterance
from assistant.text.language import Language
from assistant.text.matching import essential
from assistant.text.spelling import words

# In seconds.
_LONGEST_PAUSE, _LONGEST_HALF, _KEPT = 1.2, 1.8, 0.04
# The two transcripts must be this like the answer, and this much more like it than either is alone.
_RESEMBLES, _GAINED = 0.6, 0.05


def halved(
    first: Utterance, second: Utterance, phrases: Sequence[Phrase], language: Language
) -> list[Phrase]:
    """The answers that neither holds, but that the two may."""
    halves = (first, second)
    if not 0 < second.start - first.end <= _LONGEST_PAUSE or any(
        half.unfinished or half.end - half.start > _LONGEST_HALF for half in halves
    ):
        return []
    heard = {hit.phrase for half in halves for hit in half.hits if hit.score >= YES}
    apart = Transcripts([first.transcript, second.transcript], language)
    together = Transcripts([f"{first.transcript} {second.transcript}"], language)
    return [
        phrase
        for phrase in phrases
        if phrase.role == "answer" and phrase not in heard
        if any(
            together.resemblance(core) >= max(_RESEMBLES, apart.resemblance(core) + _GAINED)
            for core in (essential(form, language) for form in phrase.forms)
            if len(words(core, language)) > 1
        )
    ]


def spliced(first: Window, second: Window) -> Window:
    """The two without the pause. Only the second keeps its place in time."""

    def split(window: Window, at: float) -> list[Samples]:
        return np.split(window.samples, [max(int((at - window.start) * RATE), 0)])

    samples = np.concatenate(
        [split(first, first.speech_end + _KEPT)[0], split(second, second.speech_start - _KEPT)[1]]
    )
    start = second.end - len(samples) / RATE
    return replace(
        second, samples=samples, start=start, speech_start=start + first.speech_start - first.start
    )

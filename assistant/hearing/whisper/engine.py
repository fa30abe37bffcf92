"""Hearing with Whisper: which windows are judged, when, and by how many models."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from assistant.audio.samples import RATE, Samples
from assistant.hearing.hesitation import Hesitations
from assistant.hearing.lookout import Lookout
from assistant.hearing.whisper.examiner import CUT_MARGIN, Examiner
from assistant.hearing.whisper.panel import Panel
from assistant.hearing.windows import Pace, Window, Windower
from assistant.languages.language import Language
from assistant.rules.evidence import UNSURE, Hit, Phrase, Utterance

# A lone answer this plain to the smaller model does not wait for the larger.
_PLAIN = 1.5
_LONGEST_LONE_ANSWER, _UNEXPLAINED_SECONDS = 1.8, 0.45
# A window that is still open must be surer of an answer, since it is an extra chance to err.
_SURE_EARLY = 0.3
# Given more than this at once, it is behind.
_BACKLOG = RATE // 8

_WATCHFUL, _KEEN, _UNHURRIED, _RELAXED = Pace(glimpse=4), Pace(), Pace(most=70), Pace(least=20, most=70)


class WhisperEngine:
    """An `Engine`. `folders` hold one model or two, the smaller first."""

    def __init__(self, folders: Sequence[Path], language: Language) -> None:
        self._panel = Panel(folders, language)
        self._examiner = Examiner(self._panel, language)
        self._windower = Windower()
        self._lookout = Lookout(self._panel.spotter, language) if self._panel.spotter else None
        self._expected: list[str] = []
        self._hesitations = Hesitations(language)
        self._woken: Hit | None = None

    def feed(self, samples: Samples, phrases: Sequence[Phrase]) -> list[Utterance]:
        answers = [phrase for phrase in phrases if phrase.role == "answer"]
        if (expected := [phrase.forms[0] for phrase in answers]) != self._expected:
            self._expected = expected
            self._panel.expect(expected)
        self._windower.pace = self._pace(answers)
        windows = self._windower.feed(samples)
        heard = (
            self._judge_early(window, phrases) if window.glimpse else self._judge_closed(window, phrases)
            for window in (_latest(windows) if len(samples) > _BACKLOG else windows)
        )
        return [utterance for utterance in heard if utterance]

    def flush(self, phrases: Sequence[Phrase]) -> list[Utterance]:
        return [self._judge(replace(window, cut=False), phrases) for window in self._windower.flush()]

    def restart(self) -> None:
        self._windower.restart()
        self._hesitations.restart()
        self._woken = None
        if self._lookout:
            self._lookout.restart()

    def shed(self, shedding: bool) -> None:
        """Do with the smaller model, and with fewer windows."""
        self._panel.seat(1 if shedding else None)

    def _pace(self, answers: Sequence[Phrase]) -> Pace:
        if self._panel.alone or not answers:
            return _RELAXED if self._panel.alone else _UNHURRIED
        # Several bold words make one guess, which is not over when the first is heard.
        each_settles = len(answers) == 1 or all(phrase.follows for phrase in answers)
        return _WATCHFUL if self._lookout and each_settles else _KEEN

    def _judge_closed(self, window: Window, phrases: Sequence[Phrase]) -> Utterance:
        lone = not window.cut and window.speech_end - window.speech_start <= _LONGEST_LONE_ANSWER
        heard = self._judge(window, phrases, _is_a_plain_answer if lone else None)
        if self._lookout:
            self._lookout.told(window.speech_end - 2 * CUT_MARGIN * window.cut)
        return self._hesitations.mended(window, heard, phrases, self._judge)

    def _judge_early(self, glimpse: Window, phrases: Sequence[Phrase]) -> Utterance | None:
        """Only an answer is told early. The window is judged again when it closes."""
        if not (self._lookout and (sighting := self._lookout.sighting(glimpse, phrases))):
            return None
        hit = sighting.hit
        if sighting.plain:
            heard = Utterance(hit.start, hit.end, hit.phrase.forms[0], (hit,), unfinished=True)
        else:
            heard = self._judge(glimpse, phrases, lambda glance: not UNSURE <= _score(hit, glance) < _PLAIN)
            if _score(hit, heard) < _SURE_EARLY:
                return None
        self._lookout.told(hit.end)
        return replace(heard, hits=tuple(one for one in heard.hits if one.phrase.role != "command"))

    def _judge(
        self, window: Window, phrases: Sequence[Phrase], settles: Callable[[Utterance], bool] | None = None
    ) -> Utterance:
        """If what the smaller model hears `settles` it, the larger is not waited for."""
        readings = self._panel.read(window.samples)
        for count in range(1 if settles else len(readings), len(readings) + 1):
            ready = [reading.result() for reading in readings[:count]]
            examined = self._examiner.examine(window, ready, phrases, self._woken)
            if settles and settles(examined.utterance):
                break
        for reading in readings:
            reading.cancel()
        if not window.glimpse:
            self._woken = examined.woken
        return examined.utterance


def _latest(windows: Sequence[Window]) -> list[Window]:
    """Several come at once when the engine is behind. It skips those that a later one makes needless."""
    return [
        window
        for number, window in enumerate(windows, 1)
        if not any(
            window.glimpse or (later.start <= window.start and not later.glimpse)
            for later in windows[number:]
        )
    ]


def _score(sighted: Hit, utterance: Utterance) -> float:
    return next((hit.score for hit in utterance.hits if hit.phrase == sighted.phrase), -math.inf)


def _is_a_plain_answer(utterance: Utterance) -> bool:
    seconds = utterance.end - utterance.start
    return any(
        hit.phrase.role == "answer"
        and hit.score >= _PLAIN
        and seconds - (hit.end - hit.start) <= _UNEXPLAINED_SECONDS
        for hit in utterance.hits
    )

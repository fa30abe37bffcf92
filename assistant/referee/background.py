"""Tell the players from the room behind them, in which an engine also hears words."""

import math
from collections import defaultdict, deque
from statistics import median

from assistant.referee.numbers import BACKGROUND
from assistant.rules.evidence import TABLE, Utterance

_PEAKS_KEPT = 5


class Background:
    """It keeps, for each microphone, how loud the latest plain openings, answers and commands were."""

    def __init__(self) -> None:
        self._peaks: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_PEAKS_KEPT))

    def note(self, utterance: Utterance) -> None:
        plain = [
            utterance.peak(hit.start, hit.end)
            for hit in (utterance.hits if utterance.levels else ())
            if hit.phrase.role != "watched" and hit.score >= BACKGROUND["plain"]
        ]
        if plain:
            self._peaks[utterance.microphone].append(max(plain))

    def faintness(self, utterance: Utterance, start: float, end: float) -> float:
        """What to take off the score of words heard there: nothing, at about the players' loudness."""
        usual = {microphone: median(peaks) for microphone, peaks in self._peaks.items()}
        if not (usual and utterance.levels):
            return 0.0
        # Where everybody has a phone, the room's words bear no name, and nothing plain ever comes that way.
        unnamed = utterance.microphone == TABLE
        players = usual.get(utterance.microphone, min(usual.values()) if unnamed else -math.inf)
        under = players - utterance.peak(start, end)
        return max(under - BACKGROUND["decibels"], 0) * BACKGROUND["per_decibel"]

"""What the loudspeaker said, so that whatever echo is left of it is never ruled on."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, replace

from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.spelling import words
from assistant.rules.evidence import Hit, Phrase, Utterance

_LINES_KEPT = 16
_ALIKE = 0.7
# A word's time in a line is estimated from its rank, to within this many seconds.
_SLACK = 2.5


@dataclass(frozen=True)
class _Line:
    text: str
    start: float
    end: float


class OwnVoice:
    def __init__(self, language: Language) -> None:
        self._language: Language = language
        self._lines: deque[_Line] = deque(maxlen=_LINES_KEPT)

    def note(self, text: str, start: float, end: float) -> None:
        """A line noted again, as when it is cut short, replaces its first note."""
        others = [line for line in self._lines if (line.text, line.start) != (text, start)]
        self._lines = deque([*others, _Line(text, start, end)], maxlen=_LINES_KEPT)

    def removed_from(self, utterance: Utterance, harmless: Collection[Phrase] = ()) -> Utterance:
        """Any command may be a mishearing of its own wake word. `harmless` ones are worth that risk."""
        hits = (hit for hit in utterance.hits if not self._said(hit, hit.phrase in harmless))
        return replace(utterance, hits=tuple(hits))

    def spoke_during(self, start: float, end: float) -> bool:
        return any(line.start < end and start < line.end for line in self._lines)

    def _said(self, hit: Hit, whole: bool) -> bool:
        wake_word = LEXICONS[self._language].wake_word
        forms = set(hit.phrase.forms)
        if whole:
            forms = {form.removeprefix(wake_word) for form in forms}
        elif any(form.startswith(wake_word) for form in forms):
            forms = {wake_word}
        return any(
            self._holds(line, form, hit)
            for line in self._lines
            if line.start < hit.end and hit.start < line.end
            for form in forms
        )

    def _holds(self, line: _Line, form: str, hit: Hit) -> bool:
        spoken = words(line.text, self._language)
        pace = len(spoken) / max(line.end - line.start, 0.1)
        first = max(int((hit.start - _SLACK - line.start) * pace), 0)
        last = int((hit.end + _SLACK - line.start) * pace)
        return find(form, " ".join(spoken[first : last + 1]), self._language).similarity >= _ALIKE

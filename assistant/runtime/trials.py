"""Judge single answers, each alone, through the listener and referee of live play."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from assistant.audio.files import FileSource
from assistant.decks.cards import Deck
from assistant.decks.formats import FORMATS
from assistant.decks.reading import load_decks
from assistant.hearing.listener import Listener, Notify, open_listener
from assistant.languages.language import Language
from assistant.languages.messages import say
from assistant.referee.numbers import STRICTNESS
from assistant.referee.referee import Record, Referee
from assistant.referee.rulings import rulings_for
from assistant.rules.evidence import UNSURE, YES, Phrase, Utterance
from assistant.rules.listening import Listening, Target
from assistant.runtime.audio_io import hearing_options
from assistant.settings import Settings
from assistant.text_files import read_text

_MAX_KILOBYTES, _MAX_TRIALS, _MAX_MINUTES = 20_000, 100_000, 30
_MAX_CHARACTERS = {"answer": 500, "opening": 500, "also": 5_000, "text": 100_000}
_MAX_LINE = 1_000_000
_NOTHING_HEARD = -10.0


@dataclass(frozen=True)
class Trial:
    id: Any
    answer: str
    audio: Path | None = None
    text: str = ""
    opening: str = ""
    # None leaves it to the built-in card with that answer.
    also: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Verdict:
    """`score` is in log-odds; of several bold words, it is the weakest one's."""

    verdict: Literal["yes", "unsure", "no"]
    score: float


def read_trials(path: Path) -> list[Trial]:
    """All of them, so that a mistake on the last line is told before the work starts."""
    try:
        text = read_text(path, _MAX_KILOBYTES, "judge.too_large")
    except OSError as error:
        raise say.error("files.unreadable", path=path, reason=error) from error
    if text.rstrip().count("\n") >= _MAX_TRIALS:
        raise say.error("judge.too_many", path=path, limit=_MAX_TRIALS)
    lines = enumerate(text.rstrip().split("\n"), 1)
    trials = [
        _trial(line, say("judge.place", path=path, n=n), path.parent) for n, line in lines if line.strip()
    ]
    if not trials:
        raise say.error("judge.empty", path=path)
    for audio in dict.fromkeys(trial.audio for trial in trials if trial.audio):
        FileSource(audio, _MAX_MINUTES).close()
    return trials


def _trial(line: str, place: str, folder: Path) -> Trial:
    if len(line) > _MAX_LINE:
        raise say.error("judge.long_line", place=place, limit=_MAX_LINE)
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise say.error("judge.not_json", place=place) from error
    for name, most in _MAX_CHARACTERS.items():
        if isinstance(fields, dict) and len(str(fields.get(name))) > most:
            raise say.error("judge.long_field", place=place, name=name, limit=most)
    match fields:
        case {"id": _, "answer": str(answer)} if not any(map(str.isalnum, answer)):
            raise say.error("judge.no_word", place=place)
        case {"id": identifier, "answer": str(answer), "audio": str(audio)}:
            return Trial(identifier, answer, audio=folder / audio, **_card(fields, place))
        case {"id": identifier, "answer": str(answer), "text": str(text)}:
            return Trial(identifier, answer, text=text, **_card(fields, place))
    raise say.error("judge.incomplete", place=place)


def _card(fields: dict[str, Any], place: str) -> dict[str, Any]:
    opening, also = fields.get("opening"), fields.get("also")
    if not isinstance(opening, str | None):
        raise say.error("judge.opening", place=place)
    if also is not None and not (isinstance(also, list) and all(isinstance(other, str) for other in also)):
        raise say.error("judge.also", place=place)
    return {"opening": (opening or "").strip(), "also": None if also is None else tuple(also)}


class Judge:
    def __init__(self, language: Language, settings: Settings, notify: Notify) -> None:
        self._language: Language = language
        self._settings = settings
        self._notify = notify

    @cached_property
    def listener(self) -> Listener:
        """Opened at the first recording: texts need no model."""
        return open_listener(hearing_options(self._settings, self._language), self._notify)

    def verdict(self, trial: Trial) -> Verdict:
        also = self._alternatives(trial) if trial.also is None else trial.also
        target = Target("trial", trial.answer, also, trial.opening)
        strictness, listening = self._settings.hearing.strictness, Listening((target,))
        referee = Referee(self._language, strictness, rulings_for(target))
        phrases = referee.phrases(listening)
        best = {phrase: _NOTHING_HEARD for phrase in phrases if phrase.role == "answer"}
        if trial.audio is None:
            referee.typed(trial.text, 0, listening)
        for utterance in self._heard(trial.audio, phrases) if trial.audio else ():
            for hit in (hit for hit in utterance.hits if hit.phrase in best):
                best[hit.phrase] = max(best[hit.phrase], hit.score - STRICTNESS[strictness])
            if any(action.name == "found" for action in referee.weigh(utterance, listening)):
                break
        return _verdict(referee.records, min(best.values()))

    @cached_property
    def _built_in(self) -> list[Deck[Any]]:
        return [load_decks([], game, self._language) for game in FORMATS]

    def _alternatives(self, trial: Trial) -> tuple[str, ...]:
        found = (
            FORMATS[deck.game].alternatives(trial.opening, trial.answer, deck) for deck in self._built_in
        )
        return tuple(dict.fromkeys(chain(*found)))

    def _heard(self, audio: Path, phrases: Sequence[Phrase]) -> Iterator[Utterance]:
        self.listener.restart()
        with closing(FileSource(audio, _MAX_MINUTES)) as source:
            while (samples := source.read()) is not None:
                yield from self.listener.feed(samples, phrases)
        yield from self.listener.flush(phrases)


def _verdict(records: Sequence[Record], weakest: float) -> Verdict:
    """The score agrees with the verdict: an answer that was plainly heard but denied scores as a no."""
    if finds := [one.remark.score for one in records if one.decision.verdict == "found"]:
        return Verdict("yes", round(max(*finds, YES), 2))
    doubts = [one.remark.score for one in records if one.decision.verdict == "doubt"]
    if doubts and max(doubts) >= UNSURE:
        return Verdict("unsure", round(min(max(doubts), YES - 0.01), 2))
    return Verdict("no", round(min(weakest, UNSURE - 0.01), 2))

"""Judge single answers, each alone, through the listener and referee of live play."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from assistant.audio.files import FileSource
from assistant.errors import ArbitreError
from assistant.hearing.listener import Listener, Notify, open_listener
from assistant.languages.language import Language
from assistant.referee.numbers import STRICTNESS
from assistant.referee.referee import Referee
from assistant.referee.rulings import rulings_for
from assistant.referee.typed import as_utterance
from assistant.rules.evidence import UNSURE, YES, Phrase, Utterance
from assistant.rules.listening import Listening, Target
from assistant.runtime.audio_io import hearing_options
from assistant.settings import Settings
from assistant.text_files import read_text

_MAX_KILOBYTES, _MAX_TRIALS, _MAX_MINUTES = 20_000, 100_000, 30
_MAX_CHARACTERS = {"answer": 500, "text": 100_000}
_MAX_LINE = 1_000_000
_NOTHING_HEARD = -10.0
_EXAMPLE = 'Write one object a line, such as {"id": 1, "answer": "vilain", "audio": "guess.wav"}.'


@dataclass(frozen=True)
class Trial:
    id: Any
    answer: str
    audio: Path | None = None
    text: str = ""


@dataclass(frozen=True)
class Verdict:
    """`score` is in log-odds; of several bold words, it is the weakest one's."""

    verdict: Literal["yes", "unsure", "no"]
    score: float


def read_trials(path: Path) -> list[Trial]:
    """All of them, so that a mistake on the last line is told before the work starts."""
    try:
        text = read_text(path, _MAX_KILOBYTES, "Split it into smaller files.")
    except OSError as error:
        raise ArbitreError(f"{path} cannot be read: {error.strerror}.", "Check its path.") from error
    if text.rstrip().count("\n") >= _MAX_TRIALS:
        raise ArbitreError(
            f"{path} is over the limit of {_MAX_TRIALS:,} lines.", "Split it into smaller files."
        )
    lines = enumerate(text.rstrip().split("\n"), 1)
    trials = [_trial(line, f"{path}, line {n}", path.parent) for n, line in lines if line.strip()]
    if not trials:
        raise ArbitreError(f"{path} is empty.", _EXAMPLE)
    for audio in dict.fromkeys(trial.audio for trial in trials if trial.audio):
        FileSource(audio, _MAX_MINUTES).close()
    return trials


def _trial(line: str, place: str, folder: Path) -> Trial:
    if len(line) > _MAX_LINE:
        raise ArbitreError(f"{place} is over the limit of {_MAX_LINE:,} characters.", _EXAMPLE)
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ArbitreError(f"{place} is not JSON.", _EXAMPLE) from error
    for name, most in _MAX_CHARACTERS.items():
        if isinstance(fields, dict) and len(str(fields.get(name))) > most:
            raise ArbitreError(
                f'{place}: its "{name}" is over the limit of {most:,} characters.', "Shorten it."
            )
    match fields:
        case {"id": _, "answer": str(answer)} if not any(map(str.isalnum, answer)):
            raise ArbitreError(f'{place} has no word in its "answer".', _EXAMPLE)
        case {"id": identifier, "answer": str(answer), "audio": str(audio)}:
            return Trial(identifier, answer, audio=folder / audio)
        case {"id": identifier, "answer": str(answer), "text": str(text)}:
            return Trial(identifier, answer, text=text)
    raise ArbitreError(f'{place} needs an "id", an "answer", and an "audio" or a "text".', _EXAMPLE)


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
        target = Target("trial", trial.answer)
        referee = Referee(self._language, self._settings.hearing.strictness, rulings_for(target))
        listening = Listening((target,))
        phrases = referee.phrases(listening)
        best = dict.fromkeys(phrases, _NOTHING_HEARD)
        for utterance in self._utterances(trial, phrases):
            for hit in utterance.hits:
                best[hit.phrase] = max(
                    best[hit.phrase], hit.score - STRICTNESS[self._settings.hearing.strictness]
                )
            if any(action.name == "found" for action in referee.weigh(utterance, listening)):
                return Verdict("yes", round(max(min(best.values()), YES), 2))
        score = min(*best.values(), YES - 0.01)
        return Verdict("unsure" if score >= UNSURE else "no", round(score, 2))

    def _utterances(self, trial: Trial, phrases: Sequence[Phrase]) -> Iterator[Utterance]:
        if trial.audio is None:
            yield as_utterance(trial.text, 0, phrases, self._language)
            return
        self.listener.restart()
        with closing(FileSource(trial.audio, _MAX_MINUTES)) as source:
            while (samples := source.read()) is not None:
                yield from self.listener.feed(samples, phrases)
        yield from self.listener.flush(phrases)

"""Keeps the last turn's sound and moves in memory, and saves them as a report if people ask and agree."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.announcer.catalogue import Catalogue
from assistant.audio.samples import RATE, Samples
from assistant.rules.actions import Action, Effect
from assistant.rules.evidence import Utterance
from assistant.rules.game import Game
from assistant.runtime.audio_io import AudioIO
from assistant.runtime.report import TABLE, Details, Heard, save_report
from assistant.runtime.saved import SavedGame
from assistant.runtime.system_commands import Proposal

_LONGEST_SECONDS = 180
_TAIL_SECONDS = 2
_COMMAND = "report"


@dataclass(frozen=True)
class _Step:
    """`at` is the room's time, `logged` the length of the game's log before it."""

    at: float
    logged: int
    presses: tuple[Action, ...]
    effects: tuple[Effect, ...]


class LastTurn:
    """`offset` turns the room's time into the game's. Of a long turn, the end is kept."""

    def __init__(self, game: Game, audio_io: AudioIO, offset: float) -> None:
        self._game = game
        self._audio_io = audio_io
        self._offset = offset
        self._catalogue = Catalogue(game.setup.language)
        self._proposal = Proposal(self._catalogue.text("system.confirm_report"), self._save)
        self._blocks: deque[tuple[int, dict[str, NDArray[np.int16]]]] = deque()
        self._steps: list[_Step] = []
        self._heard: list[Utterance] = []
        self._cards: list[str] = []
        self._until = -math.inf

    def add_sound(self, first: int, table: Samples, phones: Mapping[str, Samples]) -> None:
        if first < self._until * RATE and self._audio_io.can_hear and not self._audio_io.system.asleep:
            tracks = {TABLE: table, **phones}
            self._blocks.append((first, {name: _whole_numbers(track) for name, track in tracks.items()}))
            while first - self._blocks[0][0] > _LONGEST_SECONDS * RATE:
                self._blocks.popleft()

    def add_utterance(self, utterance: Utterance) -> None:
        if utterance.start < self._until and not utterance.unfinished:
            self._heard.append(utterance)

    def add_moves(self, news: Sequence[Action], effects: Sequence[Effect], spoken: bool) -> None:
        """`news` is the end of the game's log. A replay hears again what was `spoken`."""
        now, told = self._audio_io.now, {effect.type for effect in effects}
        if "turn_started" in told:
            self._blocks.clear()
            self._steps, self._heard, self._cards, self._until = [], [], [], math.inf
        elif now < self._until:
            presses = () if spoken else tuple(action for action in news if action.name != "tick")
            self._steps.append(_Step(now, len(self._game.log) - len(news), presses, tuple(effects)))
            if "turn_over" in told:
                self._until = now + _TAIL_SECONDS
                lines = (
                    line for item in self._game.table_view(now + self._offset).recap for line in item.lines
                )
                self._cards = [f"{line.opening} {line.answer}".strip() for line in lines]

    def offer(self, between_turns: bool) -> None:
        if between_turns and self._blocks:
            self._audio_io.system.proposals[_COMMAND] = self._proposal
        else:
            self._audio_io.system.proposals.pop(_COMMAND, None)

    def _save(self, agreed: bool) -> str:
        if not (agreed and (blocks := list(self._blocks))):
            return self._catalogue.text("system.report_no")
        origin = blocks[0][0]
        start, length = origin / RATE, blocks[-1][0] + len(blocks[-1][1][TABLE]) - origin
        tracks = {
            name: np.zeros(length, np.int16) for name in {name for _, block in blocks for name in block}
        }
        for first, block in blocks:
            for name, samples in block.items():
                tracks[name][first - origin :][: len(samples)] = samples
        steps = [step for step in self._steps if step.at >= start]
        log = self._game.log[: steps[0].logged] if steps else self._game.log
        engine = getattr(self._audio_io.recognition, "engine", None)
        details = Details(
            engine=engine.title if engine else "",
            cards=self._cards,
            heard=[
                Heard(round(one.start - start, 2), round(one.end - start, 2), one.transcript)
                for one in self._heard
                if one.start >= start
            ],
            rulings=[
                {**asdict(effect), "at": round(effect.at, 2)} for step in steps for effect in step.effects
            ],
            presses=[press for step in steps for press in step.presses],
        )
        path = save_report(SavedGame(self._game.setup, tuple(log), start + self._offset), details, tracks)
        self._audio_io.notices(
            self._catalogue.text("system.report_file", path=path, game=self._game.setup.game)
        )
        return self._catalogue.text("system.report_yes")


def _whole_numbers(samples: Samples) -> NDArray[np.int16]:
    return np.asarray(np.nan_to_num(samples).clip(-1, 1) * 32767, np.int16)

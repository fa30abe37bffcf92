"""From who is speaking in each frame, to who spoke from when to when. Lengths are in frames of 20 ms."""

from dataclasses import dataclass, replace

import numpy as np

from assistant.hearing.microphones.tracks import Levels

_GAP_IN_A_PHRASE = 15
# A frame counts towards a turn by how far its probability exceeds these: a phone's owner, and anybody else.
# A voice that is missed would be given to a neighbour, so less is asked of it.
_OWNER, _PHONELESS = 0.5, 0.25
# What a turn needs, in frames so counted: about a short syllable.
_LEAST_EVIDENCE, _LEAST_PHONELESS = 2.0, 2.0
# A name is taken as proof. It needs this share of the voice, and this little of anybody unknown.
_SURE, _MOST_PHONELESS = 0.8, 3.0
# Under this share of the voice, a phone's owner is cleared of having spoken.
_SILENT = 0.06


@dataclass(frozen=True)
class Turn:
    """`row` is a phone's, or 0 for anybody else. If `sure`, the words can only be its owner's."""

    row: int
    first: int
    end: int
    sure: bool = False


def turns_in(speaking: Levels) -> tuple[list[Turn], Levels]:
    """In order of their start; they overlap where people spoke at once. With them, the probabilities again.

    There, any voice outside a phone's turn has moved to row 0: it is somebody's, even if no phone is sure.
    """
    runs = [
        Turn(row, *run)
        for row in range(1, len(speaking))
        for run in _runs(speaking[row] - _OWNER, _LEAST_EVIDENCE)
    ]
    settled = np.zeros_like(speaking)
    for run in runs:
        settled[run.row, run.first : run.end] = speaking[run.row, run.first : run.end]
    unclaimed = (speaking - settled)[1:]
    for run in runs:
        # The edges of a turn are its owner's breath and echo.
        unclaimed[run.row - 1, max(run.first - _GAP_IN_A_PHRASE, 0) : run.end + _GAP_IN_A_PHRASE] = 0
    settled[0] = (speaking[0] + unclaimed.max(axis=0)).clip(0, 1)
    runs += [Turn(0, *run) for run in _runs(settled[0] - _PHONELESS, _LEAST_PHONELESS)]
    return [replace(turn, sure=_is_sure(turn, settled)) for turn in _joined(runs)], settled


def silent_rows(speaking: Levels) -> list[int]:
    """The phones that have next to no share of the voice."""
    voice = speaking.sum(axis=1)
    return [row for row in range(1, len(voice)) if voice[row] < _SILENT * voice.sum()]


def _runs(evidence: Levels, least: float) -> list[tuple[int, int]]:
    frames = np.flatnonzero(evidence > 0)
    groups = np.split(frames, np.flatnonzero(np.diff(frames) > _GAP_IN_A_PHRASE) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in groups if evidence[run].sum() >= least]


def _joined(runs: list[Turn]) -> list[Turn]:
    """A pause only ends a turn if somebody else has spoken in it."""
    turns: list[Turn] = []
    for run in sorted(runs, key=lambda run: run.first):
        own = next((n for n in reversed(range(len(turns))) if turns[n].row == run.row), None)
        if own is None or any(other.row != run.row and other.end > turns[own].end for other in turns):
            turns.append(run)
        else:
            turns[own] = replace(turns[own], end=run.end)
    return turns


def _is_sure(turn: Turn, settled: Levels) -> bool:
    """The voice of another phone's turn is taken out of this one. Any other voice stays in it."""
    own, unknown = settled[[turn.row, 0], turn.first : turn.end]
    alone = (unknown - _PHONELESS).clip(0).sum() < _MOST_PHONELESS
    return bool(turn.row and alone and own.sum() >= _SURE * (own + unknown).sum())

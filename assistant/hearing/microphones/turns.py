"""From who is speaking in each frame, to who spoke from when to when. Lengths are in frames of 20 ms."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.microphones.tracks import Levels

_GAP_IN_A_PHRASE = 15
# In frames, each counted by how far it is above even odds: about a short syllable.
_LEAST_EVIDENCE = 2.0
# Whoever has no phone is only known by nobody's phone being near, which is easier to get wrong.
_LEAST_PHONELESS = 3.5
_EDGE = 0.2
# A name is taken as proof. It needs this share of the voice, and this little of a voice that has no phone.
_SURE, _MOST_PHONELESS = 0.85, 3.5


@dataclass(frozen=True)
class Turn:
    """`row` is a phone's, or 0 for whoever has none. It is `sure` if the words can only be its owner's."""

    row: int
    first: int
    end: int
    sure: bool = False


def turns_in(speaking: Levels) -> list[Turn]:
    """In order of their start. They overlap where people spoke at once."""
    runs = [
        Turn(row, *run) for row, chances in enumerate(speaking) for run in _runs(chances, phoneless=not row)
    ]
    turns: list[Turn] = []
    for run in sorted(runs, key=lambda run: run.first):
        own = next((n for n in reversed(range(len(turns))) if turns[n].row == run.row), None)
        # A pause only ends a turn if somebody else has spoken in it.
        if own is None or any(
            turns[own].end <= other.first < other.end <= run.first + _GAP_IN_A_PHRASE for other in turns
        ):
            turns.append(run)
        else:
            turns[own] = replace(turns[own], end=run.end)
    return [replace(turn, sure=_is_sure(turn, turns, speaking)) for turn in turns]


def _runs(chances: NDArray[np.float32], phoneless: bool) -> list[tuple[int, int]]:
    frames = np.flatnonzero(chances > _EDGE)
    groups = np.split(frames, np.flatnonzero(np.diff(frames) > _GAP_IN_A_PHRASE) + 1)
    least = _LEAST_PHONELESS if phoneless else _LEAST_EVIDENCE
    return [(int(run[0]), int(run[-1]) + 1) for run in groups if (chances[run] - 0.5).clip(0).sum() >= least]


def _is_sure(turn: Turn, turns: list[Turn], speaking: Levels) -> bool:
    """The voice of another phone's turn is taken out of this one. Any other voice stays in it."""
    chances = speaking.copy()
    for other in turns:
        if other.row not in (0, turn.row):
            chances[other.row, other.first : other.end] = 0
    during = chances[:, turn.first : turn.end]
    phoneless = (during[0] - 0.5).clip(0).sum()
    return bool(turn.row and during[turn.row].sum() >= _SURE * during.sum() and phoneless < _MOST_PHONELESS)

"""Judges a recording of the room: the level of a voice, and what is left of an echo. It does no I/O."""

import numpy as np
from numpy.typing import NDArray

from assistant.announcer.catalogue import Catalogue
from assistant.audio.samples import RATE, Samples
from assistant.doctor.findings import Finding, finding

_FRAME = RATE // 20
# Levels are in decibels, from full scale or from one another.
_STANDS_OUT = 6
_CLEAR = 15
_FAINT = -45
_CLIPPED_SHARE = 0.002
_WELL_CANCELLED = 12
_LONG_DELAY = 0.5


def judge_level(heard: Samples, catalogue: Catalogue) -> Finding:
    """`heard` should hold somebody talking, and the room between their words."""
    if not heard.any():
        return finding(catalogue, "fault", "zeros")
    background, voice = np.percentile(_levels(heard), [10, 90])
    figures = {"voice": round(voice), "margin": min(round(voice - background), 60)}
    if np.mean(np.abs(heard) > 0.98) > _CLIPPED_SHARE:
        return finding(catalogue, "warning", "clipping")
    if voice - background < _STANDS_OUT:
        return finding(catalogue, "warning", "no_speech")
    if voice < _FAINT:
        return finding(catalogue, "warning", "faint", "", **figures)
    if voice - background < _CLEAR:
        return finding(catalogue, "warning", "noisy", "", **figures)
    return finding(catalogue, "good", "level", "", **figures)


def judge_echo(
    raw: Samples, cleaned: Samples, delay: float | None, cancelling: bool, catalogue: Catalogue
) -> Finding:
    """`raw` was heard while the loudspeaker talked, and `cleaned` is the same after the canceller."""
    if delay is None:
        return finding(catalogue, "good", "no_echo")
    if not cancelling:
        return finding(catalogue, "warning", "echo_not_cancelled")
    length = min(len(raw), len(cleaned))
    background = np.percentile(_levels(raw), 5)
    # The canceller spends the first half learning.
    before, after = (np.percentile(_levels(one[length // 2 : length]), 90) for one in (raw, cleaned))
    figures = {"delay": round(delay * 1000), "removed": min(max(round(before - after), 0), 60)}
    if before - after < _WELL_CANCELLED and after - background > _STANDS_OUT:
        return finding(catalogue, "warning", "echo_left", "", **figures)
    if delay > _LONG_DELAY:
        return finding(catalogue, "warning", "echo_late", "", **figures)
    return finding(catalogue, "good", "echo", "", **figures)


def _levels(samples: Samples) -> NDArray[np.float64]:
    frames = np.pad(samples, (0, -len(samples) % _FRAME), "reflect").reshape(-1, _FRAME)
    levels: NDArray[np.float64] = 10 * np.log10(frames.var(axis=1, dtype=np.float64) + 1e-12)
    return levels

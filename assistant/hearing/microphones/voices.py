"""For each frame: is each phone's owner speaking, and is somebody who has no phone?

A phone's owner is louder on it than elsewhere, and sharper, since less of the room comes with their voice.
A small network weighs those signs. `training/fit_microphones.py` makes its weights.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from assistant.hearing.microphones.tracks import Levels

WEIGHTS = Path(__file__).with_name("voices.safetensors")

# In decibels. Sound this far under the loudest counts as the room's, however quiet the room.
_RANGE = 40
_LEADS = np.array([-14, -9, -5, -2, 1, 4, 7, 11, 16], np.float32)
_GAPS = np.array([3, 6, 9], np.float32)
# In frames from the present one: the spans over which each sign is also averaged.
_SPANS = ((0, 0), (-3, 3), (-12, -1), (1, 12), (-40, 40))
CONTEXT = 40


def signs(levels: Levels, room: Levels, gains: Levels, everybody: bool) -> Levels:
    """By microphone, frame and sign. The first microphone is the table's. There must be two.

    `everybody` tells that every player's phone is lent, so that any other voice is an onlooker's.
    """
    heard = ~np.isnan(levels[:, :, 0])
    floor = np.maximum(room, np.fmax.reduce(levels, axis=None) - _RANGE)
    above = 10 * np.log10(1 + 10 ** (np.nan_to_num(levels - floor, nan=-np.inf) / 10), dtype=np.float32)
    ranked = np.sort(above, axis=0)
    second, top = ranked[-2], ranked[-1]
    rival: Levels = np.where(above >= top, second, top)
    others = np.maximum(heard.sum(axis=0) - 1, 1).astype(np.float32)
    rest = (above.sum(axis=0) - above) / others[:, None]
    # A band counts for more the further it stands out of the room, and out of the frame's other bands.
    weight = (top - 6).clip(0, 20) / 20 * (1 + (top - top.max(axis=1, keepdims=True)) / 30).clip(0)
    lead = above - rival
    swing = np.abs(above - _averaged(above, -4, 4))
    fall = (above - np.concatenate([above[:, 3:], above[:, -3:]], axis=1)).clip(0)
    rise = np.diff(above, axis=1, prepend=above[:, :1]).clip(0)

    def beyond_the_rest(measure: Levels) -> Levels:
        return np.asarray(measure - (measure.sum(axis=0) - measure) / others[:, None])

    own = [
        *((lead - step).clip(-1.5, 1.5) for step in _LEADS),
        (above - rest) / 5,
        *(one / 2 for measure in (swing, fall, rise) for one in (measure, beyond_the_rest(measure))),
    ]
    # A voice that has no phone leaves bands that are loud on every microphone alike.
    usual = above.sum(axis=0) / np.maximum(heard.sum(axis=0), 1).astype(np.float32)[:, None]
    loudest_phone, everywhere = above[1:].max(axis=0), (second - 6).clip(0, 20) / 20
    shared = [
        weight,
        everywhere,
        weight * (loudest_phone - above[0]) / 5 * heard[0, :, None],
        *(one * (step - top + second).clip(0, 3) / 3 for step in _GAPS for one in (weight, everywhere)),
        *(everywhere * (step - top + usual).clip(0, 3) / 3 for step in _GAPS),
        *(everywhere * (above[0] - loudest_phone + step).clip(0, 3) / 3 for step in _GAPS),
    ]
    by_frame = [np.einsum("mtb,tb->mt", sign, weight) / 4 for sign in own]
    by_frame += [np.broadcast_to(sign.sum(axis=1) / 4, heard.shape) for sign in shared]
    by_frame += [above.mean(axis=2) / 10, rival.mean(axis=2) / 10]
    stacked = np.stack(by_frame, axis=-1)
    facts = (gains[:, None] / 5, heard[0], 1 / others, everybody & heard[1:].all(axis=0))
    steady = np.stack([np.broadcast_to(fact, heard.shape) for fact in facts], axis=-1)
    return np.concatenate(
        [*(_averaged(stacked, *span) for span in _SPANS), steady], axis=-1, dtype=np.float32
    )


def speaking(levels: Levels, room: Levels, gains: Levels, everybody: bool) -> Levels:
    """Probabilities, by microphone and frame. The table's row is for whoever has no phone."""
    weights = _weights()
    hidden = np.maximum(
        signs(levels, room, gains, everybody)[1:] @ weights["hidden"] + weights["hidden_bias"], 0
    )
    odds = (hidden @ weights["output"] + weights["output_bias"]).clip(-20, 20)
    heard = ~np.isnan(levels[:, :, 0])
    # A microphone that is alone has nothing to be compared with.
    heard = heard[1:] & (heard.sum(axis=0) > 1)
    owner, phoneless = np.moveaxis(1 / (1 + np.exp(-odds)), -1, 0) * heard
    return np.vstack([phoneless.sum(axis=0) / np.maximum(heard.sum(axis=0), 1), owner], dtype=np.float32)


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    return load_file(WEIGHTS)


def _averaged(values: Levels, first: int, last: int) -> Levels:
    """Over those frames around each one, or as many of them as there are."""
    count = values.shape[1]
    sums = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))
    start, end = ((np.arange(count) + shift).clip(0, count) for shift in (first, last + 1))
    return np.asarray(
        (sums[:, end] - sums[:, start]) / np.maximum(end - start, 1)[:, None].astype(np.float32)
    )

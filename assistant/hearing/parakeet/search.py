"""How well token sequences fit some frames: one search over their prefix tree, pruned by the sound.

A sequence may start and end anywhere, and its probability is summed over its alignments. Each step
takes all the prefixes of one length together, and asks the joint only about the frames that they reach.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.parakeet.model import BLANK, Floats, ParakeetModel
from assistant.hearing.transcript import Tokens

# By prefix and frame: a probability, then the sums that its paths carry, each multiplied by it.
Paths: TypeAlias = NDArray[np.float64]
_CHANCE, _START, _RIVAL, _UNSAID = range(4)

# In a din the model would rather write nothing, so this much of the blank's pull is discounted.
_BLANK_DISCOUNT = 0.5
# Log probabilities. A prefix is dropped under its spellings' bound, less this for each of its tokens.
_SLACK_PER_TOKEN = 1.5
# A prefix is not followed from frames where it is this much less likely than at its best.
_BEAM = 4.0
# One swallowed or drowned token costs no more than the first. Under the second, a token was hardly said.
_FLOOR, _HARDLY_SAID = -10.0, -4.0
# This bounds the cost, however many texts there are.
_MOST_PREFIXES = 48
# The context makes the model expect a word at once. A vague one ("Yeah.") would end the transcript there.
_LEAST_FIRST_TOKEN = 0.25
_MOST_BLANKS, _MOST_TOKENS_A_FRAME = 2, 4


class Spelling(NamedTuple):
    """Tokens to fit, and those that the predictor is told came before them."""

    lead: Tokens
    tokens: Tokens


@dataclass(frozen=True)
class Alignment:
    """`start` and `end` are in frames. The rest are sums of log probabilities over its tokens.

    `prior` is what the predictor makes of them with nothing to hear, `rival` is for the likeliest token at
    their frames, and `unsaid` adds up how far they fall short of being said.
    """

    fit: float
    start: float
    end: float
    tokens: int
    prior: float
    rival: float
    unsaid: float


class _Joined(NamedTuple):
    """What the joint says of each prefix at each frame. All but `durations` are log probabilities."""

    blank: Floats
    rival: Floats
    durations: Floats
    tokens: Floats

    @property
    def speech(self) -> Floats:
        return np.log(np.maximum(-np.expm1(self.blank), 1e-7))


class Search:
    def __init__(self, model: ParakeetModel, frames: Floats) -> None:
        self._model, self._count = model, len(frames)
        # A last frame of zeros leaves the predictor to its own preference.
        self._frames = np.pad(frames, ((0, 1), (0, 0)))
        self._after_leads: dict[Tokens, tuple[Floats, Floats]] = {}

    def likeliest(self, allowed: NDArray[np.bool_], blank: float) -> tuple[Tokens, list[tuple[int, int]]]:
        """The greedy transcript in the allowed tokens, with the frames that bound each.

        It writes where a blank is less likely than `blank`.
        """
        written: Tokens = ()
        frames: list[tuple[int, int]] = []
        at = 0
        while at < self._count:
            [chances], [durations] = self._model.join(self._frames[at] + self._model.predict([written]))
            step, crowded = int(durations.argmax()), sum(first == at for first, _ in frames)
            spoken = chances[BLANK] < np.log(blank) and crowded < _MOST_TOKENS_A_FRAME
            token = int(np.where(allowed, chances, -np.inf).argmax())
            if spoken and not written and chances[token] < np.log(_LEAST_FIRST_TOKEN):
                spoken, step = False, 1
            if spoken:
                written += (token,)
                frames.append((at, at + max(step, 1)))
            at += step or not spoken
        return written, frames

    def align(self, bounds: Mapping[Spelling, float], first_frame: int = 0) -> dict[Spelling, Alignment]:
        """Of the spellings whose log probability stays above their bound."""
        by_lead = defaultdict(list)
        for spelling in bounds:
            if spelling.tokens and first_frame < self._count:
                by_lead[spelling.lead].append(spelling)
        # The spellings of a group share their first `depth` tokens, and have more.
        groups, depth, numbers = list(by_lead.values()), 0, np.arange(self._count)
        reached = np.zeros((len(groups), self._count, 4))
        reached[:, first_frame:, _CHANCE], reached[:, first_frame:, _START] = 1, numbers[first_frame:]
        priors, aligned = np.zeros(len(groups)), {}
        while groups:
            branches = defaultdict(list)
            for n, group in enumerate(groups):
                for spelling in group:
                    branches[n, spelling.tokens[depth]].append(spelling)
            parents, tokens = np.array(list(branches)).T
            prefixes = [lead + own[:depth] for (lead, own), *_ in groups]
            joined, reached = self._ask(prefixes, reached, parents, tokens, waiting=bool(depth))
            speech = joined.speech[parents]
            fit = (joined.tokens - _BLANK_DISCOUNT * speech)[:, :-1]
            chances = np.exp(np.maximum(fit, _FLOOR if depth else -np.inf)) * np.isfinite(fit)
            said = reached[parents] * chances[..., None]
            said[..., _RIVAL] += said[..., _CHANCE] * (joined.rival[parents] - speech)[:, :-1]
            said[..., _UNSAID] += said[..., _CHANCE] * np.clip(_HARDLY_SAID - fit, 0, 12)
            priors, durations = priors[parents] + (joined.tokens - speech)[:, -1], joined.durations[parents]
            depth += 1
            least = [max(-bounds[one] for one in own) + _SLACK_PER_TOKEN * depth for own in branches.values()]
            margins = np.log(said[..., _CHANCE].max(axis=1) + 1e-300) + least
            grown, groups, going_on = list(branches.values()), [], []
            for n in np.argsort(-margins)[: (margins > 0).sum()].tolist():
                for spelling in (one for one in grown[n] if len(one.tokens) == depth):
                    aligned[spelling] = _alignment(said[n], durations[n], depth, float(priors[n]))
                if len(groups) < _MOST_PREFIXES and (rest := [s for s in grown[n] if len(s.tokens) > depth]):
                    groups.append(rest)
                    going_on.append(n)
            reached, priors = _moved_on(said[going_on], durations[going_on, :-1]), priors[going_on]
        return aligned

    def _ask(
        self,
        prefixes: list[Tokens],
        reached: Paths,
        parents: NDArray[np.int_],
        tokens: NDArray[np.int_],
        waiting: bool,
    ) -> tuple[_Joined, Paths]:
        """The joint's answers, with `tokens` by branch, and what is reached if blanks may come first."""
        shape = len(prefixes), len(self._frames)
        unasked = np.full(shape, -np.inf, np.float32)
        joined = _Joined(
            unasked, np.zeros(shape, np.float32), np.zeros((*shape, 5), np.float32), unasked[parents]
        )
        record = partial(_record, joined, parents, tokens)
        if not waiting:
            for n, lead in enumerate(prefixes):
                record(np.full(shape[1], n), np.arange(shape[1]), *self._after(lead))
            return joined, reached
        return joined, self._wait(joined, self._model.predict(prefixes), reached, record)

    def _after(self, lead: Tokens) -> tuple[Floats, Floats]:
        if lead not in self._after_leads:
            self._after_leads[lead] = self._model.join(self._frames + self._model.predict([lead]))
        return self._after_leads[lead]

    def _wait(self, joined: _Joined, predicted: Floats, reached: Paths, record: Callable[..., None]) -> Paths:
        least = reached[..., _CHANCE].max(axis=1, keepdims=True) * np.exp(-_BEAM)
        total = latest = reached
        for blanks_left in reversed(range(1 + _MOST_BLANKS)):
            wanted = np.pad(total[..., _CHANCE] > least, ((0, 0), (0, 1)), constant_values=True)
            prefix, frame = np.nonzero(wanted & np.isinf(joined.blank))
            if len(prefix):
                record(prefix, frame, *self._model.join(predicted[prefix] + self._frames[frame]))
            if blanks_left:
                steps = (joined.durations * np.exp(joined.blank)[..., None])[:, :-1]
                # A blank always moves on.
                steps[..., 1] += steps[..., 0]
                steps[..., 0] = 0
                latest = _moved_on(latest, steps)
                total = total + latest
        return total


def _record(
    joined: _Joined,
    parents: NDArray[np.int_],
    tokens: NDArray[np.int_],
    prefix: NDArray[np.int_],
    frame: NDArray[np.int_],
    chances: Floats,
    durations: Floats,
) -> None:
    """Keep what is needed of the joint's rows, each of which is for a prefix and a frame."""
    joined.blank[prefix, frame], joined.rival[prefix, frame] = (
        chances[:, BLANK],
        chances[:, :BLANK].max(axis=1),
    )
    joined.durations[prefix, frame] = np.exp(durations)
    branch, row = np.nonzero(parents[:, None] == prefix)
    joined.tokens[branch, frame[row]] = chances[row, tokens[branch]]


def _alignment(said: Paths, durations: Floats, tokens: int, prior: float) -> Alignment:
    at = int(said[:, _CHANCE].argmax())
    _, start, rival, unsaid = (said[at] / said[at, _CHANCE]).tolist()
    end = at + max(float(durations[at] @ np.arange(len(durations[at]))), 1)
    return Alignment(float(np.log(said[at, _CHANCE])), start, end, tokens, prior, rival, unsaid)


def _moved_on(paths: Paths, durations: Floats) -> Paths:
    moved, frames = np.zeros_like(paths), paths.shape[1]
    for step in range(min(durations.shape[-1], frames)):
        moved[:, step:] += (paths * durations[..., step, None])[:, : frames - step]
    return moved

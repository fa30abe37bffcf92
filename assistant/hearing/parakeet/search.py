"""How well token sequences fit some frames: one search over their prefix tree, pruned by the sound.

A sequence may start and end anywhere, and its probability is summed over its alignments. Each step
takes all the prefixes of one length together, and asks the joint only about the frames that they reach.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.parakeet.model import BLANK, Floats, ParakeetModel
from assistant.hearing.transcript import Tokens

# In a din the model would rather write nothing, so this much of the blank's pull is discounted.
_BLANK_DISCOUNT = 0.5
# Log probabilities. A prefix is dropped under the first, less the second for each of its tokens.
_HOPELESS, _HOPELESS_PER_TOKEN = -9.0, 1.5
# A prefix is not followed from frames where it is this much less likely than at its best.
_BEAM = 5.0
# One swallowed or drowned token costs no more than the first. Under the second, a token was hardly said.
_FLOOR, _UNSAID = -10.0, -4.0
_MOST_BLANKS, _MOST_TOKENS_A_FRAME = 2, 4

# Beside its probability, a path carries these sums. The search holds each multiplied by that probability.
_CHANCE, _START, _SUMS = 0, 1, slice(2, 6)


class Spelling(NamedTuple):
    """Tokens to fit, and those that the predictor is told came before them."""

    lead: Tokens
    tokens: Tokens


@dataclass(frozen=True)
class Alignment:
    """`start` and `end` are in frames. The rest are sums of log probabilities over its tokens.

    `prior` is what the predictor makes of them with nothing to hear. At their frames, `speech` is for any
    token, `own_language` for one in the language's letters, and `rival` for the likeliest. `unsaid` adds up
    how far they fall under being said. `goes_on` is the probability that the last word has more to it.
    """

    fit: float
    start: float
    end: float
    tokens: int
    prior: float
    goes_on: float
    speech: float
    own_language: float
    rival: float
    unsaid: float


@dataclass(frozen=True)
class TokenKinds:
    """For each token, 1 or 0: whether it is in the language's letters, and whether it lengthens a word."""

    own: Floats
    lengthening: Floats


class _Joined:
    """The joint's answers, by row. Row 0 stands for the pairs of a prefix and a frame that were not asked."""

    def __init__(self, model: ParakeetModel, kinds: TokenKinds) -> None:
        self._model, self._kinds = model, kinds
        self.tokens = np.zeros((1, BLANK + 1), np.float32)
        self.durations = np.zeros((1, 5), np.float32)

    def add(self, sums: Floats) -> NDArray[np.int_]:
        tokens, durations = self._model.join(sums)
        self.tokens = np.concatenate([self.tokens, tokens])
        self.durations = np.concatenate([self.durations, durations])
        return np.arange(len(self.tokens) - len(sums), len(self.tokens))

    def lengthening(self, rows: NDArray[np.int_]) -> Floats:
        return self.tokens[rows] @ self._kinds.lengthening

    def emitted(self, rows: NDArray[np.int_], tokens: NDArray[np.int_]) -> tuple[Floats, Floats, Floats]:
        """Each token's discounted log probability at its row, its share of speech, and what `_SUMS` gain."""
        spoken = self.tokens[:, :BLANK]
        each = spoken.sum(axis=1), self.tokens @ self._kinds.own, spoken.max(axis=1)
        speech, own, rival = (np.log(one + 1e-20)[rows] for one in each)
        chance = np.log(self.tokens[rows, tokens] + 1e-30)
        fit = chance - _BLANK_DISCOUNT * speech
        gains = np.stack([speech, own - speech, rival - speech, np.clip(_UNSAID - fit, 0, 12)], axis=-1)
        return fit, chance - speech, gains


class Search:
    def __init__(self, model: ParakeetModel, kinds: TokenKinds, frames: Floats) -> None:
        self._model, self._kinds, self._frames = model, kinds, frames

    def likeliest(self) -> tuple[Tokens, list[tuple[int, int]]]:
        """The greedy transcript in the language's letters, with the frames that bound each token."""
        written: Tokens = ()
        frames: list[tuple[int, int]] = []
        at = 0
        while at < len(self._frames):
            [chances], [durations] = self._model.join(self._frames[at] + self._model.predict([written]))
            step = int(durations.argmax())
            spoken = chances[BLANK] < 0.5 and sum(first == at for first, _ in frames) < _MOST_TOKENS_A_FRAME
            if spoken:
                written += (int((chances * self._kinds.own).argmax()),)
                frames.append((at, at + max(step, 1)))
            at += step or not spoken
        return written, frames

    def align(self, spellings: Iterable[Spelling], first_frame: int = 0) -> dict[Spelling, Alignment]:
        """Of the spellings that are not hopeless."""
        frames = self._frames[first_frame:]
        by_lead = defaultdict(list)
        for spelling in dict.fromkeys(spellings):
            by_lead[spelling.lead].append(spelling)
        groups = list(by_lead.values()) if len(frames) else []
        reached = np.zeros((len(groups), len(frames), _SUMS.stop))
        reached[..., _CHANCE], reached[..., _START] = 1, first_frame + np.arange(len(frames))
        said, priors, ends = reached, np.zeros(len(groups)), np.zeros(reached.shape[:2])
        aligned: dict[Spelling, Alignment] = {}
        depth = 0
        # The spellings of a group share their first `depth` tokens.
        while groups:
            predicted = self._model.predict([lead + tokens[:depth] for (lead, tokens), *_ in groups])
            joined = _Joined(self._model, self._kinds)
            rows, waited = self._wait(joined, frames, predicted, reached, depth)
            branches = defaultdict(list)
            for n, group in enumerate(groups):
                for spelling in group:
                    if len(spelling.tokens) > depth:
                        branches[n, spelling.tokens[depth]].append(spelling)
                    elif depth:
                        at = said[n, :, _CHANCE].argmax()
                        chance, start, *sums = said[n, at].tolist()
                        goes_on = (
                            waited[n, :, _CHANCE] @ joined.lengthening(rows[n]) / said[n, :, _CHANCE].sum()
                        )
                        place = float(np.log(chance)), start / chance, first_frame + float(ends[n, at])
                        rest = float(priors[n]), float(goes_on), *(one / chance for one in sums)
                        aligned[spelling] = Alignment(*place, depth, *rest)
            if not branches:
                break
            parents, tokens = np.array(list(branches)).T
            # The last column is for a frame of zeros, which leaves the predictor to its own preference.
            unheard = joined.add(predicted)
            fit, share, gains = joined.emitted(np.c_[rows, unheard][parents], tokens[:, None])
            chances = np.exp(np.maximum(fit[:, :-1], _FLOOR if depth else -np.inf)) * (rows[parents] > 0)
            said = waited[parents] * chances[..., None]
            said[..., _SUMS] += said[..., [_CHANCE]] * gains[:, :-1]
            depth += 1
            kept = said[..., _CHANCE].max(axis=1) > _least(depth)
            groups = [group for group, alive in zip(branches.values(), kept, strict=True) if alive]
            said, priors = said[kept], (priors[parents] + share[:, -1])[kept]
            durations = joined.durations[rows[parents][kept]]
            reached = _moved_on(said, durations)
            ends = np.arange(len(frames)) + np.maximum(durations @ np.arange(5), 1)
        return aligned

    def _wait(
        self, joined: _Joined, frames: Floats, predicted: Floats, reached: NDArray[np.float64], depth: int
    ) -> tuple[NDArray[np.int_], NDArray[np.float64]]:
        """The joint's row for each prefix and frame, and what is reached when blanks may come first."""
        rows = np.zeros(reached.shape[:2], int)
        least = np.maximum(
            reached[..., _CHANCE].max(axis=1, keepdims=True) * np.exp(-_BEAM), _least(depth + 1)
        )
        total = latest = reached
        for blanks_left in reversed(range(1 + _MOST_BLANKS * bool(depth))):
            prefix, frame = np.nonzero((total[..., _CHANCE] >= least) & (rows == 0))
            if len(prefix):
                rows[prefix, frame] = joined.add(predicted[prefix] + frames[frame])
            if blanks_left:
                steps = joined.durations[rows] * joined.tokens[rows, BLANK][..., None]
                # A blank always moves on.
                steps[..., 1] += steps[..., 0]
                steps[..., 0] = 0
                latest = _moved_on(latest, steps)
                total = total + latest
        return rows, total


def _least(tokens: int) -> float:
    return float(np.exp(_HOPELESS - _HOPELESS_PER_TOKEN * tokens))


def _moved_on(paths: NDArray[np.float64], durations: Floats) -> NDArray[np.float64]:
    moved, frames = np.zeros_like(paths), paths.shape[1]
    for step in range(min(durations.shape[-1], frames)):
        moved[:, step:] += (paths * durations[..., step, None])[:, : frames - step]
    return moved

"""What a model wrote freely, cut into words that know their tokens."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeAlias

from assistant.languages.articulation import resemblance
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import fold, words
from assistant.rules.evidence import Word

Tokens: TypeAlias = tuple[int, ...]

_SIMILAR = 0.7


@dataclass(frozen=True)
class Place:
    """The tokens from `first` up to `end`, which sound most like a text.

    `resemblance` may stop inside a word; `similarity` compares whole words.
    """

    first: int
    end: int
    resemblance: float
    similarity: float
    certain: bool


class Transcript:
    """`times` has each token's start and end."""

    def __init__(
        self,
        tokens: Tokens,
        times: Sequence[tuple[float, float]],
        decode: Callable[[Tokens], str],
        language: Language,
    ) -> None:
        self.tokens = tokens
        self.text = decode(tokens).strip()
        self._language: Language = language
        pieces = [decode((token,)) for token in tokens]
        starts: list[int] = []
        for n, piece in enumerate(pieces):
            if not starts or piece[:1].isspace() or _ends_a_word("".join(pieces[starts[-1] : n]), language):
                starts.append(n)
        self._spans: list[tuple[int, int]] = []
        self.words: tuple[Word, ...] = ()
        for first, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
            while end - 1 > first and not re.search(r"[\w'’\ufffd]", pieces[end - 1]):
                end -= 1
            for word in words(decode(tokens[first:end]), language):
                self._spans.append((first, end))
                self.words += (Word(word, times[first][0], times[end - 1][1]),)

    def tokens_before(self, rank: int) -> int:
        """How many come before the word of that rank, which may be one past the last."""
        return self._spans[rank][0] if rank < len(self._spans) else len(self.tokens)

    def since(self, time: float) -> list[str]:
        return [word.text for word in self.words if word.start >= time]

    def place(self, text: str, since: float = 0.0) -> Place:
        heard = self.since(since)
        if not heard:
            return Place(len(self.tokens), len(self.tokens), 0.0, 0.0, certain=False)
        match = find(text, " ".join(heard), self._language)
        each = [sounds(word, self._language) for word in heard]
        likeness, start, end = resemblance(sounds(text, self._language), "".join(each))
        first, last = match.first, match.last
        if match.similarity < _SIMILAR:
            bounds = [0, *accumulate(map(len, each))]
            first = min(range(len(each)), key=lambda n: abs(bounds[n] - start))
            last = min(range(first, len(each)), key=lambda n: abs(bounds[n + 1] - end))
        spans = self._spans[-len(heard) :]
        return Place(
            spans[first][0], spans[min(last, len(spans) - 1)][1], likeness, match.similarity, match.certain
        )


def _ends_a_word(text: str, language: Language) -> bool:
    """An apostrophe ends "l'", and is inside "don't"."""
    return text[-1:].isspace() or text.endswith("-") or fold(text.strip()) in LEXICONS[language].elisions

"""What a model wrote freely, cut into words that know their tokens."""

import re
from dataclasses import dataclass
from itertools import accumulate

from assistant.hearing.whisper.model import Tokens, Vocabulary
from assistant.languages.articulation import resemblance
from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import words

_BETWEEN_WORDS = re.compile(r"[\s'’-]$")


@dataclass(frozen=True)
class Place:
    """The tokens from `first` up to `end`, which sound most like a phrase.

    `resemblance` may stop inside a word; `similarity` compares whole words.
    """

    first: int
    end: int
    resemblance: float
    similarity: float
    certain: bool


class Transcript:
    def __init__(self, tokens: Tokens, vocabulary: Vocabulary, language: Language) -> None:
        self.tokens = tokens
        self.text = vocabulary.text(tokens).strip()
        self._language: Language = language
        pieces = [vocabulary.text([token]) for token in tokens]
        starts = [
            n
            for n, piece in enumerate(pieces)
            if n == 0 or piece[:1].isspace() or _BETWEEN_WORDS.search(pieces[n - 1])
        ]
        self._spans: list[tuple[int, int]] = []
        self._words: list[str] = []
        for first, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
            while end - 1 > first and not re.search(r"[\w'’\ufffd]", pieces[end - 1]):
                end -= 1
            for word in words(vocabulary.text(tokens[first:end]), language):
                self._spans.append((first, end))
                self._words.append(word)

    def place(self, phrase: str) -> Place:
        if not self._words:
            return Place(0, 0, 0.0, 0.0, certain=False)
        match = find(phrase, " ".join(self._words), self._language)
        each = [sounds(word, self._language) for word in self._words]
        likeness, start, end = resemblance(sounds(phrase, self._language), "".join(each))
        first, last = match.first, match.last
        if match.similarity < 0.7:
            bounds = [0, *accumulate(map(len, each))]
            first = min(range(len(each)), key=lambda n: abs(bounds[n] - start))
            last = min(range(first, len(each)), key=lambda n: abs(bounds[n + 1] - end))
        return Place(self._spans[first][0], self._spans[last][1], likeness, match.similarity, match.certain)

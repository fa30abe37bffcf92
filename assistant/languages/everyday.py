"""What people say round a table, from each language's `everyday.toml`."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from assistant.languages.language import Language, folder_of
from assistant.languages.spelling import fold, words


class Wordings:
    """Some phrases, to be looked for in a run of words."""

    def __init__(self, texts: Iterable[str], language: Language) -> None:
        self.texts = tuple(texts)
        self._keys = frozenset(_keys(words(text, language)) for text in self.texts)
        self._longest = max(map(len, self._keys), default=0)

    def spans(self, said: Sequence[str]) -> Iterator[range]:
        """The ranks of the words, at each place where a phrase is found."""
        keys = _keys(said)
        for first in range(len(keys)):
            for end in range(first + 1, min(first + self._longest, len(keys)) + 1):
                if keys[first:end] in self._keys:
                    yield range(first, end)

    def starts(self, said: Sequence[str]) -> int:
        """The length of the longest phrase that the words start with, or 0."""
        return max((len(span) for span in self.spans(said[: self._longest]) if span.start == 0), default=0)

    def ends(self, said: Sequence[str]) -> int:
        last = said[-self._longest :]
        return max((len(span) for span in self.spans(last) if span.stop == len(last)), default=0)


def left_over(said: Sequence[str], *known: Wordings) -> list[str]:
    """The words that belong to none of the phrases."""
    covered = {rank for wordings in known for span in wordings.spans(said) for rank in span}
    return [word for rank, word in enumerate(said) if rank not in covered]


@dataclass(frozen=True)
class Everyday:
    """The file says what each one is for."""

    leads: Wordings
    hedges: Wordings
    articles: Wordings
    denials: Wordings
    negations: Wordings
    prohibitions: Wordings
    signs: Wordings
    retractions: Wordings
    conjunctions: Wordings
    links: Wordings
    giving_up: Wordings
    asides: Wordings
    yes: Wordings
    no: Wordings
    letters: Wordings
    requests: Wordings
    negatives: Wordings
    unaddressed: Mapping[str, Wordings]
    replies: Mapping[str, Wordings]
    commands: Mapping[str, Wordings]


@cache
def everyday(language: Language) -> Everyday:
    lists = tomllib.loads((folder_of(language) / "everyday.toml").read_text("utf-8"))

    def each(table: Mapping[str, list[str]]) -> dict[str, Wordings]:
        return {name: Wordings(texts, language) for name, texts in table.items()}

    unaddressed, replies, commands = (
        each(lists.pop(name)) for name in ("unaddressed", "replies", "commands")
    )
    return Everyday(**each(lists), unaddressed=unaddressed, replies=replies, commands=commands)


def _keys(said: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(_key, said))


@lru_cache(maxsize=4096)
def _key(word: str) -> str:
    """Recognisers and typists differ on accents, and on a last "s" that is not heard."""
    return fold(word).removesuffix("s") if len(word) > 4 else fold(word)

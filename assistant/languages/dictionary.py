"""Look words up in a language's `words.tsv.gz`, which tools/make_dictionaries.py makes.

A line has a word, how common it is, its lemmas (none if it is its only one, "?" if they are unknown), and a
lemma's usual forms. The lines are sorted, and searched as bytes, which takes a few megabytes.
"""

import gzip
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from assistant.languages.language import Language, folder_of


class Entry(NamedTuple):
    word: str
    # Ten times the Zipf scale: 30 is once in a million words, and 40 ten times as often.
    commonness: int
    # The first is what the word means on a card: "lit" is a bed before it is a form of "lire".
    lemmas: tuple[str, ...]
    # The forms in which a guess is made, likeliest first. Only a lemma has any.
    forms: tuple[str, ...]
    # False for names and other words of which only the frequency is known.
    in_lexicon: bool


def lemmas(word: str, language: Language) -> tuple[str, ...]:
    """Of one item of `spelling.words`. An unknown word is its own."""
    entry = look_up(word, language)
    return entry.lemmas if entry else (word,)


@lru_cache(maxsize=4096)
def look_up(word: str, language: Language) -> Entry | None:
    return next(starting_with(f"{word}\t", language), None)


def starting_with(prefix: str, language: Language) -> Iterator[Entry]:
    table, wanted = _table(language), prefix.encode(errors="replace")

    def line_round(at: int) -> bytes:
        return table[table.rfind(b"\n", 0, at) + 1 : table.find(b"\n", at)]

    at = bisect_left(range(len(table)), wanted, key=line_round)
    while at < len(table) and table.startswith(wanted, at):
        line = line_round(at)
        word, commonness, its_lemmas, forms = line.decode().split("\t")
        own = tuple(its_lemmas.strip("?").split()) or (word,)
        yield Entry(word, int(commonness), own, tuple(forms.split()), its_lemmas != "?")
        at += len(line) + 1


@cache
def _table(language: Language) -> bytes:
    return gzip.decompress((folder_of(language) / "words.tsv.gz").read_bytes())

"""The words that a Vosk model knows, and what to offer it for those it does not.

Vosk looks words up byte for byte and silently drops the rest, so every word is spelt its way first.
"""

import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from assistant.languages.language import LEXICONS, Language
from assistant.languages.messages import say
from assistant.languages.sounds import sounds
from assistant.languages.spelling import joined, words

UNKNOWN = "[unk]"
KALDI_UNKNOWN = "<unk>"  # Some models keep this name for it.

_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
_LONGEST_COMPOUND = 4
_CANDIDATES = 40
_LEAST_LIKENESS = 0.7
_FST_MAGIC, _SYMBOLS_MAGIC = 2125659606, 2125658996


class Vocabulary:
    def __init__(self, tokens: Iterable[str], language: Language) -> None:
        self.language = language
        self._tokens: dict[str, str] = {}
        for token in tokens:
            plain = token.lower().translate(_PLAIN)
            if plain == token:
                self._tokens[token] = token
            else:
                self._tokens.setdefault(plain, token)
        if KALDI_UNKNOWN in self._tokens:
            self._tokens.setdefault(UNKNOWN, self._tokens[KALDI_UNKNOWN])
        self._spellings = [spelling for spelling in self._tokens if spelling[0].isalpha()]
        self.neighbours = lru_cache(maxsize=4096)(self._neighbours)

    @classmethod
    def of_model(cls, folder: Path, language: Language) -> "Vocabulary":
        """Reads the list of words alone, which is far cheaper than loading the model."""
        graph = folder / "graph" if (folder / "graph").is_dir() else folder
        try:
            if (graph / "words.txt").exists():
                return cls((graph / "words.txt").read_text(encoding="utf-8").split()[::2], language)
            with (graph / "Gr.fst").open("rb") as stream:
                return cls(_symbols(stream), language)
        except (OSError, ValueError, struct.error) as error:
            raise say.error("hearing.vosk_words", folder=folder) from error

    def known(self, spellings: Iterable[str]) -> list[str]:
        """Those that the model has, as it writes them."""
        return [self._tokens[spelling] for spelling in spellings if spelling in self._tokens]

    def unknown_words(self, text: str) -> list[str]:
        """The words of the text for which the model has nothing, not even a homophone."""
        return [
            word
            for word in self._grouped(text)
            if word not in self._tokens and self._likeness(word, " ".join(self._stand_in(word))) < 1
        ]

    def spell(self, text: str) -> list[str]:
        """The text in the model's tokens, with a stand-in, or else nothing, for a word that it lacks."""
        return [token for word in self._grouped(text) for token in self.known([word]) or self._stand_in(word)]

    def nearest(self, text: str) -> str:
        """What the model writes for the text at best, or nothing if too much of it would be missing."""
        spelt = " ".join(self.spell(text))
        return spelt if self._likeness(text, spelt) >= _LEAST_LIKENESS else ""

    def elided(self, token: str) -> list[str]:
        """Such tokens as "l'eau" and "d'eau", for "eau"."""
        return self.known(elision + token for elision in LEXICONS[self.language].elisions)

    def _grouped(self, text: str) -> Iterator[str]:
        """The text's words, joined wherever the model has "l'eau" or "arc-en-ciel" as one token."""
        parts = words(text, self.language)
        while parts:
            for length in range(min(len(parts), _LONGEST_COMPOUND), 0, -1):
                word = joined(parts[:length], self.language).replace(" ", "-")
                if word in self._tokens:
                    break
            yield word
            parts = parts[length:]

    def _stand_in(self, word: str) -> list[str]:
        """The known word, or pair of words, that sounds most like this one, if any comes close."""
        halves = [self.known((word[:cut], word[cut:])) for cut in range(1, len(word))]
        options = [[token] for token in self.neighbours(word)[:1]] + [two for two in halves if len(two) == 2]
        best = max(options, key=lambda tokens: self._likeness(word, " ".join(tokens)), default=[])
        return best if self._likeness(word, " ".join(best)) >= _LEAST_LIKENESS else []

    def _neighbours(self, word: str) -> list[str]:
        """Other words that sound close, the closest first, from among those that are spelt close."""
        found = process.extract(
            word, self._spellings, scorer=Levenshtein.distance, score_cutoff=3, limit=_CANDIDATES
        )
        likeness = {spelling: self._likeness(word, spelling) for spelling, _, _ in found if spelling != word}
        close = [spelling for spelling in likeness if likeness[spelling] >= 0.5]
        return self.known(sorted(close, key=lambda spelling: -likeness[spelling]))

    def _likeness(self, one: str, other: str) -> float:
        return Levenshtein.normalized_similarity(sounds(one, self.language), sounds(other, self.language))


def _symbols(stream: BinaryIO) -> Iterator[str]:
    """The symbol table after the header of an OpenFst file: small models keep their words only there."""

    def number(layout: str) -> int:
        return int(struct.unpack(layout, stream.read(struct.calcsize(layout)))[0])

    def string() -> str:
        return stream.read(number("<I") & 0xFFFF).decode()

    if number("<i") != _FST_MAGIC:
        raise ValueError("not an OpenFst file")
    string(), string()  # The kinds of graph and of arc.
    stream.read(40)  # Version, flags, properties, start, counts of states and arcs.
    if number("<i") != _SYMBOLS_MAGIC:
        raise ValueError("no symbol table")
    string(), number("<q")  # The table's name and next free key.
    for _ in range(number("<q")):
        if symbol := string():
            yield symbol
        number("<q")

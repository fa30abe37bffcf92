"""The sayings that the referee knows, and which of them some words could begin.

A box may cut a saying anywhere, so every beginning of every saying is compared with what was heard.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Protocol

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from assistant.decks.reading import bundled_lines, bundled_rows
from assistant.games.konito.cards import Expression, Faces, unpacked
from assistant.games.konito.deck import KonitoDeck
from assistant.games.konito.numbers import MATCH, READING
from assistant.languages.language import Language
from assistant.languages.sounds import sounds, word_sounds
from assistant.rules.evidence import YES


class Timed(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def start(self) -> float: ...

    @property
    def end(self) -> float: ...


@dataclass(frozen=True)
class Saying:
    """`beginnings` are the sounds of its first word, of its first two, and so on."""

    row: Expression
    beginnings: tuple[str, ...]

    @property
    def sound(self) -> str:
        return self.beginnings[-1]

    @cached_property
    def usual(self) -> int:
        """The number of words in its opening, as it is written."""
        return len(self.row.opening.split())

    def cut(self, count: int) -> Expression:
        """With this many words in its opening. Other endings still count if the cut comes sooner."""
        if count == self.usual:
            return self.row
        parts = [*self.row.opening.split(), *self.row.ending.split()]
        sooner = self.row.also if count < self.usual else ()
        also = tuple(" ".join([*parts[count : self.usual], other]) for other in sooner)
        opening, ending = " ".join(parts[:count]), " ".join(parts[count:])
        return replace(self.row, opening=opening, ending=ending, also=also, forbidden=(), marked="")


@dataclass(frozen=True)
class Beginning:
    """The first `count` words of a saying, heard in the words from rank `first` up to `end`.

    `edges` counts the ends of that run which are at a break. A run between two breaks that begins no saying
    as it is written may be `miswritten`, and its slips count for less if the sound has `borne_out` this one.
    """

    saying: Saying
    count: int
    first: int
    end: int
    slips: int
    edges: int
    miswritten: bool = False
    borne_out: bool = False

    @property
    def opening(self) -> str:
        return self.saying.cut(self.count).opening

    @property
    def length(self) -> int:
        return len(self.saying.beginnings[self.count - 1])

    @property
    def is_whole(self) -> bool:
        return self.length == len(self.saying.sound)

    @property
    def fit(self) -> float:
        return self.length - MATCH["slip"] * self.slips

    @property
    def merit(self) -> float:
        fit = self.length - self.slips if self.borne_out else self.fit
        return fit + MATCH["edge"] * self.edges


class Sayings:
    """Of two rows that sound the same, the first is kept."""

    def __init__(self, rows: Sequence[Expression], language: Language) -> None:
        self._language: Language = language
        self._by_beginning: dict[str, list[tuple[Saying, int]]] = {}
        known: dict[str, Saying] = {}
        for row in rows:
            saying = Saying(row, _beginnings(row, language))
            if known.setdefault(saying.sound, saying) is saying:
                for count, sound in enumerate(saying.beginnings, 1):
                    if len(sound) >= MATCH["fewest_sounds"]:
                        self._by_beginning.setdefault(sound, []).append((saying, count))
        self.all = tuple(known.values())
        self._sounds = sorted(self._by_beginning, key=len)
        self._comparisons = lru_cache(maxsize=512)(self._like)

    def begun_in(
        self, words: Sequence[Timed], since: float, sound_score: Callable[[str], float] = lambda opening: YES
    ) -> list[list[Beginning]]:
        """For each run of words that ends after `since`, the longest beginnings that fit it about as well."""
        found = list(self._heard(words, since))
        # Where a saying's opening may have ended at several words, the sound says which, or else custom does.
        scored = [
            (score + MATCH["rival"] * (one.count == one.saying.usual), one)
            for one in found
            if one.miswritten and (score := sound_score(one.opening)) > YES
        ]
        best = {(one.saying.sound, one.first): one for _, one in sorted(scored, key=itemgetter(0))}
        checked = (
            replace(one, borne_out=True) if best.get((one.saying.sound, one.first)) is one else one
            for one in found
        )
        heard = sorted(
            (one for one in checked if one.borne_out or one.slips <= one.length * MATCH["slips_per_sound"]),
            key=lambda one: (-one.merit, one.slips, one.count != one.saying.usual),
        )
        runs: list[list[Beginning]] = []
        for one in heard:
            run = next((run for run in runs if one.first < run[0].end and run[0].first < one.end), None)
            if run is None:
                runs.append([one])
            elif one.merit >= run[0].merit - MATCH["rival"] and all(
                one.saying is not other.saying for other in run
            ):
                run.append(one)
        return sorted(runs, key=lambda run: run[0].first)

    def miswritten_in(self, words: Sequence[Timed], since: float) -> list[str]:
        """The few openings that the sound should be asked about."""
        doubtful = (one for one in self._heard(words, since) if one.miswritten)
        likeliest = sorted(doubtful, key=lambda one: one.slips / one.length)
        return list(dict.fromkeys(one.opening for one in likeliest))[: int(MATCH["most_checked"])]

    def _heard(self, words: Sequence[Timed], since: float) -> Iterator[Beginning]:
        each = [word_sounds(word.text, self._language) for word in words]
        breaks = [True, *(two.start - one.end >= READING["stop"] for one, two in pairwise(words)), True]
        for end in (rank for rank, word in enumerate(words, 1) if word.end > since):
            for first in range(max(end - int(MATCH["most_words"]), 0), end):
                heard, edges = "".join(each[first:end]), breaks[first] + breaks[end]
                doubtful = edges == 2 and heard not in self._by_beginning
                share = MATCH["borne_out_slips" if doubtful else "slips_per_sound"]
                for sound, slips in self._comparisons(heard, share):
                    for saying, count in self._by_beginning[sound]:
                        yield Beginning(
                            saying, count, first, end, slips, edges, doubtful and sound != saying.sound
                        )

    def _like(self, heard: str, slips_per_sound: float) -> tuple[tuple[str, int], ...]:
        if len(heard) < MATCH["fewest_sounds"]:
            return ()
        most = int(len(heard) * slips_per_sound) + 1
        first, end = (bisect_left(self._sounds, len(heard) + more, key=len) for more in (-most, most + 1))
        close = extract(
            heard, self._sounds[first:end], scorer=Levenshtein.distance, score_cutoff=most, limit=None
        )
        return tuple(
            (sound, int(slips)) for sound, slips, _ in close if slips <= len(sound) * slips_per_sound
        )


@lru_cache(maxsize=2)
def known_sayings(language: Language, own: str = Faces().packed) -> Sayings:
    """The owner's packed rows, then the built-in deck and the list beside it."""
    return Sayings([*unpacked(own), *_built_in(language)], language)


def sound_of(row: Expression, language: Language) -> str:
    """What makes two rows the same saying, wherever they are cut."""
    return _beginnings(row, language)[-1]


def _beginnings(row: Expression, language: Language) -> tuple[str, ...]:
    return tuple(accumulate(sounds(part, language) for part in f"{row.opening} {row.ending}".split()))


@cache
def _built_in(language: Language) -> tuple[Expression, ...]:
    deck = (KonitoDeck().entry(row) for row in bundled_rows(f"cards/{language}/konito.csv"))
    listed = (line.split(" / ") for line in bundled_lines(f"cards/{language}/sayings.txt"))
    return *filter(None, deck), *(Expression("easy", opening, ending) for opening, ending in listed)

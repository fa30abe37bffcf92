"""Cuts lines where a speaker would pause, and lists the clauses that the catalogue can give.

Whole lines seldom come twice, since they hold names and numbers. Their clauses do.
"""

import re
from collections.abc import Iterator, Sequence
from string import Formatter

from assistant.announcer.catalogue import Catalogue, templates
from assistant.announcer.phrasing import team_names

# Follows a full stop, unless that ends an initial or a title.
NOT_ABBREVIATED = r"(?<!\b[A-Z]\.)(?<!\b(?:Mr|Dr|St)\.)(?<!\bMrs\.)"
# Synthesisers take these for markup or phonemes, and a player's name may hold any of them.
NOT_TEXT = re.compile(r"[<>\[\]*\x00-\x1f\ud800-\udfff]")

_PAUSE = re.compile(rf"(?<=[.!?…:;]){NOT_ABBREVIATED}\s+(?![!?:;»\s])")
_COMMA_OUTSIDE_QUOTES = re.compile(r"(?<=,)\s+(?![^«“]*[»”])")
_SHORTEST_AT_A_COMMA = 18  # Characters. Less than that sounds clipped.

# The catalogue's sections that are said aloud, the most often first.
_SPOKEN = (("say",), ("tip", "cards", "system"), ("rules", "runtime", "handsfree"))
_PEOPLE = frozenset({"player", "players", "reader", "drawer", "finders", "child"})
_SIDES = frozenset({"side", "winners", "callers", "team"})
_NUMBERS = frozenset({"count", "score", "number", "round", "turn", "turns", "goal", "best"})
_UNKNOWN = "\ufffc"


def clauses(text: str) -> list[str]:
    found = []
    for part in _PAUSE.split(" ".join(NOT_TEXT.sub(" ", text).split())):
        joined: list[str] = []
        for phrase in _COMMA_OUTSIDE_QUOTES.split(part):
            if joined and min(len(joined[-1]), len(phrase)) < _SHORTEST_AT_A_COMMA:
                joined[-1] += f" {phrase}"
            else:
                joined.append(phrase)
        found += joined
    return [clause[0].upper() + clause[1:] for clause in found if any(map(str.isalnum, clause))]


class Repertoire:
    """What the catalogue can say to these players. A clause is `in` it if only its names and numbers vary.

    So it holds no word of any card. `ahead` lists the clauses to render in spare time, the most useful first.
    """

    def __init__(self, catalogue: Catalogue, players: Sequence[str] = ()) -> None:
        self._catalogue = catalogue
        self._players = tuple(players)
        self._teams = team_names(catalogue)
        names = sorted((*players, *self._teams), key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
        self._shapes: set[str] = set()
        ranks: dict[str, tuple[int, bool, int]] = {}
        for section, line in self._lines():
            rank = next(rank for rank, sections in enumerate(_SPOKEN) if section in sections)
            for place, clause in enumerate(clauses(line)):
                if _UNKNOWN not in clause:
                    self._shapes.add(self._shape(clause))
                    if not re.search(r"\d", clause) and len(self._names.findall(clause)) < 2:
                        # What follows a line's first clause can be rendered while that one is said.
                        order = (rank, place > 0, len(clause))
                        ranks[clause] = min(order, ranks.get(clause, order))
        self.ahead = sorted(ranks, key=ranks.__getitem__)

    def __contains__(self, clause: str) -> bool:
        return self._shape(clause) in self._shapes

    def _shape(self, clause: str) -> str:
        return re.sub(r"\d+", "0", self._names.sub(_UNKNOWN, clause)).rstrip(" ,.!?:;")

    def _lines(self) -> Iterator[tuple[str, str]]:
        for key, entry in self._catalogue.entries.items():
            if any((section := key.partition(".")[0]) in sections for sections in _SPOKEN):
                for template in templates(entry):
                    yield from ((section, line) for line in self._fillings(template))

    def _fillings(self, template: str) -> Iterator[str]:
        blanks = {name: form or "" for _, name, form, _ in Formatter().parse(template) if name}
        counted = {name for name, form in blanks.items() if name in _NUMBERS or self._is_unit(form)}
        for player in (self._players if blanks.keys() & (_PEOPLE | _SIDES) else ()) or [_UNKNOWN]:
            for side in (*self._teams, player) if blanks.keys() & _SIDES else [player]:
                for count in (1, 2) if counted else [0]:
                    known = dict.fromkeys(_PEOPLE, player) | dict.fromkeys(_SIDES, side)
                    values = {
                        name: count if name in counted else known.get(name, _UNKNOWN) for name in blanks
                    }
                    try:
                        yield self._catalogue.fill(template, values)
                    except ValueError:  # A format that only a number takes.
                        return

    def _is_unit(self, form: str) -> bool:
        return f"unit.{form}" in self._catalogue

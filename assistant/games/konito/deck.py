"""Konito's decks: their columns, and what is checked in them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import TypeAlias

from assistant.decks.cards import Deck
from assistant.decks.columns import label, tidy
from assistant.decks.entries import items, unknown
from assistant.decks.formats import Column, DeckFormat, RowError
from assistant.decks.numbering import card_number
from assistant.decks.remarks import at, say
from assistant.decks.shuffling import Shuffler
from assistant.games.konito.cards import FACE_SIZES, Expression, Faces, Level
from assistant.games.konito.clashes import clash_test, essence
from assistant.games.konito.dealing import faces_as_written, faces_of_a_box, shuffled_faces
from assistant.games.konito.printing import FacePrinting
from assistant.languages.bold import bold_words
from assistant.languages.language import Language
from assistant.languages.messages import Messages, host_language
from assistant.languages.spelling import words

_Entries: TypeAlias = Sequence[tuple[str, Expression]]

# A new deck is written with the first name of its language.
_LEVEL_NAMES: dict[Level, dict[Language, str]] = {
    "easy": {"en": "easy green", "fr": "facile vert verte"},
    "medium": {"en": "medium orange", "fr": "moyenne moyen orange"},
    "hard": {"en": "hard red", "fr": "difficile rouge"},
}
_LEVELS = {name: level for level, names in _LEVEL_NAMES.items() for name in " ".join(names.values()).split()}
_OFFERED_LEVELS = {
    code: tuple(names[code].split()[0] for names in _LEVEL_NAMES.values()) for code in _LEVEL_NAMES["easy"]
}
_SYMBOLS = dict.fromkeys(("x", "1", "yes", "y", "true", "challenge", "oui", "o", "vrai", "defi"), True)
_SYMBOLS |= dict.fromkeys(("0", "no", "n", "false", "non", "faux"), False)

_say = Messages("konito_deck", __package__)


def level_name(level: Level, language: Language | None = None) -> str:
    return _LEVEL_NAMES[level].get(language or host_language(), level).split()[0]


def _level_named(cell: str) -> Level | None:
    return _LEVELS.get(label(cell).removesuffix("s"))


def _symbol_named(cell: str) -> bool | None:
    """A tick or a lightning bolt is a yes, and a dash a no."""
    return _SYMBOLS.get(label(cell)) if label(cell) else bool(cell.strip("-–—/. ☐"))


class KonitoDeck(DeckFormat[Expression, Faces]):
    columns = (
        Column(
            "level",
            {"fr": "niveau"},
            ("difficulty", "difficulté"),
            choice=_level_named,
            options=_OFFERED_LEVELS,
        ),
        Column("opening", {"fr": "début"}, required=True),
        Column("ending", {"fr": "fin"}, required=True),
        Column("also", {"fr": "aussi"}, items=True, like="ending"),
        Column("forbidden", {"fr": "interdits"}, items=True),
        Column("clue", {"fr": "indice"}),
        Column("card", {"fr": "carte"}, label=True),
        Column(
            "pawn",
            {"fr": "pion"},
            options={"en": ("", "green", "orange", "red"), "fr": ("", "vert", "orange", "rouge")},
        ),
        Column("challenge", {"fr": "défi"}, options={"en": ("", "yes"), "fr": ("", "oui")}),
    )
    deal_type = Faces
    printing = FacePrinting()

    def entry(self, values: dict[str, str]) -> Expression | None:
        opening, ending = (tidy(values[column].replace("**", "")) for column in ("opening", "ending"))
        if not opening and not ending:
            return None
        level = _level_named(values["level"]) if "level" in values else "easy"
        faults = [
            say("empty_cell", column=self.title(column))
            for column, text in (("opening", opening), ("ending", ending))
            if not any(map(str.isalnum, text))
        ]
        if level is None:
            faults.append(unknown(self.title("level"), values["level"], _say("levels")))
        pawn = _level_named(values.get("pawn", ""))
        if pawn is None and label(values.get("pawn", "")):
            faults.append(unknown(self.title("pawn"), values["pawn"], _say("pawns")))
        symbol = _symbol_named(values["challenge"]) if "challenge" in values else None
        if symbol is None and "challenge" in values:
            faults.append(unknown(self.title("challenge"), values["challenge"], _say("symbols")))
        faults += [
            say("unbalanced", text=values[name])
            for name in ("opening", "ending")
            if values[name].count("**") % 2
        ]
        if faults or level is None:
            raise RowError(*faults)
        also, forbidden = items(values.get("also", "")), items(values.get("forbidden", ""))
        clue, card = values.get("clue", ""), values.get("card", "")
        marked = values["ending"] if bold_words(values["ending"]) else ""
        number = card_number(card)
        return Expression(level, opening, ending, also, forbidden, clue, card, pawn, symbol, number, marked)

    def released_entry(self, values: dict[str, str]) -> Expression | None:
        row = self.entry({name: cell for name, cell in values.items() if name not in ("pawn", "challenge")})
        return replace(row, number=0) if row else None

    def mixed(self, row: Expression, deck_number: int) -> Expression:
        """Card 1 of one deck is not card 1 of the next."""
        return replace(row, card=f"{deck_number}/{row.card}") if row.card else row

    def alternatives(self, opening: str, answer: str, deck: Deck[Expression]) -> Iterable[str]:
        """Several sayings may share an ending, and then the opening tells which is meant."""
        begun, ended = words(opening, deck.language), words(answer, deck.language)
        rows = [row for row in deck.rows if words(row.ending, deck.language) == ended]
        rows = [row for row in rows if words(row.opening, deck.language) == begun] or rows
        return [other for row in rows for other in row.also]

    def problems(self, entries: _Entries, language: Language) -> Iterator[str]:
        for place, row in entries:
            yield from _given_away(place, row, language)
        for name, rows in _by_card(entries).items():
            yield from _mixed_levels(name, rows)
            yield from _mixed_pawns(name, rows)

    def warnings(self, entries: _Entries, language: Language) -> Iterator[str]:
        for name, rows in _by_card(entries).items():
            yield from _odd_card(name, rows, language)
        yield from _never_dealt(entries)

    def deal(self, deck: Deck[Expression], shuffler: Shuffler) -> Faces:
        return shuffled_faces(deck, shuffler)

    def as_written(self, deck: Deck[Expression]) -> Faces:
        return faces_as_written(deck)

    def from_box(self, deck: Deck[Expression]) -> Faces:
        return faces_of_a_box(deck)

    def examples(self, deck: Deck[Expression]) -> Iterable[Sequence[str]]:
        """One face of each colour."""
        for level, size in FACE_SIZES.items():
            name = level_name(level, deck.language)
            for row in islice((row for row in deck.rows if row.level == level), size):
                lists = "|".join(row.also), "|".join(row.forbidden)
                yield name, row.opening, row.ending, *lists, row.clue, "", "", ""


def _by_card(entries: _Entries) -> dict[str, list[tuple[str, Expression]]]:
    cards: dict[str, list[tuple[str, Expression]]] = {}
    for place, row in entries:
        if row.card:
            cards.setdefault(row.card, []).append((place, row))
    return cards


def _given_away(place: str, row: Expression, language: Language) -> Iterator[str]:
    if set(words(row.opening, language)).issuperset(essence(row.ending, language)):
        yield at(place, _say("given_away", ending=row.ending))


def _never_dealt(entries: _Entries) -> Iterator[str]:
    loose = [(place, row) for place, row in entries if not row.card]
    for level, size in FACE_SIZES.items():
        places = [place for place, row in loose if row.level == level]
        if 0 < len(places) < size:
            yield at(", ".join(places), _say("never_dealt", size=size, level=level_name(level)))


def _mixed_levels(name: str, rows: list[tuple[str, Expression]]) -> Iterator[str]:
    (top, first), *others = rows
    for place, row in others:
        if row.level != first.level:
            level, first_level = level_name(row.level), level_name(first.level)
            yield at(place, _say("mixed_levels", level=level, card=name, first_level=first_level, first=top))


def _mixed_pawns(name: str, rows: list[tuple[str, Expression]]) -> Iterator[str]:
    typed = [(place, row.pawn) for place, row in rows if row.pawn]
    for place, pawn in typed[1:]:
        if pawn != typed[0][1]:
            yield at(place, _say("mixed_pawns", card=name, first=typed[0][0]))


def _odd_card(name: str, rows: list[tuple[str, Expression]], language: Language) -> Iterator[str]:
    top, first = rows[0]
    if len(rows) != (usual := FACE_SIZES[first.level]):
        yield at(
            top, _say("odd_card", card=name, count=len(rows), usual=usual, level=level_name(first.level))
        )
    clash = clash_test(language)
    for (earlier, one), (place, other) in combinations(rows[: max(FACE_SIZES.values())], 2):
        if clash(one, other):
            yield at(place, _say("clash", ending=other.ending, earlier=earlier))

"""From a deck's rows to faces, with their pawns, and the challenges."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from assistant.decks.cards import Deck, identity
from assistant.decks.numbering import numbers_for
from assistant.decks.reading import bundled_rows
from assistant.decks.shuffling import Shuffler
from assistant.games.konito.cards import FACE_SIZES, Challenge, Expression, Face, Faces, Level
from assistant.games.konito.clashes import separate_expressions
from assistant.languages.language import Language

_PAWN_SHARES: dict[Level, int] = {"easy": 35, "medium": 35, "hard": 30}
_FACES_PER_SYMBOL = 5


def challenges_in(language: Language) -> tuple[Challenge, ...]:
    return tuple(
        Challenge(int(row["card"]), row["text"], row["effect"], row["value"], row["visual"] == "yes")
        for row in bundled_rows(f"cards/{language}/challenges.csv")
    )


def shuffled_faces(deck: Deck[Expression], shuffler: Shuffler, for_paper: bool = False) -> Faces:
    groups = _groups(deck, shuffler)
    if for_paper:
        groups.sort(key=lambda group: (FACE_SIZES[group[0].level], group[0].number))
        # The referee tells a printed face by its first opening, and a long one is the surest.
        for group in groups:
            if not group[0].card:
                group.sort(key=lambda row: -len(row.opening))
    faces, challenges = _with_pawns(_faces(groups), shuffler), challenges_in(deck.language)
    cards = shuffler.shuffled(dict.fromkeys(challenge.card for challenge in challenges))
    return Faces(faces, tuple(sorted(challenges, key=lambda challenge: cards.index(challenge.card))))


def faces_as_written(deck: Deck[Expression]) -> Faces:
    """A last face may be short."""
    groups: list[list[Expression]] = []
    filling: dict[str, list[Expression]] = {}
    for row in deck.rows:
        key = f"card {row.card}" if row.card else row.level
        if key not in filling:
            groups.append(filling.setdefault(key, []))
        filling[key].append(row)
        if not row.card and len(filling[key]) == FACE_SIZES[row.level]:
            del filling[key]
    faces = _faces(groups)
    # Each pawn leads to the colour that is written next.
    led = (replace(face, pawn=(after or face).level) for face, after in zip_longest(faces, faces[1:]))
    return Faces(tuple(map(as_typed, led)), challenges_in(deck.language))


def faces_of_a_box(deck: Deck[Expression]) -> Faces:
    faces = map(as_typed, _faces(written_cards(deck.rows)))
    return Faces(tuple(faces), sayings=tuple(_loose_expressions(deck)))


def as_typed(face: Face) -> Face:
    """A typed pawn takes the place of the dealt one, and of its symbol."""
    pawn, symbol = face.typed_foot
    return replace(face, pawn=pawn or face.pawn, challenge=bool(symbol or (face.challenge and not pawn)))


def _groups(deck: Deck[Expression], shuffler: Shuffler) -> list[list[Expression]]:
    groups = written_cards(deck.rows)
    last_resort: list[list[Expression]] = []
    loose = shuffler.rows(_loose_expressions(deck))
    for level, size in FACE_SIZES.items():
        rows = [row for row in loose if row.level == level][: shuffler.limit * size]
        clear, clashing = separate_expressions(rows, size, deck.language)
        groups += clear
        last_resort += clashing
    return shuffler.cards(groups, lambda group: group) + last_resort


def _with_pawns(faces: list[Face], shuffler: Shuffler) -> tuple[Face, ...]:
    # A pawn never sends a team to a colour that the deck lacks.
    levels = {face.level for face in faces}
    wheel = [level for level, share in _PAWN_SHARES.items() if level in levels for _ in range(share)]
    count = len(faces)
    pawns = shuffler.shuffled(wheel[(2 * index + 1) * len(wheel) // (2 * count)] for index in range(count))
    symbols = shuffler.shuffled(index < round(count / _FACES_PER_SYMBOL) for index in range(count))
    return tuple(
        as_typed(replace(face, pawn=pawn, challenge=symbol))
        for face, pawn, symbol in zip(faces, pawns, symbols, strict=True)
    )


def _loose_expressions(deck: Deck[Expression]) -> list[Expression]:
    """The rows that no `card` cell assigns to a face, each once."""
    placed = {identity(row) for row in deck.rows if row.card}
    distinct = {identity(row): row for row in deck.rows if not row.card}
    return [row for key, row in distinct.items() if key not in placed]


def written_cards(expressions: Iterable[Expression]) -> list[list[Expression]]:
    cards: dict[str, list[Expression]] = {}
    for row in expressions:
        if row.card:
            cards.setdefault(row.card, []).append(row)
    return list(cards.values())


def _faces(groups: list[list[Expression]]) -> list[Face]:
    numbers = numbers_for([group[0].number for group in groups])
    return [Face(number, group[0].level, tuple(group)) for number, group in zip(numbers, groups, strict=True)]

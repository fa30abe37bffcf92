"""Number a deck's cards for paper, so that a number that was printed never comes to mean another card."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from assistant.decks.cards import PILES, Deal, Deck, Expression, Face, Line, WatzitCard, identity
from assistant.decks.dealing import printed_deal, written_cards
from assistant.languages.bold import bold_words


def on_paper(deal: Deal) -> Deal:
    """What of a deal is printed: no challenge, and no Watzit card that is not part of a whole hand."""
    piles = Counter(card.number for card in deal.cards)
    return Deal(deal.faces, cards=tuple(card for card in deal.cards if piles[card.number] == len(PILES)))


def meanings(deal: Deal) -> dict[int, Hashable]:
    """What each number stands for, as far as the paper shows it."""
    hands: dict[int, tuple[Hashable, ...]] = {}
    for card in on_paper(deal).cards:
        hands[card.number] = (*hands.get(card.number, ()), *map(_shown, card.lines))
    faces = {face.number: (face.pawn, face.challenge, *map(_shown, face.expressions)) for face in deal.faces}
    return {**hands, **faces}


def identities(deal: Deal | Deck) -> set[str]:
    return set(filter(None, map(identity, _rows(deal))))


def carried_over(earlier: Deal, deck: Deck) -> Deal:
    """The earlier cards whose rows are all still in the deck, with those rows' present synonyms and clues."""
    return Deal(_faces_carried_over(earlier, deck), cards=tuple(_hands_carried_over(earlier, deck)))


def extended(kept: Deal, deck: Deck, after: int) -> Deal:
    """The `kept` cards, then those that the deck's other rows make, numbered from `after` + 1."""
    placed = {identity(row) for face in kept.faces for row in face.expressions if not row.card}
    written = {row.card for face in kept.faces for row in face.expressions if row.card}
    placed |= {identity(row) for row in deck.expressions if row.card in written}
    held = {_shown(line) for card in kept.cards for line in card.lines}
    rest = replace(
        deck,
        expressions=tuple(
            row
            for row in deck.expressions
            if (row.card not in written if row.card else identity(row) not in placed)
        ),
        lines=tuple(line for line in deck.lines if _shown(line) not in held),
    )
    new = on_paper(printed_deal(rest))
    return Deal(
        kept.faces + tuple(replace(face, number=face.number + after) for face in new.faces),
        cards=kept.cards + tuple(replace(card, number=card.number + after) for card in new.cards),
    )


def _rows(source: Deal | Deck) -> list[Expression | Line]:
    if isinstance(source, Deck):
        return [*source.expressions, *source.lines]
    return [
        *(row for face in source.faces for row in face.expressions),
        *(line for card in source.cards for line in card.lines),
    ]


def _shown(row: Expression | Line) -> Hashable:
    if isinstance(row, Expression):
        return row.level, identity(row)
    return row.pile, identity(row), *bold_words(row.text.casefold())


def _faces_carried_over(earlier: Deal, deck: Deck) -> tuple[Face, ...]:
    groups = [{_shown(row): row for row in group} for group in written_cards(deck.expressions)]
    written: dict[Hashable, list[dict[Hashable, Expression]]] = {}
    for group in groups:
        written.setdefault(frozenset(group), []).append(group)
    placed = {identity(row) for row in deck.expressions if row.card}
    loose = {_shown(row): row for row in deck.expressions if identity(row) not in placed}
    faces = []
    for face in earlier.faces:
        shown = [_shown(row) for row in face.expressions]
        same = written.get(frozenset(shown))
        rows = same.pop(0) if same else loose
        if all(key in rows for key in shown):
            faces.append(replace(face, expressions=tuple(rows[key] for key in shown)))
    # A pawn never sends a team to a colour that the set lacks.
    while lacking := {face.pawn for face in faces} - {face.level for face in faces}:
        faces = [face for face in faces if face.pawn not in lacking]
    return tuple(faces)


def _hands_carried_over(earlier: Deal, deck: Deck) -> Iterator[WatzitCard]:
    lines = {_shown(line): line for line in (Line("C", ""), *deck.lines)}
    broken = {card.number for card in earlier.cards if any(_shown(line) not in lines for line in card.lines)}
    for card in earlier.cards:
        if card.number not in broken:
            yield replace(card, lines=tuple(lines[_shown(line)] for line in card.lines))

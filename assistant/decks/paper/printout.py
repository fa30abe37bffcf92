"""What the printed cards say, and their plain-text edition."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.decks.cards import Deal, Face, Level, Line
from assistant.decks.editions import Edition
from assistant.errors import ArbitreError
from assistant.languages.bold import bold_words, plain

# Gives the wording for a key of the catalogue, filled with these values.
Wording = Callable[..., str]


@dataclass(frozen=True)
class PaperCard:
    """A Konito face, with a row for each expression, or a Watzit hand, with one for each round.

    A row is its parts (opening and ending, or A, B and C), with `**` around the words to be guessed.
    """

    number: int
    name: str
    heading: str
    rows: tuple[tuple[str, ...], ...]
    note: str
    level: Level | None = None
    pawn: Level | None = None
    challenge: bool = False


@dataclass(frozen=True)
class Printout:
    """`source` names the deck and its edition."""

    edition: Edition
    source: str
    cards: tuple[PaperCard, ...]


def printout(edition: Edition, say: Wording) -> Printout:
    deal = edition.deal
    cards = (*(_face(face, say) for face in deal.faces), *_hands(deal, say))
    if not cards:
        raise ArbitreError(
            f"{edition.name} has too few rows to fill one card.",
            "Add rows: `arbitre deck check` says how many.",
        )
    return Printout(edition, say("paper.source", deck=edition.name, edition=str(edition.number)), cards)


def plain_text(paper: Printout, say: Wording) -> str:
    """One fact a line, and no sign that only makes sense to the eye: for braille displays."""
    lines = [paper.source, say(f"paper.how.{paper.edition.game}")]
    for card in paper.cards:
        lines += ["", f"{card.name}. {card.heading}" if card.level else card.name]
        for number, row in enumerate(card.rows, start=1):
            if card.level:
                lines.append(say("paper.expression", number=number, opening=row[0], ending=plain(row[1])))
            else:
                sign = " / ".join(filter(None, row))
                words = ", ".join(bold_words(sign))
                lines.append(say("paper.sign", number=number, sign=plain(sign), words=words))
        if card.pawn:
            lines.append(card.note)
    return "\n".join(lines) + "\n"


def _face(face: Face, say: Wording) -> PaperCard:
    return PaperCard(
        face.number,
        name=say("paper.face", number=face.number),
        heading=say(f"paper.level.{face.level}"),
        rows=tuple((row.opening.rstrip(",.… "), f"**{row.ending}**") for row in face.expressions),
        note=say(
            "paper.challenge" if face.challenge else "paper.pawn", colour=say(f"paper.colour.{face.pawn}")
        ),
        level=face.level,
        pawn=face.pawn,
        challenge=face.challenge,
    )


def _hands(deal: Deal, say: Wording) -> Iterator[PaperCard]:
    hands: dict[int, list[tuple[Line, ...]]] = {}
    for card in deal.cards:
        hands.setdefault(card.number, []).append(card.lines)
    for number, piles in hands.items():
        yield PaperCard(
            number,
            name=say("paper.hand", number=number),
            heading=say("paper.forbidden"),
            rows=tuple(tuple(line.text for line in sign) for sign in zip(*piles, strict=True)),
            note=say("paper.bold"),
        )

"""Konito's faces on paper: their numbers and their words."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from assistant.decks.cards import Deck, identity
from assistant.decks.dealing import printed_deal
from assistant.decks.formats import Printing
from assistant.decks.numbering import numbers_for
from assistant.decks.paper.card import Wording
from assistant.decks.shuffling import Shuffler
from assistant.games.konito.cards import Expression, Faces, PaperFace
from assistant.games.konito.dealing import as_typed, challenges_in, shuffled_faces, written_cards
from assistant.languages.bold import plain
from assistant.languages.language import Language

if TYPE_CHECKING:
    from assistant.decks.paper.drawing import CardDrawing


class FacePrinting(Printing[Expression, Faces]):
    def first(self, deck: Deck[Expression], shuffler: Shuffler) -> Faces:
        return shuffled_faces(deck, shuffler, for_paper=True)

    def fingerprint(self, deal: Faces) -> object:
        typed = [face.number for face in deal.faces if face.expressions[0].number]
        return [(face.pawn, face.challenge, *map(identity, face.expressions)) for face in deal.faces], typed

    def on_paper(self, deal: Faces) -> Faces:
        return Faces(deal.faces)

    def for_play(self, printed: Faces, language: Language) -> Faces:
        return Faces(printed.faces, challenges_in(language))

    def meanings(self, deal: Faces) -> dict[int, Hashable]:
        return {
            face.number: (face.pawn, face.challenge, *map(_shown, face.expressions)) for face in deal.faces
        }

    def carried_over(self, earlier: Faces, deck: Deck[Expression]) -> Faces:
        groups = [{_shown(row): row for row in group} for group in written_cards(deck.rows)]
        written: dict[Hashable, list[dict[Hashable, Expression]]] = {}
        for group in groups:
            written.setdefault(frozenset(group), []).append(group)
        placed = {identity(row) for row in deck.rows if row.card}
        loose = {_shown(row): row for row in deck.rows if identity(row) not in placed}
        faces = []
        for face in earlier.faces:
            shown = [_shown(row) for row in face.expressions]
            same = written.get(frozenset(shown))
            rows = same.pop(0) if same else loose
            if all(key in rows for key in shown):
                now = replace(face, expressions=tuple(rows[key] for key in shown))
                renumbered = face.expressions[0].number not in (0, now.expressions[0].number)
                faces += [now] if as_typed(now) == now and not renumbered else []
        # A pawn that was dealt never sends a team to a colour that the set lacks.
        while lacking := {face.pawn for face in faces if not face.typed_foot[0]} - {
            face.level for face in faces
        }:
            faces = [face for face in faces if face.typed_foot[0] or face.pawn not in lacking]
        return Faces(tuple(faces))

    def extended(self, kept: Faces, deck: Deck[Expression], after: int) -> Faces:
        written = {row.card for row in kept.rows if row.card}
        placed = {identity(row) for row in kept.rows if not row.card}
        placed |= {identity(row) for row in deck.rows if row.card in written}
        rest = (
            row for row in deck.rows if (row.card not in written if row.card else identity(row) not in placed)
        )
        new = cast(Faces, printed_deal(replace(deck, rows=tuple(rest))))
        wanted = [face.expressions[0].number for face in new.faces]
        numbers = numbers_for(wanted, {face.number for face in kept.faces}, after)
        numbered = (replace(face, number=number) for face, number in zip(new.faces, numbers, strict=True))
        return Faces((*kept.faces, *numbered))

    def cards(self, deal: Faces, say: Wording) -> Iterator[PaperFace]:
        for face in deal.faces:
            name, heading = say("paper.face", number=face.number), say(f"paper.level.{face.level}")
            rows = tuple((row.opening.rstrip(",.… "), f"**{plain(row.ending)}**") for row in face.expressions)
            colour = say(f"paper.colour.{face.pawn}")
            note = say("paper.challenge" if face.challenge else "paper.pawn", colour=colour)
            lines = (
                say("paper.expression", number=number, opening=opening, ending=plain(ending))
                for number, (opening, ending) in enumerate(rows, start=1)
            )
            yield PaperFace(
                face.number, name, heading, rows, note, (f"{name}. {heading}", *lines, note), face
            )

    def drawing(self) -> "type[CardDrawing[Any]]":
        from assistant.games.konito.drawing import FaceDrawing

        return FaceDrawing


def _shown(row: Expression) -> Hashable:
    return row.level, identity(row)

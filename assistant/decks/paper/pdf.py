"""Lay the cards out on pages, edge to edge so that one cut parts two of them."""

import io
import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, TypeAlias

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from assistant.decks.formats import printing_of
from assistant.decks.paper.drawing import REGULAR, CardDrawing, register_fonts
from assistant.decks.paper.printout import Printout
from assistant.errors import ArbitreError

PaperSize: TypeAlias = Literal["a4", "letter"]

_PAGES = {"a4": A4, "letter": LETTER}
# Clear of the edge that home printers leave blank.
_MARGIN = 22
_ROWS_A_PAGE = 4
_CREATOR = "Arbitre"


def render_pdf(paper: Printout, size: PaperSize = "a4", large: bool = False) -> bytes:
    register_fonts()
    page_width, page_height = _PAGES[size]
    room = page_height - 2 * _MARGIN
    design = printing_of(paper.edition.game).drawing()
    columns = 1 if large else design.across
    width = (page_width - 2 * _MARGIN) / columns
    height = room / (2 if large else _ROWS_A_PAGE)

    output = io.BytesIO()
    canvas = Canvas(
        output,
        (page_width, page_height),
        invariant=True,
        lang=paper.edition.language,
        initialFontName=REGULAR,
    )
    canvas.setTitle(paper.source)
    canvas.setCreator(_CREATOR)
    used = 0.0
    for row in _in_rows([design(card, paper.source, width, height, large) for card in paper.cards], columns):
        tallest = max(row, key=lambda drawing: drawing.height)
        if tallest.height > room:
            raise ArbitreError(
                f'The card that starts "{tallest.card.rows[0][0][:40]}" is too long for a page.',
                "Shorten its rows, or print the plain-text edition with --text.",
            )
        if round(used + tallest.height) > round(room):
            canvas.showPage()
            used = 0
        used += tallest.height
        for column, drawing in enumerate(row):
            canvas.saveState()
            canvas.translate(_MARGIN + column * width, page_height - _MARGIN - used)
            drawing.draw(canvas, tallest.height)
            canvas.restoreState()
    canvas.save()
    return output.getvalue()


def is_pdf_of_cards(path: Path) -> bool:
    """As `render_pdf` left it: a PDF editor either rewrites the heading, or appends after the end."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return (
            b"ReportLab" in data[:100]
            and data.find(f"/Creator ({_CREATOR})".encode()) > 0
            and data.find(b"\n%%EOF") == len(data) - len(b"\n%%EOF\n")
        )


def _in_rows(drawings: list[CardDrawing[Any]], columns: int) -> Iterator[list[CardDrawing[Any]]]:
    return (drawings[start : start + columns] for start in range(0, len(drawings), columns))

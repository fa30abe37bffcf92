"""Lay the cards out on pages, edge to edge so that one cut parts two of them."""

import io
import mmap
from pathlib import Path
from typing import Any, Literal, TypeAlias

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from assistant.decks.formats import printing_of
from assistant.decks.paper.drawing import REGULAR, CardDrawing, register_fonts
from assistant.decks.paper.printout import Printout, say
from assistant.languages.language import Language

PaperSize: TypeAlias = Literal["a4", "letter"]
_Row: TypeAlias = list[CardDrawing[Any]]

PAGES = {"a4": A4, "letter": LETTER}
# Clear of the edge that home printers leave blank.
MARGIN = 22
_ROWS_A_PAGE = 4
_CREATOR = "Arbitre"


def render_pdf(paper: Printout, size: PaperSize = "a4", large: bool = False, backs: bool = False) -> bytes:
    """With `backs`, each page is followed by its other side, for a sheet turned on its long edge."""
    canvas = new_document(paper.source, paper.edition.language, size)
    page_width, page_height = PAGES[size]
    room = page_height - 2 * MARGIN
    design = printing_of(paper.edition.game).drawing()
    columns = 1 if large else design.across
    width = (page_width - 2 * MARGIN) / columns
    height = room / (2 if large else _ROWS_A_PAGE)
    drawings = [design(card, paper.source, width, height, large) for card in paper.cards]
    for page in _in_pages(drawings, columns, room):
        for back in (False, True) if backs else (False,):
            bottom = page_height - MARGIN
            for row in page:
                bottom -= (tallest := max(drawing.height for drawing in row))
                for column, drawing in enumerate(row):
                    canvas.saveState()
                    canvas.translate(MARGIN + (columns - 1 - column if back else column) * width, bottom)
                    (drawing.draw_back if back else drawing.draw)(canvas, tallest)
                    canvas.restoreState()
            canvas.showPage()
    return bytes(canvas.getpdfdata())


def new_document(title: str, language: Language, size: PaperSize) -> Canvas:
    register_fonts()
    canvas = Canvas(io.BytesIO(), PAGES[size], invariant=True, lang=language, initialFontName=REGULAR)
    canvas.setTitle(title)
    canvas.setCreator(_CREATOR)
    return canvas


def is_our_pdf(path: Path) -> bool:
    """As we left it: a PDF editor either rewrites the heading, or appends after the end."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return (
            b"ReportLab" in data[:100]
            and data.find(f"/Creator ({_CREATOR})".encode()) > 0
            and data.find(b"\n%%EOF") == len(data) - len(b"\n%%EOF\n")
        )


def _in_pages(drawings: _Row, columns: int, room: float) -> list[list[_Row]]:
    pages: list[list[_Row]] = []
    left = 0.0
    for row in (drawings[start : start + columns] for start in range(0, len(drawings), columns)):
        tallest = max(row, key=lambda drawing: drawing.height)
        if tallest.height > room:
            raise say.error("too_long", start=tallest.card.rows[0][0][:40])
        if round(tallest.height - left) > 0:
            pages.append([])
            left = room
        pages[-1].append(row)
        left -= tallest.height
    return pages

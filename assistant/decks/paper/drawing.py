"""How one card looks. Colours are always named too, and nothing is lost on a black and white printer."""

import re
from abc import ABC, abstractmethod
from functools import cache
from html import escape
from pathlib import Path
from typing import Generic, TypeVar

from reportlab.lib.colors import Color, HexColor, black, white
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from assistant.decks.paper.card import PaperCard
from assistant.decks.paper.printout import Printout

REGULAR = "AtkinsonHyperlegible-Regular"
BOLD = "AtkinsonHyperlegible-Bold"
LARGE_PRINT = 24
_BODY_SIZES = (15, 14, 13, 12, 11, 10)
_LEADING = 1.17
# Between the cut and the card's border, so that a wobbly cut spoils nothing; then inside that border.
_BLEED = 7
PADDING = 10
_HATCHING = 9

RULE = HexColor("#C4C4C4")
QUIET = HexColor("#444444")


@cache
def register_fonts() -> None:
    for name in (REGULAR, BOLD):
        pdfmetrics.registerFont(TTFont(name, Path(__file__).parents[2] / "fonts" / f"{name}.ttf"))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


def missing_letters(paper: Printout) -> str:
    """The characters of these cards that the font cannot draw."""
    register_fonts()
    used = set(paper.source).union(*(part for card in paper.cards for row in card.rows for part in row))
    drawn = pdfmetrics.getFont(REGULAR).face.charToGlyph
    return "".join(sorted(letter for letter in used if ord(letter) not in drawn))


_Card = TypeVar("_Card", bound=PaperCard)


class CardDrawing(ABC, Generic[_Card]):
    """A card set in the largest type that fits. If even the smallest does not, its `height` grows.

    Each game adds its own look. `across` cards fit a page's width, and rows start `indent` type sizes in.
    """

    across = 1
    indent = 1
    note_font = REGULAR

    def __init__(self, card: _Card, source: str, width: float, height: float, large: bool) -> None:
        self.card = card
        self._width = width
        self.large = large
        self.left = _BLEED + PADDING
        self._right = width - self.left
        self._band = 48 if large else 30
        self._note_size = LARGE_PRINT if large else 10.5
        # Large print puts the source below the note; otherwise they share a line.
        inner = self._right - self.left
        if large:
            self._source = paragraph(escape(source), LARGE_PRINT, inner)
            self._footer = self._source.height + 1.6 * self._note_size + PADDING
        else:
            self._source = paragraph(escape(source), 7, inner * 0.5, QUIET, TA_RIGHT)
            self._footer = max(self._source.height + PADDING, 26)
        frame = 2 * _BLEED + self._band + self._footer + self.titles_height
        for self.size in (LARGE_PRINT,) if large else _BODY_SIZES:
            self._rows = [
                [paragraph(markup(text), self.size, room) for text, room in self.cells(row)]
                for row in card.rows
            ]
            needed = frame + sum(_height(row) + self.size / 2 for row in self._rows)
            if needed <= height:
                break
        self.height: float = max(height, needed)

    @property
    @abstractmethod
    def colours(self) -> tuple[Color, Color]:
        """That of the band, and that of the text on it."""

    @abstractmethod
    def cells(self, row: tuple[str, ...]) -> list[tuple[str, float]]:
        """The texts of a row, one for each column, with the width that each may take."""

    @abstractmethod
    def draw_bullet(self, canvas: Canvas, middle: float, number: int) -> None: ...

    @property
    def titles_height(self) -> float:
        """The room above the rows for `draw_titles`."""
        return 0

    def draw_titles(self, canvas: Canvas, top: float, bottom: float) -> None:
        return

    def draw_emblem(self, canvas: Canvas, middle: float, size: float) -> float:
        """Before the heading. Returns the width taken."""
        return 0

    def draw_symbols(self, canvas: Canvas, middle: float, size: float) -> float:
        """Before the note. Returns the width taken."""
        return 0

    @property
    def text_left(self) -> float:
        return self.left + self.size * self.indent

    @property
    def text_width(self) -> float:
        return self._right - self.text_left

    def draw(self, canvas: Canvas, height: float) -> None:
        """From the canvas's origin, upwards."""
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.5)
        canvas.setDash(3, 3)
        canvas.rect(0, 0, self._width, height)
        canvas.setDash()
        below_band = height - _BLEED - self._band
        self._draw_frame(canvas, height, below_band)
        self._draw_heading(canvas, below_band + self._band / 2)
        self._draw_rows(canvas, below_band, _BLEED + self._footer)
        self._draw_footer(canvas)

    def draw_back(self, canvas: Canvas, height: float) -> None:
        """Its hatching keeps the front from showing through, and stays clear of a printer's poor aim."""
        colour, ink = self.colours
        width, inset = self._width, 2 * _BLEED
        canvas.saveState()
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(1.6)
        frame = canvas.beginPath()
        frame.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, 9)
        canvas.clipPath(frame)
        for x in range(-int(height), int(width), _HATCHING):
            canvas.lines([(x, 0, x + height, height), (x, height, x + height, 0)])
        canvas.restoreState()
        size = LARGE_PRINT if self.large else 12
        name = f'<font size="{size * 1.7}"><b>{escape(self.card.name)}</b></font>'
        text = paragraph(f"{name}<br/>{escape(self.card.heading)}", size, width * 0.55, ink, TA_CENTER)
        left, bottom = (width - text.width) / 2, (height - text.height) / 2
        canvas.setFillColor(colour)
        canvas.roundRect(left, bottom - PADDING, text.width, text.height + 2 * PADDING, 9, stroke=0, fill=1)
        text.drawOn(canvas, left, bottom)

    def _draw_frame(self, canvas: Canvas, height: float, below_band: float) -> None:
        colour, _ = self.colours
        width, radius = self._width - 2 * _BLEED, 9
        canvas.setFillColor(colour)
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(1.6)
        canvas.roundRect(_BLEED, _BLEED, width, height - 2 * _BLEED, radius)
        canvas.roundRect(_BLEED, below_band, width, self._band, radius, stroke=0, fill=1)
        canvas.rect(_BLEED, below_band, width, self._band / 2, stroke=0, fill=1)

    def _draw_heading(self, canvas: Canvas, middle: float) -> None:
        _, ink = self.colours
        size = self._band * 0.54
        left = self.left + self.draw_emblem(canvas, middle, size)
        canvas.setFillColor(ink)
        canvas.setFont(BOLD, size * 0.95)
        canvas.drawString(left, middle - size / 3, self.card.heading)
        tag = pdfmetrics.stringWidth(self.card.name, BOLD, size) + size
        canvas.setFillColor(white)
        canvas.roundRect(self._right - tag + 4, middle - size * 0.68, tag, size * 1.36, size * 0.68, 0, 1)
        canvas.setFillColor(black)
        canvas.setFont(BOLD, size)
        canvas.drawCentredString(self._right - tag / 2 + 4, middle - size / 3, self.card.name)

    def _draw_rows(self, canvas: Canvas, top: float, bottom: float) -> None:
        colour, _ = self.colours
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.5)
        self.draw_titles(canvas, top, bottom)
        top -= self.titles_height
        gap = (top - bottom - sum(map(_height, self._rows))) / len(self._rows)
        for number, row in enumerate(self._rows, start=1):
            middle = top - (gap + _height(row)) / 2
            canvas.setFillColor(colour)
            self.draw_bullet(canvas, middle, number)
            for column, text in enumerate(row):
                text.drawOn(
                    canvas, self.text_left + column * self.text_width / len(row), middle - text.height * 0.46
                )
            top -= gap + _height(row)
            canvas.line(self.left, top, self._right, top)

    def _draw_footer(self, canvas: Canvas) -> None:
        size = self._note_size
        middle = _BLEED + (self._footer - size if self.large else self._footer / 2)
        left = self.left + self.draw_symbols(canvas, middle, size)
        canvas.setFillColor(black)
        canvas.setFont(self.note_font, size)
        canvas.drawString(left, middle - size / 3, self.card.note)
        bottom = _BLEED + PADDING * 0.7 if self.large else middle - self._source.height / 2
        self._source.drawOn(canvas, self._right - self._source.width, bottom)


def markup(text: str) -> str:
    typeset = re.sub(r" (?=[?!:;»/])|(?<=«) ", "\xa0", text.replace("'", "’"))
    return re.sub(r"\*\*(.+?)\*\*", _bold, escape(typeset))


def _bold(stretch: re.Match[str]) -> str:
    # A short answer is read at a glance only if it stays on one line.
    text = stretch[1].replace(" ", "\xa0") if len(stretch[1]) <= 20 else stretch[1]
    return f"<b>{text}</b>"


def paragraph(
    text: str, size: float, width: float, colour: Color = black, alignment: int = TA_LEFT
) -> Paragraph:
    style = ParagraphStyle(
        "card",
        fontName=REGULAR,
        fontSize=size,
        leading=size * _LEADING,
        textColor=colour,
        alignment=alignment,
        autoLeading="max" if "<font" in text else "off",
    )
    made = Paragraph(text, style)
    made.wrap(width, 0)
    return made


def _height(row: list[Paragraph]) -> float:
    return float(max(text.height for text in row))

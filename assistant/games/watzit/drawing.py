"""How a printed hand looks. Its piles stand in columns, but not in large print."""

from reportlab.lib.colors import Color, HexColor, white
from reportlab.pdfgen.canvas import Canvas

from assistant.decks.paper.card import PaperCard
from assistant.decks.paper.drawing import BOLD, PADDING, QUIET, CardDrawing
from assistant.games.watzit.cards import PILES

_BLUE, _RED = HexColor("#1B3A6B"), HexColor("#B3161B")


class HandDrawing(CardDrawing[PaperCard]):
    indent = 2

    @property
    def colours(self) -> tuple[Color, Color]:
        return _BLUE, white

    @property
    def titles_height(self) -> float:
        return 0 if self.large else 13

    def cells(self, row: tuple[str, ...]) -> list[tuple[str, float]]:
        if self.large:
            return [(" / ".join(filter(None, row)), self.text_width)]
        return [(part, self.text_width / len(PILES) - PADDING) for part in row]

    def draw_titles(self, canvas: Canvas, top: float, bottom: float) -> None:
        if self.large:
            return
        canvas.setFillColor(QUIET)
        canvas.setFont(BOLD, 9)
        for column, pile in enumerate(PILES):
            left = self.text_left + column * self.text_width / len(PILES)
            canvas.drawString(left, top - self.titles_height + 1, pile)
            canvas.line(left - PADDING / 2, top, left - PADDING / 2, bottom)

    def draw_bullet(self, canvas: Canvas, middle: float, number: int) -> None:
        radius = self.size * 0.7
        canvas.circle(self.left + radius, middle, radius, stroke=0, fill=1)
        canvas.setFillColor(white)
        canvas.setFont(BOLD, self.size)
        canvas.drawCentredString(self.left + radius, middle - self.size / 3, str(number))

    def draw_emblem(self, canvas: Canvas, middle: float, size: float) -> float:
        _draw_prohibition(canvas, self.left + size * 0.65, middle, size * 0.65)
        return size * 1.8


def _draw_prohibition(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.setFillColor(white)
    canvas.circle(x, y, radius * 1.1, stroke=0, fill=1)
    canvas.setStrokeColor(_RED)
    canvas.setLineWidth(radius * 0.26)
    canvas.circle(x, y, radius * 0.82)
    reach = radius * 0.58
    canvas.line(x - reach, y + reach, x + reach, y - reach)

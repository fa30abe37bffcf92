"""How a printed face looks."""

from reportlab.lib.colors import Color, HexColor, black, white
from reportlab.pdfgen.canvas import Canvas

from assistant.decks.paper.drawing import BOLD, CardDrawing
from assistant.games.konito.cards import PaperFace

# The colour of a band or pawn, and of the text on it.
_COLOURS = {
    "easy": (HexColor("#17703A"), white),
    "medium": (HexColor("#FFA62B"), black),
    "hard": (HexColor("#B3161B"), white),
}


class FaceDrawing(CardDrawing[PaperFace]):
    across = 2
    note_font = BOLD

    @property
    def colours(self) -> tuple[Color, Color]:
        return _COLOURS[self.card.face.level]

    def cells(self, row: tuple[str, ...]) -> list[tuple[str, float]]:
        return [("… ".join(filter(None, row)), self.text_width)]

    def draw_bullet(self, canvas: Canvas, middle: float, number: int) -> None:
        radius = self.size * 0.22
        canvas.circle(self.left + radius, middle, radius, stroke=0, fill=1)

    def draw_symbols(self, canvas: Canvas, middle: float, size: float) -> float:
        face = self.card.face
        _draw_pawn(canvas, self.left, middle, size * (1.3 if self.large else 1.7), _COLOURS[face.pawn][0])
        if face.challenge:
            _draw_bolt(canvas, self.left + size * 1.5, middle, size * 1.3)
        return size * (2.6 if face.challenge else 1.5)


def _draw_pawn(canvas: Canvas, left: float, middle: float, height: float, colour: Color) -> None:
    canvas.saveState()
    canvas.translate(left, middle - height / 2)
    canvas.scale(height, height)
    canvas.setFillColor(colour)
    canvas.setStrokeColor(black)
    canvas.setLineWidth(0.04)
    canvas.setLineJoin(1)
    body = canvas.beginPath()
    body.moveTo(0, 0)
    body.curveTo(0, 0.2, 0.2, 0.25, 0.24, 0.66)
    body.lineTo(0.4, 0.66)
    body.curveTo(0.44, 0.25, 0.64, 0.2, 0.64, 0)
    body.close()
    canvas.drawPath(body, fill=1)
    canvas.circle(0.32, 0.79, 0.2, fill=1)
    canvas.restoreState()


def _draw_bolt(canvas: Canvas, left: float, middle: float, height: float) -> None:
    corners = [(0.45, 0.5), (0, -0.08), (0.25, -0.08), (0.15, -0.5), (0.6, 0.1), (0.35, 0.1)]
    bolt = canvas.beginPath()
    for index, (x, y) in enumerate(corners):
        (bolt.lineTo if index else bolt.moveTo)(left + x * height, middle + y * height)
    canvas.setFillColor(black)
    canvas.drawPath(bolt, stroke=0, fill=1)

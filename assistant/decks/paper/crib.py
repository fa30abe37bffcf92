"""A sheet to leave on the table: the rules, and what can be said to the referee."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from reportlab.platypus import Frame, Paragraph, Table

from assistant.decks.paper.drawing import LARGE_PRINT, RULE, markup, paragraph
from assistant.decks.paper.pdf import MARGIN, PAGES, PaperSize, new_document
from assistant.languages.language import Language

_SIZES = (13, 12, 11, 10, 9)


@dataclass(frozen=True)
class Section:
    """Each of the `phrases` is what to say, and what that does."""

    heading: str
    text: tuple[str, ...] = ()
    phrases: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Crib:
    title: str
    language: Language
    sections: tuple[Section, ...]

    def plain_text(self) -> str:
        lines = [self.title]
        for section in self.sections:
            lines += ["", section.heading, *section.text, *(" ".join(pair) for pair in section.phrases)]
        return "\n".join(lines) + "\n"

    def pdf(self, paper: PaperSize, large: bool) -> bytes:
        """In the largest type that fits one page. Large print takes several."""
        canvas = new_document(self.title, self.language, paper)
        width, height = (side - 3 * MARGIN for side in PAGES[paper])
        for size in (LARGE_PRINT,) if large else _SIZES:
            blocks = list(self._blocks(size, width, large))
            if sum(block.wrap(width, height)[1] + block.getSpaceBefore() for block in blocks) <= height:
                break
        while blocks:
            Frame(1.5 * MARGIN, 1.5 * MARGIN, width, height, 0, 0, 0, 0).addFromList(blocks, canvas)
            canvas.showPage()
        return bytes(canvas.getpdfdata())

    def _blocks(self, size: float, width: float, large: bool) -> Iterator[Paragraph | Table]:
        def spaced(text: str, scale: float, before: float) -> Paragraph:
            block = paragraph(text, size * scale, width)
            block.spaceBefore = size * before
            return block

        yield spaced(f"<b>{escape(self.title)}</b>", 1.8, 0)
        for section in self.sections:
            yield spaced(f"<b>{escape(section.heading)}</b>", 1.25, 0.9)
            yield from (spaced(markup(text), 1, 0.3) for text in section.text)
            for said, meaning in section.phrases:
                cells = f"<b>{markup(said)}</b>", markup(meaning)
                yield spaced(" ".join(cells), 1, 0.5) if large else _table_row(cells, size, width)


def _table_row(cells: tuple[str, str], size: float, width: float) -> Table:
    style: list[tuple[object, ...]] = [("LINEBELOW", (0, 0), (-1, -1), 0.5, RULE)]
    for name, value in {"LEFTPADDING": 0, "TOPPADDING": 1.5, "BOTTOMPADDING": 3, "VALIGN": "TOP"}.items():
        style.append((name, (0, 0), (-1, -1), value))
    return Table([[paragraph(cell, size, width) for cell in cells]], (0.4 * width, 0.6 * width), style=style)

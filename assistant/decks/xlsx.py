"""What calamine does not tell of an xlsx workbook: bold, percentages, errors and empty formulas."""

import io
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import TypeAlias
from xml.etree.ElementTree import Element, SubElement, fromstring, iterparse, tostring
from zipfile import ZipFile

from assistant.decks.sheets import Row

# A stretch of a cell's text, and whether it is bold; None leaves that to the cell's font.
_Run: TypeAlias = tuple[str, bool | None]

# One stray cell far to the right would otherwise widen its row to 16,384 cells.
_COLUMNS_READ = 256
_ADDRESS = re.compile(rb"""(<(?:\w+:)?(?:row|c)\b[^<>]*?)\sr=["']\w+["']""")
_LINK_KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PERCENT_FORMATS = {"9", "10"}
_FORMAT_LITERALS = re.compile(r'"[^"]*"|\[[^]]*]|\\.')
_ESCAPED_CONTROL = re.compile(r"(?:_x005F)?_x00([01][0-9A-Fa-f])_")


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        # Each part of the archive, by its id and by its kind.
        self._parts: dict[str, str] = {}
        for link in fromstring(archive.read("xl/_rels/workbook.xml.rels")):
            path = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/")
            self._parts[link.attrib["Id"]] = self._parts[posixpath.basename(link.attrib["Type"])] = path
        self._sheets: dict[str, str] = {}
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
            attributes = {key.rpartition("}")[2]: value for key, value in sheet.items()}
            self._sheets[attributes["name"]] = attributes["id"]

    def without_gaps(self) -> bytes:
        """A copy whose cells have no address, and so close up: calamine allocates every gap between them.

        Its parts are named and linked as Excel does it, which calamine relies on and other writers do not.
        """
        sheets = {f"worksheets/{link}.xml": link for link in self._sheets.values() if link in self._parts}
        parts = sheets | {f"{kind}.xml": kind for kind in ("sharedStrings", "styles") if kind in self._parts}
        copy = io.BytesIO()
        with ZipFile(copy, "w") as archive:
            archive.writestr("_rels/.rels", _links({"xl/workbook.xml": "book"}, "officeDocument"))
            archive.writestr("xl/_rels/workbook.xml.rels", _links(sheets, "worksheet"))
            archive.writestr("xl/workbook.xml", self._archive.read("xl/workbook.xml"))
            for name, part in parts.items():
                archive.writestr(f"xl/{name}", _ADDRESS.sub(rb"\1", self._archive.read(self._parts[part])))
        return copy.getvalue()

    def restored(self, title: str, rows: list[Row]) -> Iterator[Row]:
        """These rows of the copy without gaps, back in their places and with what was not told."""
        read = {row.number: row for row in rows}
        rows.clear()  # So that each is freed as it is replaced.
        number = 0
        for position, element in enumerate(self._stream(self._sheets[title], "row"), start=1):
            number = int(element.get("r", number + 1))
            row, values = Row(number, []), read.pop(position, None) or Row(position, [])
            column = -1
            for index, cell in enumerate(element):
                column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                if len(cell) and column < _COLUMNS_READ:
                    row.cells.extend([""] * (column + 1 - len(row.cells)))
                    row.cells[column] = values.cells[index] if index < len(values.cells) else ""
                    if index in values.doubts:
                        row.doubts[column] = values.doubts[index]
                    self._complete(row, column, cell)
            if "".join(row.cells).strip():
                yield row

    def _complete(self, row: Row, column: int, cell: Element) -> None:
        bold, percent = self._styles.get(cell.get("s", "0"), (False, False))
        kind = cell.get("t", "n")
        namespace = cell.tag.removesuffix("c")
        value = cell.findtext(f"{namespace}v")
        runs: list[_Run] = []
        if kind == "inlineStr":
            runs = [run for item in cell.findall(f"{namespace}is") for run in _runs(item)]
        elif not value:
            if kind != "str" and cell.find(f"{namespace}f") is not None:
                row.doubts[column] = "formula"
        elif kind == "s":
            runs = self._rich_strings.get(int(value), [])
        elif kind == "e":
            row.cells[column] = value
        elif kind == "n" and percent:
            row.cells[column] = f"{float(value) * 100:.12g}%"
        if len(runs) > 1:  # calamine may drop the space between two stretches.
            row.cells[column] = "".join(text for text, _ in runs)
        if bold or any(marked for _, marked in runs):
            row.bold[column] = _with_marks(runs or [(row.cells[column], None)], bold)

    def _stream(self, part: str, tag: str) -> Iterator[Element]:
        if part not in self._parts:
            return
        ending = "}" + tag
        with self._archive.open(self._parts[part]) as file:
            for _, element in iterparse(file):
                if element.tag.endswith(ending):
                    yield element
                    element.clear()

    @cached_property
    def _rich_strings(self) -> dict[int, list[_Run]]:
        strings = enumerate(map(_runs, self._stream("sharedStrings", "si")))
        return {
            index: runs for index, runs in strings if len(runs) > 1 or any(b is not None for _, b in runs)
        }

    @cached_property
    def _styles(self) -> dict[str, tuple[bool, bool]]:
        """For each style: whether it is bold, and whether it shows a number as a percentage."""
        if "styles" not in self._parts:
            return {}
        root = fromstring(self._archive.read(self._parts["styles"]))
        fonts = [_is_bold(font) for font in root.iterfind("{*}fonts/{*}font")]
        codes = {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/*")}
        styles = {}
        for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
            shown = style.get("numFmtId", "0")
            percent = shown in _PERCENT_FORMATS or "%" in _FORMAT_LITERALS.sub("", codes.get(shown, ""))
            styles[str(index)] = fonts[int(style.get("fontId", 0))], percent
        return styles


def _links(targets: dict[str, str], kind: str) -> bytes:
    root = Element("Relationships")
    for target, link in targets.items():
        SubElement(root, "Relationship", Id=link, Type=f"{_LINK_KINDS}/{kind}", Target=target)
    return bytes(tostring(root))


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _is_bold(font: Element) -> bool:
    mark = font.find("{*}b")
    return mark is not None and mark.get("val") not in ("0", "false")


def _runs(string: Element) -> list[_Run]:
    runs: list[_Run] = []
    for child in string:
        if child.tag.endswith("}t"):
            runs.append((_unescaped(child.text), None))
        elif child.tag.endswith("}r"):
            font = child.find("{*}rPr")
            runs.append((_unescaped(child.findtext("{*}t")), None if font is None else _is_bold(font)))
    return runs


def _unescaped(text: str | None) -> str:
    return _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), text or "")


def _with_marks(runs: list[_Run], cell_is_bold: bool) -> str:
    marked = ""
    for bold, stretch in groupby(runs, key=lambda run: cell_is_bold if run[1] is None else run[1]):
        text = "".join(text for text, _ in stretch)
        marked += f"**{text}**" if bold and text.strip() else text
    return marked

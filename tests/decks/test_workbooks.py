import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from assistant.decks.reading import Upload, read_deck
from assistant.errors import ArbitreError

pytestmark = pytest.mark.slow

EXPECTED = [("row 3", "Têtu comme", "une mule"), ("row 4", "Marignan", "1515")]


def rows_of(source):
    return [(place, row.opening, row.ending) for place, row in read_deck(source).entries]


def packed(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return Upload("mine", file.getvalue())


def ods(rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="a">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*texts, repeated=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = "".join(map(cell.format, texts)) or "<table:table-cell/>"
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def xlsx(rows, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return Upload("mine", file.getvalue())


def one_cell_shared(times):
    row = '<row><c t="s"><v>{}</v></c><c t="s"><v>{}</v></c></row>'.format
    strings = "".join(f"<si><t>{text}</t></si>" for text in ("opening", "ending", "mot " * 8_000))
    rows = row(0, 1) + row(2, 2) * times
    return packed(
        {
            "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Type="worksheet" Target="a"/>'
            '<Relationship Id="b" Type="sharedStrings" Target="b"/></Relationships>',
            "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="a" r:id="a"/></sheets></workbook>',
            "xl/a": f'<worksheet xmlns="s"><sheetData>{rows}</sheetData></worksheet>',
            "xl/b": f'<sst xmlns="s">{strings}</sst>',
        }
    )


def test_an_old_excel_file_is_read():
    assert rows_of(Path(__file__).parent / "samples" / "old-excel.xls") == EXPECTED


def test_an_ods_file_is_read():
    rows = [(), ("début", "fin"), ("Têtu comme", "une mule"), ("Marignan", "1515")]
    assert rows_of(ods("".join(ods_row(*row) for row in rows) + ods_row(repeated=1_000_000))) == EXPECTED


def test_a_stray_cell_in_the_far_corner_does_no_harm():
    rows = [[], ["début", "fin"], ["Têtu comme", "une mule"], ["Marignan", 1515]]
    assert rows_of(xlsx(rows, lambda sheet: sheet.cell(1_048_576, 16_384, "x"))) == EXPECTED


def test_merged_cells_are_named_as_the_cause():
    rows = [["level", "opening", "ending"], ["easy", "Pile ou", "face"], [None, "Qui dort", "dîne"]]
    parsed = read_deck(xlsx(rows, lambda sheet: sheet.merge_cells("A2:A3")))
    assert parsed.faults == ["row 3: the level is in merged cells. Unmerge them, and fill in each one."]


def test_a_long_cell_is_read():
    assert len(rows_of(one_cell_shared(2))) == 2


@pytest.mark.parametrize(
    "book",
    [one_cell_shared(20_000), one_cell_shared(400), ods(ods_row("début", "fin", repeated=1_000_000))],
    ids=["one cell in many rows", "one cell in some rows", "one row repeated"],
)
def test_a_small_workbook_that_unfolds_past_the_limit_is_refused(book):
    with pytest.raises(ArbitreError, match="over the limit"):
        read_deck(book)


def test_a_line_break_escaped_by_excel_parts_a_list():
    book = xlsx([["opening", "ending", "also"], ["Têtu comme", "une mule", "un âne_x000D_\nune bourrique"]])
    assert read_deck(book).entries[0][1].also == ("un âne", "une bourrique")

import datetime
import io
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from assistant.decks.dealing import deal
from assistant.decks.reading import Upload, load_decks, read_deck
from assistant.errors import ArbitreError
from assistant.games.konito.cards import Expression
from assistant.games.watzit.cards import Line

CLEAN = """level,opening,ending,also
easy,"Après la pluie,",le beau temps,
medium,L'été dernier à,Noël,Pâques|la fête
"""
EXPECTED = (
    Expression("easy", "Après la pluie,", "le beau temps"),
    Expression("medium", "L'été dernier à", "Noël", ("Pâques", "la fête")),
)
FRENCH = """Niveau;Début;FIN;Aussi
Facile;Après la pluie,;le beau temps;
MOYENNE;L'été dernier à;Noël;Pâques | la fête
"""


def load(data, game="konito"):
    return load_decks([Upload("mine", data.encode() if isinstance(data, str) else data)], game, "fr")


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850"]
)
def test_any_usual_encoding_gives_the_same_deck(encoding):
    assert load(FRENCH.encode(encoding)).rows == EXPECTED


SAVED_AS = {
    "clean": CLEAN,
    "tabs": FRENCH.replace(";", "\t"),
    "separator line": "sep=;\r\n" + FRENCH.replace("\n", "\r\n"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "title and blank rows": "Nos cartes, 2025;;;\n;;;\n" + FRENCH.replace("\n", "\n\n;;;\n"),
    "stray spaces": FRENCH.replace(";", " ;\u00a0 "),
    "space before a quote": CLEAN.replace('easy,"', 'easy, "'),
    "pasted control codes": CLEAN.replace("beau", "\x1b[32mbeau\x1b[0m\0"),
    "curly apostrophes": CLEAN.replace("'", "’"),
    "decomposed accents": unicodedata.normalize("NFD", FRENCH),
    "accents garbled by Excel": "level,opening,ending,also\n" + CLEAN.replace("è", "Ã¨").partition("\n")[2],
    "extra column": "".join(f"note;{line}\n" for line in FRENCH.splitlines()),
    "header repeated": FRENCH.replace("MOYENNE", "niveau;début;fin;aussi\nmoyen"),
    "two encodings": FRENCH[: FRENCH.index("MOY")].encode() + FRENCH[FRENCH.index("MOY") :].encode("cp1252"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_deck(form):
    assert load(SAVED_AS[form]).rows == EXPECTED


def test_latin_9_keeps_its_ligatures():
    text = "début;fin\nQui vole un œuf vole;un bœuf\nŒil pour;œil\nTêtu comme;une mule"
    assert load(text.encode("iso8859_15")) == load(text)


def test_a_deck_without_levels_is_easy():
    assert load("opening,ending\nJamais deux sans,trois").rows[0].level == "easy"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("easy,Jeux de mains, jeux de,vilain,", "do not line up"),
        ("easy,Un,deux,trois,quatre", "do not line up"),
        ('easy,"Jeux de mains,vilain,\neasy,Pile ou,face,', "never closed"),
        ("tricky,Pile ou,face,", '"tricky" is not a level'),
        (",Pile ou,face,", "level is empty"),
        ("easy,Pile ou,,", "ending is empty"),
        ("easy,Pile ou,#NAME?,", "damaged"),
    ],
)
def test_an_ambiguous_row_is_named_with_its_cause(row, cause):
    with pytest.raises(ArbitreError, match=f"row 4: .*{cause}"):
        load(CLEAN + row)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"level,opening,ending\n", "no cards"),
        (b"level,opening,answer\neasy,a,b", 'no column is named "ending"'),
        (b"easy,Pile ou,face", "not a header"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(200)), "not a CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
        (b"pile,text\nA,aux **chats**", "is a Watzit deck"),
    ],
)
def test_a_file_that_is_no_deck_is_refused_with_the_cause(data, cause):
    with pytest.raises(ArbitreError, match=cause):
        load(data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ArbitreError, match=r"absent\.csv"):
        load_decks([tmp_path / "absent.csv"], "konito", "fr")


def test_what_does_not_prevent_play_is_not_refused():
    assert len(load("opening,ending\nle chat dort,chat\nle chat dort,chat\net puis,le").rows) == 3


def test_real_bold_in_a_workbook_marks_the_words():
    bold = InlineFont(b=True)
    rich = CellRichText("de ", TextBlock(bold, "repas"), TextBlock(bold, "ser "), "une chemise")
    book = workbook(cards=[["Titre"], [], ["Pile", "Texte"], ["b", rich], ["A", "girafes"], ["C", None]])
    book["cards"]["B5"].font = Font(bold=True)
    assert load(saved(book), "watzit").rows == (
        Line("B", "de **repasser** une chemise"),
        Line("A", "**girafes**"),
        Line("C", ""),
    )


def test_shared_strings_are_read_as_excel_writes_them():
    strings = [
        "<t>pile</t>",
        "<t>text</t>",
        "<t>A</t>",
        "<r><t>aux </t></r><r><rPr><b/></rPr><t>chats</t></r>",
    ]
    cells = [f'<c t="s"><v>{index}</v></c>' for index in range(4)]
    parts = {
        "_rels/workbook.xml.rels": '<Relationship Id="r1" Type="x/worksheet" Target="sheet.xml"/>'
        '<Relationship Id="r2" Type="x/sharedStrings" Target="/xl/strings.xml"/>',
        "workbook.xml": '<sheets><sheet name="Feuil1" xmlns:r="links" r:id="r1"/></sheets>',
        "strings.xml": "".join(f"<si>{string}</si>" for string in strings),
        "sheet.xml": f"<sheetData><row>{cells[0]}{cells[1]}</row><row>{cells[2]}{cells[3]}</row></sheetData>",
    }
    roots = ("Relationships", "workbook", "sst", "worksheet")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for root, (name, content) in zip(roots, parts.items(), strict=True):
            archive.writestr(f"xl/{name}", f'<{root} xmlns="spreadsheet">{content}</{root}>')
    assert load(file.getvalue(), "watzit").rows == (Line("A", "aux **chats**"),)


def test_every_sheet_of_the_game_is_read_and_numbers_stay_as_typed():
    book = workbook(
        notes=[["Lisez-moi"]],
        one=[["opening", "ending"], ["Marignan", 1515]],
        signs=[["pile", "text"], ["A", "aux **chats**"]],
        two=[["fin", "début"], [1, "Sûr à"]],
    )
    book["two"]["A2"].number_format = "0%"
    assert [row.ending for row in load(saved(book)).rows] == ["1515", "100%"]
    assert load(saved(book), "watzit").rows == (Line("A", "aux **chats**"),)


def test_an_ending_that_became_a_date_is_named():
    book = workbook(cards=[["opening", "ending"], ["Le défilé du", datetime.date(2025, 7, 14)]])
    with pytest.raises(ArbitreError, match=r"row 2: the ending .* date"):
        load(saved(book))


def test_mixed_decks_keep_their_cards_apart():
    uploads = [Upload(name, f"opening,ending,card\nVoici,{name},1".encode()) for name in ("un", "deux")]
    deck = load_decks(uploads, "konito", "fr")
    assert deck.name == "un + deux"
    assert [len(face.expressions) for face in deal(deck, 1).faces] == [1, 1]


@pytest.mark.slow
def test_the_limits_are_named():
    with pytest.raises(ArbitreError, match="100,000 rows"):
        load("opening,ending\n" + "a,b\n" * 101_000)
    with pytest.raises(ArbitreError, match="20 MB"):
        load(b"x" * (20 * 2**20 + 1))
    with pytest.raises(ArbitreError, match="16,384 columns"):
        load("opening,ending" + "," * 20_000)
    with pytest.raises(ArbitreError, match="1,048,576 lines"):
        load("opening,ending" + "\n" * 1_100_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 21 * 2**20)
    with pytest.raises(ArbitreError, match="20 MB"):
        load(packed.getvalue())


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.sampled_from([CLEAN.encode(), FRENCH.encode("utf-16")]), st.integers(0, 200), st.binary(max_size=8))
def test_a_damaged_file_gives_entries_faults_or_a_message(data, place, damage):
    try:
        parsed = read_deck(Upload("mine", data[:place] + damage + data[place + 3 :]))
    except ArbitreError as error:
        assert "mine" in error.cause
    else:
        assert parsed.entries or parsed.faults

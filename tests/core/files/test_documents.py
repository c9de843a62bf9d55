"""Lists in Word, HWPX and PDF files. The PDF samples were printed by Chromium."""

import io
import zipfile

import docx
import pypdfium2
import pytest
from hwpx import HwpxDocument
from PIL import Image

from core.engine.refusal import Refusal
from core.files.grid import read_grids
from core.files.roster import read_roster
from tests.core.files.workbooks import archive, saved, xlsx
from tests.support.server import SAMPLES

TABLES = SAMPLES / "tables"


def rows(content):
    (table,) = read_grids(content, "list")
    return [list(row.cells) for row in table.rows]


def test_a_word_document_gives_its_paragraphs_and_tables_in_order():
    document = docx.Document()
    document.add_paragraph("Class 4T")
    table = document.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Pupil"
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Red"
    for place, text in {(0, 2): "Born", (1, 1): "Ivo\nRoth", (2, 2): "2016"}.items():
        table.cell(*place).text = text
    tracked = table.cell(2, 1).paragraphs[0]._p
    for change, name in (("del", "Odile Ho"), ("ins", "Wren Lind")):
        run = f"<w:{change} {docx.oxml.ns.nsdecls('w')}><w:r><w:t>{name}</w:t></w:r></w:{change}>"
        tracked.append(docx.oxml.parse_xml(run))
    document.add_table(1, 1).cell(0, 0).text = "Remy Vasko\nBram Kestrel"
    document.add_paragraph("5\tCosmo Ledbury")
    assert rows(saved(document)) == [
        ["Class 4T"],
        ["Pupil", "", "Born"],
        ["Red", "Ivo Roth"],
        ["", "Wren Lind", "2016"],
        ["Remy Vasko"],
        ["Bram Kestrel"],
        ["5", "Cosmo Ledbury"],
    ]


def test_an_hwpx_table_keeps_its_columns_under_a_merged_cell():
    document = HwpxDocument.new()
    document.add_paragraph("4학년 2반")
    table = document.add_table(3, 3)
    cells = [["모둠", "번호", "성명"], ["1", "1", "문가을"], ["", "2", "서도윤"]]
    for row, line in enumerate(cells):
        for column, text in enumerate(line):
            table.set_cell_text(row, column, text)
    table.merge_cells(1, 0, 2, 0)
    assert rows(document.to_bytes()) == [["4학년 2반"], *cells]


@pytest.mark.parametrize(
    ("sample", "names"),
    [
        ("ruled.pdf", "Odile Farrow, Bram van der Kestrel, Mary Wren Halloway, Cosmo Ledbury"),
        ("wrapped.pdf", "Odile Farrow, Maximilian Kestrel Ashworth, Wren Lind, Cosmo Ho"),
        ("photo-list.pdf", "문가을, 서도윤, 오하린, 장시우, 한별"),
    ],
)
def test_a_pdf_gives_its_pupils(sample, names):
    roster = read_roster((TABLES / sample).read_bytes(), sample)
    assert (", ".join(roster.names), roster.question) == (names, None)


def test_a_pdf_that_cannot_be_read_is_named_as_what_it_is():
    scan = io.BytesIO()
    Image.new("L", (50, 70), "white").save(scan, "PDF")
    with pytest.raises(Refusal, match="is a scanned PDF"):
        rows(scan.getvalue())
    with pytest.raises(Refusal, match="password"):
        rows((TABLES / "locked.pdf").read_bytes())


def test_a_pdf_of_too_many_pages_is_told_its_limit():
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(201):
        document.new_page(100, 100)
    document.save(file)
    with pytest.raises(Refusal, match="over 200 pages"):
        rows(file.getvalue())


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def word_list(*runs):
    document = docx.Document()
    for run in runs:
        paragraph = f"<w:r {docx.oxml.ns.nsdecls('w')}>{run}</w:r>"
        document.add_paragraph()._p.append(docx.oxml.parse_xml(paragraph))
    return members(saved(document))


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        ("word/embeddings/Sheet1.xlsx", b"", xlsx(A=[["Chart"]])),
        (
            "word/document.xml",
            b"http://schemas.openxmlformats.org/wordprocessingml/2006/main",
            b"http://purl.oclc.org/ooxml/wordprocessingml/main",
        ),
        (
            "[Content_Types].xml",
            b"vnd.openxmlformats-officedocument.wordprocessingml.document.main",
            b"vnd.ms-word.document.macroEnabled.main",
        ),
    ],
    ids=["with a workbook in it", "strict", "with macros"],
)
def test_every_kind_of_word_file_is_read(member, old, new):
    parts = word_list("<w:t>Wren Lind</w:t>")
    assert old in parts.get(member, b"")
    parts[member] = parts.get(member, b"").replace(old, new)
    assert rows(archive(parts)) == [["Wren Lind"]]


def test_a_reading_over_a_name_and_a_struck_name_are_not_read():
    reading, name = "<w:r><w:t>うめざわ</w:t></w:r>", "<w:r><w:t>梅沢</w:t></w:r>"
    ruby = f"<w:ruby><w:rt>{reading}</w:rt><w:rubyBase>{name}</w:rubyBase></w:ruby>"
    assert rows(archive(word_list(ruby, "<w:rPr><w:strike/></w:rPr><w:t>Jo Ek</w:t>"))) == [
        ["梅沢"]
    ]


def test_an_hwpx_with_a_password_is_named_as_that():
    parts = members(HwpxDocument.new().to_bytes())
    parts["META-INF/manifest.xml"] = b"<manifest><odf:encryption-data/></manifest>"
    with pytest.raises(Refusal, match="password"):
        rows(archive(parts))


def test_an_older_hangul_file_is_read(tmp_path):
    document = HwpxDocument.new()
    table = document.add_table(2, 2)
    for place, text in {(0, 0): "번호", (0, 1): "성명", (1, 0): "1", (1, 1): "문가을"}.items():
        table.set_cell_text(*place, text)
    document.save_to_path(tmp_path / "list.hwp")
    content = (tmp_path / "list.hwp").read_bytes()
    assert content.startswith(b"\xd0\xcf")
    assert rows(content) == [["번호", "성명"], ["1", "문가을"]]

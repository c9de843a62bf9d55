"""Lists in Word, HWPX and PDF files. The PDF samples were printed by Chromium."""

import io

import docx
import pytest
from hwpx import HwpxDocument
from PIL import Image

from core.engine.refusal import Refusal
from core.files.grid import read_grids
from core.files.roster import read_roster
from tests.core.files.workbooks import saved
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

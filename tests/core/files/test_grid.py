import datetime
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.refusal import Refusal
from core.files.grid import column_letter, read_file, read_grids
from core.files.limits import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES
from core.language import LANGUAGES
from tests.core.files.workbooks import archive, ods, saved, xlsx

CELLS = [["No", "Name"], ["1", "Zoë"], ["2", "NA"]]
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
OLD_EXCEL = Path(__file__).parents[2] / "samples" / "tables" / "excel-97.xls"


def cells(content):
    (table,) = read_grids(content.encode() if isinstance(content, str) else content, "list.csv")
    return [list(row.cells) for row in table.rows]


def refusal(content):
    with pytest.raises(Refusal) as refused:
        read_grids(content, "list.csv")
    assert all("list.csv" in refused.value.message(language) for language in LANGUAGES)
    return refused.value.code


def with_cells(*addresses):
    workbook = openpyxl.Workbook()
    for address in addresses:
        workbook.active[address] = "x"
    return saved(workbook)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " ; "])
def test_any_separator_and_line_ending_gives_the_same_cells(separator, line_end):
    assert cells(line_end.join(separator.join(row) for row in CELLS)) == CELLS


@pytest.mark.parametrize(
    "content",
    [
        "sep=:\nNo:Name\n1:Zoë\n2:NA",
        '"No","Name"\n"1","Zoë"\n"2","NA"\n',
        "No,Name,,\n\n,,,\n1,\xa0Zoe\u0308\u200b ,,\n2,NA,,\n\x1a",
        'No,Name\n"=""1""",Zoë\n2,NA',
        "<html><table><tr><th>No<th>Name<tr><td>1<td><b>Zo&euml;</b><tr><td>2<td>NA</table>",
        '<?xml version="1.0"?><Workbook><Worksheet ss:Name="A"><Table>'
        + "".join(
            f"<Row><Cell><Data>{number}</Data></Cell><Cell><Data>{name}</Data></Cell></Row>"
            for number, name in CELLS
        ),
        xlsx(A=[["No", "Name"], [1, "Zoë"], [2.0, "NA"]]),
        ods(A=CELLS),
        OLD_EXCEL.read_bytes(),
    ],
    ids=["sep", "quoted", "untidy", "formula", "html", "xml", "xlsx", "ods", "xls"],
)
def test_the_kind_of_file_is_told_from_its_content(content):
    assert cells(content) == CELLS


def test_commas_inside_cells_do_not_outvote_the_separator():
    text = "Class 4b, autumn\nName;Mark\nRoth, Leo;2,3\nHo, Mia;1,7"
    assert cells(text)[2:] == [["Roth, Leo", "2,3"], ["Ho, Mia", "1,7"]]
    assert cells('Name,Clubs\nLeo,"a;b"\nMia,c;d')[1:] == [["Leo", "a;b"], ["Mia", "c;d"]]


def test_merged_html_cells_keep_the_columns_in_line():
    page = "<table><tr><td rowspan=2>4B<td colspan=2>Mia<td>F<tr><td>Leo<td><td>M</table>"
    assert cells(page) == [["4B", "Mia", "", "F"], ["", "Leo", "", "M"]]


def test_an_exported_name_loses_the_apostrophe_that_disarmed_it():
    assert cells("'=1+1,'Aisha") == [["=1+1", "'Aisha"]]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    (text,) = read_grids(b'sep=,\n"two\nlines",b\n\nc,d', "a.csv")
    assert [row.number for row in text.rows] == [1, 3]
    (sheet,) = read_grids(with_cells("C3", "D5"), "a.xlsx")
    assert [(row.number, row.filled) for row in sheet.rows] == [(3, {2: "x"}), (5, {3: "x"})]


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [column_letter(at) for at in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]


def test_typed_cells_become_text():
    row = [True, 2.5, 2023000001, datetime.date(2026, 9, 1)]
    assert cells(xlsx(A=[row])) == [["True", "2.5", "2023000001", "2026-09-01"]]


def test_hidden_and_empty_sheets_are_passed_over():
    workbook = openpyxl.Workbook()
    workbook.create_sheet("Shown")["A1"] = "Mia"
    workbook.create_sheet("Hidden")["A1"] = "Leo"
    workbook["Hidden"].sheet_state = "hidden"
    assert [table.name for table in read_grids(saved(workbook), "a.xlsx")] == ["Shown"]


REFUSED = {
    "nothing": (lambda: b"", "table.empty"),
    "only commas": (lambda: b",,\n ,\n", "table.empty"),
    "photo": (lambda: b"\xff\xd8\xff\xe0", "table.picture"),
    "hwp cut short": (lambda: COMPOUND_FILE + b"HWP Document File", "table.damaged"),
    "doc": (lambda: COMPOUND_FILE.ljust(512, b"\0") + b"\xec\xa5\xc1\0\0", "table.other_document"),
    "numbers": (lambda: archive({"Index/Document.iwa": "x"}), "table.numbers"),
    "pdf cut short": (lambda: b"%PDF-1.7\n", "table.damaged"),
    "binary": (lambda: bytes(range(256)), "table.not_a_table"),
    "open quote": (lambda: b'Name\n"Mia\nLeo\n', "table.open_quote"),
    "long cell": (lambda: b"x" * 200_000, "table.long_cell"),
    "cut short": (lambda: xlsx(A=CELLS)[:-200], "table.damaged"),
    "half a document": (lambda: archive({"word/document.xml": "<w"}), "table.damaged"),
    "bytes": (lambda: b"x" * (MAX_BYTES + 1), "table.too_large"),
    "rows": (lambda: b"Mia\n" * (MAX_ROWS + 1), "table.too_many_rows"),
    "workbook rows": (lambda: xlsx(A=[["Mia"]] * (MAX_ROWS + 1)), "table.too_many_rows"),
    "cells": (lambda: b"a," * 1_000_000, "table.too_many_cells"),
    "unpacked": (lambda: archive({"a": bytes(MAX_UNPACKED_BYTES + 1)}), "table.too_large_unpacked"),
    "far corner": (lambda: with_cells("A1", "XFD1048576"), "table.too_many_cells"),
    "sparse": (lambda: with_cells("A1", "BV1048576"), "table.too_many_cells"),
    "repeated": (lambda: ods(repeat=9_000, A=[["Mia"]]), "table.too_many_cells"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(case):
    content, code = REFUSED[case]
    assert refusal(content()) == code


def test_empty_rows_do_not_count_toward_the_limit():
    assert len(cells(b"Mia,1\n,\n" * MAX_ROWS)) == MAX_ROWS


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_every_limit_holds_under_a_memory_cap(tmp_path):
    cases = ["bytes", "rows", "cells", "unpacked", "far corner", "sparse", "repeated"]
    for case in cases:
        (tmp_path / case).write_bytes(REFUSED[case][0]())
    script = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (256 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
from core.files.grid import read_file, read_grids
from core.engine.refusal import Refusal
for path in sys.argv[1:]:
    try:
        read_grids(read_file(pathlib.Path(path)), path)
    except Refusal as refusal:
        print(refusal.code)
"""
    paths = [tmp_path / case for case in cases]
    printed = subprocess.check_output([sys.executable, "-c", script, *paths], text=True)
    assert printed.split() == [REFUSED[case][1] for case in cases]


def test_a_path_that_cannot_be_read_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "missing.csv"):
        with pytest.raises(Refusal, match="cannot be opened"):
            read_file(path)


def assert_tables_or_refusal(content):
    try:
        rows = [row for table in read_grids(content, "list.csv") for row in table.rows]
    except Refusal as refused:
        said = [refused.message(language) for language in LANGUAGES]
    else:
        said = [row.cells[-1] for row in rows]
    assert said
    assert all(text.encode("utf-8") for text in said)


PIECES = st.sampled_from(
    [b",", b";", b"\t", b'"', b"\n", b"\r", b"\0", b"sep=", b"\xff\xfe", b"\xef\xbb\xbf",
     b"\xb0\xa1", b"<table>", b"<tr>", b"<td rowspan=9>", b"<![", b"&#", b"Mia"]
)  # fmt: skip


@settings(max_examples=500)
@given(st.lists(PIECES | st.binary(max_size=6), max_size=20).map(b"".join))
def test_any_bytes_give_tables_or_a_refusal(content):
    assert_tables_or_refusal(content)


@settings(max_examples=20)
@given(st.sampled_from([xlsx(A=CELLS), ods(A=CELLS), OLD_EXCEL.read_bytes()]), st.data())
def test_a_damaged_workbook_gives_tables_or_a_refusal(workbook, data):
    content = bytearray(workbook)
    places = st.integers(8, len(content) - 1)
    for place, byte in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=8)):
        content[place] = byte
    assert_tables_or_refusal(bytes(content))


def test_a_reader_that_does_not_start_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Refusal, match=r"a\.xlsx” may be fine.*DLL load failed"):
        read_grids(xlsx(A=CELLS), "a.xlsx")

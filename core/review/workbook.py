"""Tables as an xlsx file.

XlsxWriter holds every cell in memory, or else passes them through temporary files, and ours have
children's names. So it writes the workbook with its headings, and the rows are streamed into that.
"""

import io
import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import IO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter
from xlsxwriter.utility import xl_range

from core.review.rows import Rows

_DAY_ZERO = datetime.fromisoformat("1899-12-30")
# What XML cannot hold is written as _x001F_, so text that looks like that has its _ written so.
_CODED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(tables: Mapping[str, Rows], file: IO[bytes]) -> None:
    """Write one sheet a table. The first that has rows is the one that opens."""
    outline, time_style = _outline(tables)
    sheets = {f"xl/worksheets/sheet{n}.xml": rows for n, rows in enumerate(tables.values(), 1)}
    with ZipFile(outline) as parts, ZipFile(file, "w", ZIP_DEFLATED) as workbook:
        for name in parts.namelist():
            with workbook.open(name, "w") as part:
                if name in sheets:
                    _fill(part, parts.read(name), sheets[name], time_style)
                else:
                    part.write(parts.read(name))


def _outline(tables: Mapping[str, Rows]) -> tuple[io.BytesIO, int]:
    """Write the workbook without its rows, and find the number of its style for times."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        time = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for name, rows in tables.items():
            sheet = workbook.add_worksheet(name)
            sheet.write_blank(1, 0, None, time)  # only a style that is used is kept
            sheet.write_row(0, 0, rows.columns, bold)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows.values), len(rows.columns) - 1)
            for column, kind in enumerate(rows.columns.values()):
                sheet.set_column(column, column, 11 if kind in (int, int | None, bool) else 20)
        for name in [name for name, rows in tables.items() if rows.values][:1]:
            workbook.get_worksheet_by_name(name).activate()
    return file, time.xf_index


def _fill(part: IO[bytes], outline: bytes, rows: Rows, time_style: int) -> None:
    size = xl_range(0, 0, len(rows.values), len(rows.columns) - 1)
    start = re.sub(b'(?<=<dimension ref=")[^"]*', size.encode(), outline.partition(b"</row>")[0])
    part.write(start + b"</row>")
    for row in _rows_as_xml(rows, time_style):
        part.write(row.encode())
    part.write(outline[outline.index(b"</sheetData>") :])


def _rows_as_xml(rows: Rows, time_style: int) -> Iterator[str]:
    """Write each row. Cells go by their order: with addresses, the file is three times as large."""
    text = cache(_text)

    def cell(value: object) -> str:
        match value:
            case None:
                return "<c/>"
            case str():
                return text(value)
            case bool():
                return f'<c t="b"><v>{value:d}</v></c>'
            case datetime():
                days = (value.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
                return f'<c s="{time_style}"><v>{days}</v></c>'
        return f"<c><v>{value}</v></c>"

    for number, row in enumerate(rows.values, start=2):
        yield f'<row r="{number}">{"".join(map(cell, row))}</row>'


def _text(value: str) -> str:
    """Write a cell of text. Whatever it holds, it is no formula and no link."""
    coded = _CODED.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    return f'<c t="inlineStr"><is><t xml:space="preserve">{escape(coded)}</t></is></c>'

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
from xlsxwriter.utility import xl_col_to_name

from core.review.rows import Rows

_DAY_ZERO = datetime.fromisoformat("1899-12-30")
# What XML cannot hold is written as _x001F_, so text that looks like that has its _ written so.
_CODED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(tables: Mapping[str, Rows]) -> bytes:
    """Write one sheet a table. The first that has rows is the one that opens."""
    outline, time_style = _outline(tables)
    sheets = {f"xl/worksheets/sheet{n}.xml": rows for n, rows in enumerate(tables.values(), 1)}
    file = io.BytesIO()
    with ZipFile(outline) as parts, ZipFile(file, "w", ZIP_DEFLATED) as workbook:
        for name in parts.namelist():
            with workbook.open(name, "w") as part:
                if name in sheets:
                    _fill(part, parts.read(name), sheets[name], time_style)
                else:
                    part.write(parts.read(name))
    return file.getvalue()


def _outline(tables: Mapping[str, Rows]) -> tuple[io.BytesIO, int]:
    """Write the workbook without its rows, and find the number of its style for times."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        time = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for name, rows in tables.items():
            sheet, corner = workbook.add_worksheet(name), (len(rows.values), len(rows.columns) - 1)
            sheet.write_blank(*corner, None, time)  # so that the sheet states its full size
            sheet.write_row(0, 0, rows.columns, bold)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, *corner)
            for column, kind in enumerate(rows.columns.values()):
                sheet.set_column(column, column, 11 if kind in (int, int | None, bool) else 20)
        for name in [name for name, rows in tables.items() if rows.values][:1]:
            workbook.get_worksheet_by_name(name).activate()
    return file, time.xf_index


def _fill(part: IO[bytes], outline: bytes, rows: Rows, time_style: int) -> None:
    part.write(outline[: outline.index(b"</row>")] + b"</row>")
    for row in _rows_as_xml(rows, time_style):
        part.write(row.encode())
    part.write(outline[outline.index(b"</sheetData>") :])


def _rows_as_xml(rows: Rows, time_style: int) -> Iterator[str]:
    letters = [xl_col_to_name(column) for column in range(len(rows.columns))]
    text = cache(_text)

    def cell(value: object) -> str:
        if isinstance(value, str):
            return text(value)
        if isinstance(value, datetime):
            days = (value.replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
            return f' s="{time_style}"><v>{days}</v>'
        return f' t="b"><v>{value:d}</v>' if isinstance(value, bool) else f"><v>{value}</v>"

    for number, row in enumerate(rows.values, start=2):
        cells = [
            f'<c r="{letter}{number}"{cell(value)}</c>'
            for letter, value in zip(letters, row, strict=True)
            if value is not None
        ]
        yield f'<row r="{number}">{"".join(cells)}</row>'


def _text(value: str) -> str:
    """Write a cell's type and text. Whatever it holds, it is no formula and no link."""
    coded = _CODED.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    return f' t="inlineStr"><is><t xml:space="preserve">{escape(coded)}</t></is>'

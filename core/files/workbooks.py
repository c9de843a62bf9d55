"""Workbooks to rows of cells. Calamine reads the values, but not what is hidden or struck out."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from core.files.file_rows import FileRow, LockedError, TooLargeError

IsUnseen = Callable[[str, int, int], bool]  # of a sheet's name, a row from 1 and a column from 0

_MARKS = re.compile(rb'hidden="[1t]|<(\w+:)?strike|visibility="[cf]|line-through-style="[^n]')


def workbook_rows(content: bytes) -> Iterator[FileRow]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        is_unseen = _unseen_in(content)
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                yield from _rows(workbook.get_sheet_by_name(about.name), is_unseen)
    except PasswordError:
        raise LockedError from None
    except CalamineError as error:
        raise TooLargeError if "limit exceeded" in str(error) else error from None


def _rows(sheet: Any, is_unseen: IsUnseen | None) -> Iterator[FileRow]:
    margin = [""] * (sheet.start or (0, 0))[1]  # the empty rows above are kept, these are not
    for number, values in enumerate(sheet.iter_rows() if sheet.start else (), start=1):
        if values.count("") < len(values):
            while values[-1] == "":
                values.pop()
            cells = margin + [f"{it:.15g}" if isinstance(it, float) else str(it) for it in values]
            filled = (column for column, cell in enumerate(cells) if cell and is_unseen)
            unseen = [at for at in filled if is_unseen and is_unseen(sheet.name, number, at)]
            yield FileRow(sheet.name, number, cells, unseen)


def _unseen_in(content: bytes) -> IsUnseen | None:
    """Read the formatting only of a workbook that has such marks, as it takes ten times as long."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return None
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [
            n
            for n in archive.namelist()
            if re.match(r"xl/(styles|worksheets/).*xml$|content.xml", n)
        ]
        if not any(_MARKS.search(archive.read(name)) for name in parts):
            return None
        return (
            _unseen_in_ods(archive.read(parts[0]))
            if parts == ["content.xml"]
            else _unseen_in_xlsx(content)
        )


def _unseen_in_xlsx(content: bytes) -> IsUnseen:
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(content), keep_links=False)

    def is_unseen(name: str, row: int, column: int) -> bool:
        sheet = workbook[name]
        hidden = (each for each in sheet.column_dimensions.values() if each.hidden)
        in_hidden = any((each.min or 0) <= column + 1 <= (each.max or 0) for each in hidden)
        return bool(
            in_hidden or sheet.row_dimensions[row].hidden or sheet.cell(row, column + 1).font.strike
        )

    return is_unseen


def _unseen_in_ods(content: bytes) -> IsUnseen:
    from lxml import etree

    def said(element: Any, name: str) -> str:
        return next((v for key, v in element.attrib.items() if key.endswith("}" + name)), "")

    def spans(parent: Any, kind: str, *tags: str) -> Iterator[tuple[range, Any]]:
        start = 0
        for each in parent.iter(*(f"{{*}}{tag}" for tag in tags)):
            end = start + int(said(each, f"number-{kind}-repeated") or 1)
            yield range(start, end), each
            start = end

    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    lines = (
        it
        for it in root.iter("{*}text-properties")
        if said(it, "text-line-through-style") not in ("", "none")
    )
    struck = {said(each.getparent(), "name") for each in lines}
    unseen: dict[str, list[tuple[range, range]]] = {}
    for table in root.iter("{*}table"):
        found, every = unseen.setdefault(said(table, "name"), []), range(2**21)
        found += [
            (every, at)
            for at, it in spans(table, "columns", "table-column")
            if said(it, "visibility")
        ]
        for rows, row in spans(table, "rows", "table-row"):
            cells = spans(row, "columns", "table-cell", "covered-table-cell")
            found += [(rows, every)] * bool(said(row, "visibility"))
            found += [(rows, at) for at, cell in cells if said(cell, "style-name") in struck]
    return lambda name, row, column: any(row - 1 in r and column in c for r, c in unseen[name])

"""Workbooks for tests, each sheet given as a list of rows."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(workbook)


def ods(repeat=1, **sheets):
    """`repeat` repeats every row and cell, which costs the file nothing."""

    def cell(value):
        return (
            f'<table:table-cell table:number-columns-repeated="{repeat}" '
            f'office:value-type="string"><text:p>{escape(str(value))}</text:p></table:table-cell>'
        )

    def row(cells):
        start = f'<table:table-row table:number-rows-repeated="{repeat}">'
        return f"{start}{''.join(map(cell, cells))}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{each}="{_ODF}:{each}:1.0"' for each in ("office", "table", "text"))
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()

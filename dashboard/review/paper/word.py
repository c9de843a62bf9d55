"""What the Word files share: their page, styles and tables."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table, _Cell, _Row

from core.language import Language

SMALL, CELL = "Small print", "Table text"
_INK, _SOFT_INK, _TEAL = "33281F", "66574A", "1D6A6B"
_STYLES = {  # points, colour, and the space above and below
    "Normal": (10, _INK, 0, 4),
    "Title": (17, _INK, 0, 4),
    "Heading 1": (13, _TEAL, 12, 4),
    "Heading 2": (11, _TEAL, 12, 2),
    CELL: (9, _INK, 1, 1),
    SMALL: (8, _SOFT_INK, 1, 1),
}


def new_document(title: str, language: Language) -> Document:
    document = docx.Document()
    page, about = document.sections[0], document.core_properties
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(16)
    page.footer_distance = Mm(8)
    about.title, about.language, about.author, about.comments = title, language, "", ""
    about.created = about.modified = datetime.now(UTC)
    for name, (points, colour, above, below) in _STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        looks = document.styles[name]
        looks.font.size, looks.font.color.rgb = Pt(points), RGBColor.from_string(colour)
        spacing = looks.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(above), Pt(below), 1
        # The template's theme has no Korean font, and Word would fall back to a serif.
        fonts = looks.element.rPr.get_or_add_rFonts()
        fonts.attrib.clear()
        for script, font in (
            ("ascii", "Calibri"),
            ("hAnsi", "Calibri"),
            ("eastAsia", "Malgun Gothic"),
        ):
            fonts.set(qn(f"w:{script}"), font)
    for proofing in document.styles.element.xpath("w:docDefaults//w:lang"):
        proofing.set(qn("w:val"), language)
        proofing.set(qn("w:eastAsia"), "ko-KR")
    document.add_heading(title, level=0)
    return document


def saved(document: Document) -> bytes:
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def add_grid(document: Document, widths: Sequence[int], headings: Sequence[str]) -> Table:
    """Add a table with lines, whose headings come again on each page."""
    table = add_table(document, widths)
    table.style = "Table Grid"
    for cell, heading in zip(add_row(table, "w:cantSplit", "w:tblHeader"), headings, strict=True):
        fill(cell, bold=heading)
    return table


def add_table(document: Document, widths: Sequence[int]) -> Table:
    table: Table = document.add_table(rows=0, cols=len(widths))
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Mm(width)
    return table


def add_row(table: Table, *switches: str) -> tuple[_Cell, ...]:
    """Add a row with these of Word's switches, for which python-docx has no properties."""
    row: _Row = table.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().extend(map(OxmlElement, switches))
    return row.cells


def fill(cell: _Cell, *, bold: str = "", plain: str = "", small: str = "") -> None:
    """Write a paragraph for each text that is given."""
    parts = [(bold, CELL, True), (plain, CELL, None), (small, SMALL, None)]
    for number, (text, looks, is_bold) in enumerate(part for part in parts if part[0]):
        paragraph = cell.add_paragraph() if number else cell.paragraphs[0]
        paragraph._p.style = looks.replace(" ", "")  # by its id, as a name costs a search each time
        paragraph.add_run(text).bold = is_bold

"""A group's record as a Word file that the teacher can edit. Import this only when it is wanted."""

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

from core.language import Language, translate
from core.review.class_record import ClassRecord
from dashboard.drawing import chart_style as style
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.static import as_png
from dashboard.review.paper.record import RecordText, record_charts, record_text

_SMALL, _CELL = "Small print", "Table text"
_STYLES = {  # points, colour, and the space above and below
    "Normal": (10, style.INK, 0, 4),
    "Title": (17, style.INK, 0, 4),
    "Heading 1": (13, style.TEAL, 12, 4),
    "Heading 2": (11, style.TEAL, 12, 2),
    _CELL: (9, style.INK, 1, 1),
    _SMALL: (8, style.SOFT_INK, 1, 1),
}
_MEETING_COLUMNS = (20, 66, 21, 71)  # millimetres; together, an A4 page between its margins
_CHART_COLUMN = 89
_BLANK_LINES = 4  # for a comment that is yet to be written


def record_docx(record: ClassRecord, language: Language, *, names: bool = False) -> bytes:
    text = record_text(record, language, names=names)
    document = _new_document(text.title, language)
    document.add_heading(text.title, level=0)
    document.add_paragraph(text.period)
    document.add_paragraph(text.about)
    document.add_heading(translate("record.lessons", language))
    _add_meetings(document, text)
    _add_charts(document, record_charts(record, language))
    document.add_heading(translate("record.comment", language))
    for paragraph in text.comment or [""] * _BLANK_LINES:
        document.add_paragraph(paragraph)
    document.sections[0].footer.add_paragraph(translate("record.caution", language), _SMALL)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _new_document(title: str, language: Language) -> Document:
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
        looks.font.size, looks.font.color.rgb = Pt(points), RGBColor.from_string(colour[1:])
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
    return document


def _add_meetings(document: Document, text: RecordText) -> None:
    table = _add_table(document, _MEETING_COLUMNS)
    table.style = "Table Grid"
    headings = _add_row(table, "w:cantSplit", "w:tblHeader")
    for cell, heading in zip(headings, text.columns, strict=True):
        _fill(cell, bold=heading)
    for line in text.lines:
        day, lesson, present, stories = _add_row(table, "w:cantSplit")
        _fill(day, plain=line.day)
        _fill(lesson, bold=line.title, plain=line.goal, small=line.competency)
        _fill(present, plain=line.present)
        _fill(stories, bold=line.told, plain=line.stories)
        if line.names:
            first, *_, last = _add_row(table, "w:cantSplit")
            _fill(first.merge(last), small=line.names)


def _add_charts(document: Document, answers: Sequence[Answer]) -> None:
    if not answers:
        return
    pictures = as_png([each.chart for each in answers if each.chart is not None])
    cells = _add_row(_add_table(document, [_CHART_COLUMN] * len(answers)), "w:cantSplit")
    for cell, answer, picture in zip(cells, answers, pictures, strict=True):
        cell.paragraphs[0].text, cell.paragraphs[0].style = answer.question, "Heading 2"
        cell.add_paragraph(answer.sentence, _CELL)
        run = cell.add_paragraph(style=_CELL).add_run()
        run.add_picture(io.BytesIO(picture), width=Mm(_CHART_COLUMN - 5))
        run.element.xpath(".//wp:docPr")[0].set("descr", answer.sentence)
        cell.add_paragraph(answer.basis, _SMALL)


def _add_table(document: Document, widths: Sequence[int]) -> Table:
    table: Table = document.add_table(rows=0, cols=len(widths))
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Mm(width)
    return table


def _add_row(table: Table, *switches: str) -> tuple[_Cell, ...]:
    """Add a row with these of Word's switches, for which python-docx has no properties."""
    row: _Row = table.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().extend(map(OxmlElement, switches))
    return row.cells


def _fill(cell: _Cell, *, bold: str = "", plain: str = "", small: str = "") -> None:
    """Write a paragraph for each text that is given."""
    parts = [(bold, _CELL, True), (plain, _CELL, None), (small, _SMALL, None)]
    for number, (text, looks, is_bold) in enumerate(part for part in parts if part[0]):
        paragraph = cell.add_paragraph() if number else cell.paragraphs[0]
        paragraph.style = looks
        paragraph.add_run(text).bold = is_bold

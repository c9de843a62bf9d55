"""A group's record as a Word file that the teacher can edit. Import this only when it is wanted."""

import io
from collections.abc import Sequence

from docx.document import Document
from docx.shared import Mm

from core.language import Language, translate
from core.review.class_record import ClassRecord
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.static import as_png
from dashboard.review.paper import word
from dashboard.review.paper.record import RecordText, record_charts, record_text

_MEETING_COLUMNS = (20, 66, 21, 71)  # millimetres; together, an A4 page between its margins
_CHART_COLUMN = 89
_BLANK_LINES = 4  # for a comment that is yet to be written


def record_docx(record: ClassRecord, language: Language, *, names: bool = False) -> bytes:
    text = record_text(record, language, names=names)
    document = word.new_document(text.title, language)
    document.add_paragraph(text.period)
    document.add_paragraph(text.about)
    if text.lines:
        document.add_heading(translate("record.lessons", language))
        _add_meetings(document, text)
    if text.mornings:
        document.add_heading(translate("year.mornings_heading", language))
        document.add_paragraph(text.mornings)
    _add_charts(document, record_charts(record, language))
    document.add_heading(translate("record.comment", language))
    for paragraph in text.comment or [""] * _BLANK_LINES:
        document.add_paragraph(paragraph)
    document.sections[0].footer.add_paragraph(translate("record.caution", language), word.SMALL)
    return word.saved(document)


def _add_meetings(document: Document, text: RecordText) -> None:
    table = word.add_grid(document, _MEETING_COLUMNS, text.columns)
    for line in text.lines:
        day, lesson, present, stories = word.add_row(table, "w:cantSplit")
        word.fill(day, plain=line.day)
        word.fill(lesson, bold=line.title, plain=line.goal, small=line.competency)
        word.fill(present, plain=line.present)
        word.fill(stories, bold=line.told, plain=line.stories)
        if line.names:
            first, *_, last = word.add_row(table, "w:cantSplit")
            word.fill(first.merge(last), small=line.names)


def _add_charts(document: Document, answers: Sequence[Answer]) -> None:
    if not answers:
        return
    pictures = as_png([each.chart for each in answers if each.chart is not None])
    table = word.add_table(document, [_CHART_COLUMN] * 2)
    cells = [*word.add_row(table, "w:cantSplit")]
    if answers[2:]:  # which is as wide as the page
        left, right = word.add_row(table, "w:cantSplit")
        cells.append(left.merge(right))
    for at, (cell, answer, picture) in enumerate(zip(cells, answers, pictures, strict=True)):
        cell.paragraphs[0].text, cell.paragraphs[0].style = answer.question, "Heading 2"
        cell.add_paragraph(answer.sentence, word.CELL)
        run = cell.add_paragraph(style=word.CELL).add_run()
        run.add_picture(io.BytesIO(picture), width=Mm(_CHART_COLUMN * (1 + at // 2) - 5))
        run.element.xpath(".//wp:docPr")[0].set("descr", answer.sentence)
        cell.add_paragraph(answer.basis, word.SMALL)

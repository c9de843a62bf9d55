"""The year's plan as a Word file. Import this only when it is wanted."""

from core.language import Language, translate
from core.lessons.year import Year
from dashboard.review.paper import word
from dashboard.review.paper.plan import plan_text

_COLUMNS = (14, 92, 44, 28)  # millimetres; together, an A4 page between its margins


def plan_docx(year: Year, language: Language) -> bytes:
    text = plan_text(year, language)
    document = word.new_document(text.title, language)
    document.add_paragraph(text.summary)
    table = word.add_grid(document, _COLUMNS, text.columns)
    for line in text.lines:
        number, lesson, competency, days = word.add_row(table, "w:cantSplit")
        word.fill(number, plain=line.number)
        word.fill(lesson, bold=line.title, plain=line.goal)
        word.fill(competency, plain=line.competency)
        word.fill(days, plain=line.days)
    if text.mornings:
        document.add_heading(translate("year.mornings_heading", language), level=2)
        document.add_paragraph(text.mornings)
    if text.coverage:
        document.add_heading(translate("year.coverage", language), level=2)
        document.add_paragraph(" · ".join(f"{name}: {numbers}" for name, numbers in text.coverage))
    document.sections[0].footer.add_paragraph(translate("year.caution", language), word.SMALL)
    return word.saved(document)

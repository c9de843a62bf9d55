"""The record of one child's meetings as a Word file. Import this only when it is wanted."""

from core.language import Language, translate
from core.review.pupil_record import PupilRecord
from dashboard.review.paper import word

_COLUMNS = (28, 150)  # millimetres


def pupil_docx(record: PupilRecord, language: Language) -> bytes:
    document = word.new_document(translate("record.of_pupil", language, name=record.name), language)
    headings = [translate(f"record.column_{each}", language) for each in ("day", "stories")]
    table = word.add_grid(document, _COLUMNS, headings)
    for meeting in record.meetings:
        day, stories = word.add_row(table)
        word.fill(day, plain=translate("year.day", language, day=meeting.day))
        word.fill(stories, bold=meeting.lesson, plain=" · ".join(meeting.stories))
        for note in meeting.notes:
            stories.add_paragraph(translate("record.note", language, note=note), word.CELL)
    document.sections[0].footer.add_paragraph(
        translate("record.pupil_caution", language), word.SMALL
    )
    return word.saved(document)

"""The files that are handed in. Each imports the libraries for Word or charts when it is made."""

from core.language import Language
from core.lessons.year import Year
from core.review.class_record import ClassRecord
from core.review.pupil_record import PupilRecord

FORMATS = {
    "html": "text/html",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def record_file(record: ClassRecord, kind: str, language: Language, *, names: bool) -> bytes:
    """Write a record as a file of one of `FORMATS`."""
    if not names:
        record = record.without_names(language)
    if kind == "html":
        from dashboard.review.paper.record import record_html

        return record_html(record, language, names=names)
    from dashboard.review.paper.record_docx import record_docx

    return record_docx(record, language, names=names)


def plan_file(year: Year, language: Language) -> bytes:
    from dashboard.review.paper.plan_docx import plan_docx

    return plan_docx(year, language)


def pupil_file(record: PupilRecord, language: Language) -> bytes:
    from dashboard.review.paper.pupil_docx import pupil_docx

    return pupil_docx(record, language)

"""The kinds of file that a record comes in."""

from core.language import Language
from core.review.class_record import ClassRecord
from dashboard.review.paper.record import record_html

FORMATS = {
    "html": "text/html",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def record_file(record: ClassRecord, kind: str, language: Language, *, names: bool) -> bytes:
    """Write a record as a file of one of `FORMATS`."""
    if not names:
        record = record.without_names(language)
    if kind == "html":
        return record_html(record, language, names=names)
    from dashboard.review.paper.record_docx import record_docx

    return record_docx(record, language, names=names)

"""A score sheet as a grid, with what was taken from it marked."""

from typing import NamedTuple

from markupsafe import Markup

from core.files.grid import GridPlace, column_letter
from core.files.sheet import PaperSheet
from core.language import Language
from dashboard.drawing.render import render

_MOST_ROWS, _MOST_COLUMNS = 150, 30
_LONGEST_TEXT = 60


class Cell(NamedTuple):
    place: GridPlace  # in the file
    text: str
    mark: str  # a class of the style sheet
    reason: str


def draw_grid(sheet: PaperSheet, language: Language) -> Markup:
    """Draw the file as it lies, even if it was read on its side."""
    grid, taken, left_out = sheet.grid, sheet.taken, sheet.left_out
    doubts = set(sheet.question.places if sheet.question else ())
    asked_rows = sorted(place.row for place in doubts if place.row)[:_MOST_ROWS]
    rows = [row for at, row in enumerate(grid.rows) if at < _MOST_ROWS or row.number in asked_rows]
    filled = sorted({column for row in rows for column in row.filled})
    used = {place.column for place in (*taken, *doubts)}
    columns = sorted(sorted(filled, key=lambda column: column not in used)[:_MOST_COLUMNS])

    def cell(place: GridPlace, text: str) -> Cell:
        reason = next((left_out[at] for at in place.with_lines() if at in left_out), None)
        if not doubts.isdisjoint(place.with_lines()):
            mark = "doubt"
        else:
            mark = "taken" if place in taken else "left-out" if reason else ""
        shown = text[:_LONGEST_TEXT]
        return Cell(grid.in_file(place), shown, mark, reason[language] if reason else "")

    lines = [[cell(GridPlace(row.number, at), row.cell(at)) for at in columns] for row in rows]
    if grid.is_turned:
        lines = [list(line) for line in zip(*lines, strict=True)]
    return render(
        "files/file_grid.html",
        language,
        lines=lines,
        letter=column_letter,
        is_cut=len(rows) < len(grid.rows) or len(columns) < len(filled),
    )

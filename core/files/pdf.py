"""A PDF's text to rows of cells. It runs in the reading process.

A PDF knows no tables, only letters at places. Lines come from their heights, cells from the gaps
and rules between them, and columns from how the cells of a page line up.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

Box = tuple[float, float, float, float]  # left, bottom, right, top

_MOST_PAGES = 200
_MOST_LETTERS = 200_000
_MOST_RULES = 5_000  # on a page
_CELL_GAP, _WORD_GAP = 0.5, 0.15  # of a line's height


@dataclass
class _Piece:
    left: float
    bottom: float
    right: float
    top: float
    text: str

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def pdf_rows(content: bytes) -> Iterator[list[str]]:
    """Raises PermissionError if it needs a password, and MemoryError if it is too long."""
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        raise PermissionError if error.err_code == raw.FPDF_ERR_PASSWORD else error from None
    count = 0
    for page in document:
        text = page.get_textpage()
        count += text.count_chars()
        if count > _MOST_LETTERS or len(document) > _MOST_PAGES:
            raise MemoryError
        rules = _rules(page)
        lines = [_cells(line, rules) for line in _lines(list(_letters(text, page.get_rotation())))]
        yield from _in_columns([line for line in lines if line], rules)
        yield []


def _upright(box: Box, rotation: int) -> Box:
    for _ in range(rotation // 90):
        left, bottom, right, top = box
        box = bottom, -right, top, -left
    return box


def _letters(text: pdfium.PdfTextPage, rotation: int) -> Iterator[_Piece]:
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        if code and not raw.FPDFText_IsGenerated(text, index) and not 0xD800 <= code < 0xE000:
            letter = "-" if code == 2 else chr(code)  # PDFium's sign for a hyphen at a line's end
            yield _Piece(*_upright(text.get_charbox(index, loose=True), rotation), letter)


def _rules(page: pdfium.PdfPage) -> list[Box]:
    """Find the thin lines of a table's frame."""
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    boxes = (path.get_bounds() for path, _ in zip(paths, range(_MOST_RULES), strict=False))
    upright = (_upright(box, page.get_rotation()) for box in boxes)
    return [box for box in upright if min(box[2] - box[0], box[3] - box[1]) < 3]


def _lines(letters: Sequence[_Piece]) -> list[list[_Piece]]:
    lines: list[list[_Piece]] = []
    for letter in sorted(letters, key=lambda each: -each.middle):
        if not lines or lines[-1][0].middle - letter.middle > 0.35 * lines[-1][0].height:
            lines.append([])
        lines[-1].append(letter)
    return [sorted(line, key=lambda each: each.left + each.right) for line in lines]


def _cells(line: Sequence[_Piece], rules: Sequence[Box]) -> list[_Piece]:
    walls = [rule[0] for rule in rules if rule[1] < line[0].middle < rule[3] - 3]
    cells: list[_Piece] = []
    space = ""
    for letter in line:
        if letter.text.isspace():
            space = " "
            continue
        last = cells[-1] if cells else None
        gap = (letter.left - last.right) / max(letter.height, 1) if last else 0
        if (
            last
            and gap < _CELL_GAP
            and not (gap > _WORD_GAP and any(last.right - 1 < x < letter.left for x in walls))
        ):
            last.text += (" " if gap > _WORD_GAP else space) + letter.text
            last.right = max(last.right, letter.right)
        else:
            cells.append(letter)
        space = ""
    return cells


def _in_columns(lines: Sequence[list[_Piece]], rules: Sequence[Box]) -> Iterator[list[str]]:
    columns = _columns(lines)
    for row in _table_rows(lines, rules):
        cells = [""] * len(columns)
        for cell in (cell for line in row for cell in line):
            at = _column_of(cell, columns)
            cells[at] += cell.text if cells[at].endswith("-") else f" {cell.text}"
        yield cells


def _usual_width(lines: Sequence[list[_Piece]]) -> int:
    widths = Counter(len(line) for line in lines if len(line) > 1)
    return max(widths, key=widths.__getitem__, default=2)


def _columns(lines: Sequence[list[_Piece]]) -> list[list[float]]:
    """Find each column's left and right edge: from the usual lines first, then from fuller ones."""
    usual = _usual_width(lines)
    columns: list[list[float]] = []
    for line in sorted((line for line in lines if len(line) >= usual), key=len):
        nearest = [_column_of(cell, columns) for cell in line] if columns else []
        if len(set(nearest)) == len(line):
            for cell, at in zip(line, nearest, strict=True) if len(line) == usual else ():
                columns[at] = [min(columns[at][0], cell.left), max(columns[at][1], cell.right)]
        else:
            apart = [it for it in line if all(_overlap(it, column) <= 0 for column in columns)]
            columns = sorted([*columns, *([it.left, it.right] for it in apart)])[:100]
    return columns or [[0, 0]]


def _overlap(cell: _Piece, column: Sequence[float]) -> float:
    """How far a cell lies over a column; below zero, how far away."""
    return min(cell.right, column[1]) - max(cell.left, column[0])


def _column_of(cell: _Piece, columns: Sequence[Sequence[float]]) -> int:
    overlaps = [_overlap(cell, column) for column in columns]
    return overlaps.index(max(overlaps))


def _table_rows(lines: Sequence[list[_Piece]], rules: Sequence[Box]) -> list[list[list[_Piece]]]:
    """Join the lines of wrapped cells, which stand closer together than the table's rows do."""
    floors = sorted({rule[1] for rule in rules if rule[2] - rule[0] > 10})
    usual = _usual_width(lines)
    steps = [upper[0].middle - lower[0].middle for upper, lower in pairwise(lines)]
    are_full = [min(len(upper), len(lower)) >= usual for upper, lower in pairwise(lines)]
    row_step = min(compress(steps, are_full), default=0)
    rows = [[line] for line in lines[:1]]
    for (upper, lower), step in zip(pairwise(lines), steps, strict=True):
        is_ruled_off = bisect(floors, upper[0].middle) != bisect(floors, lower[0].middle)
        is_another_row = len(lower) >= usual and max(map(len, rows[-1])) >= usual
        if step < min(0.9 * row_step, 1.5 * upper[0].height) and not (
            is_ruled_off or is_another_row
        ):
            rows[-1].append(lower)
        else:
            rows.append([lower])
    return rows

"""Bringing a list into the usual shape, in which each pupil has a row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from core.files.grid import Grid, Row
from core.files.roster import cells
from core.files.roster.lines import in_columns, in_halves, with_whole_lines
from core.files.roster.words import NAME_KINDS, column_kind
from core.files.shapes import counts, number_in
from core.language import Text
from core.language.text import message

PupilRows = list[range]  # the rows of each pupil, by their index

_VALUES = ("number", "date", "address", "code", "mark")  # shapes that can mark a record
_MOST_FIELDS = 12
_WIDEST = 40  # columns that are looked at


def upright(grid: Grid, layout: str) -> tuple[Grid, Text | None]:
    """Turn, fold or split a grid as its shape asks, and say what was done."""
    if layout == "as-is":
        return grid, None
    if layout == "turned" or _lies_on_its_side(grid):
        return grid.turned(), message("roster.assumed_turned")
    grid = in_halves(with_whole_lines(grid))
    if sum(len(row.filled) > 1 for row in grid.rows) > len(grid.rows) // 10:
        records = _rows_of_each_pupil(grid.rows)
    elif not (records := _lines_of_each_pupil(grid.rows)) and (split := in_columns(grid)):
        return split, message("roster.assumed_split")
    if not records:
        return grid, None
    return _folded(grid, records), message("roster.assumed_folded")


def _lies_on_its_side(grid: Grid) -> bool:
    """Whether the headers stand down the side, or each row holds one kind of thing."""
    if not grid.can_turn or grid.separator == ", ":
        return False
    wide = [list(row.filled.values())[:_WIDEST] for row in grid.rows if len(row.filled) > 2]
    if len(wide) < 2:
        return False
    side = [row[0] for row in wide]
    known = [kind for cell in side if (kind := column_kind(cell)) not in (None, "adult")]
    if any(sum(map(cells.is_header_word, set(row))) > 1 + (len(row) > 15) for row in wide):
        return False
    names = [row for row in wide if _are_different_names(row[1:])]
    if not names or cells.share_of_given_names(side) > 0.4:
        return False
    if NAME_KINDS & set(known) and len(known) > max(1, len(wide) / 2):
        return True
    shapes = [{cells.shape(cell) for cell in row[1:]} for row in wide if row not in names]
    counting = [row for row in wide if len(row) > 3 - row[0].isdigit() and counts(row[1:])]
    if any(column_kind(row[0]) in NAME_KINDS for row in counting):  # days or tests, by number
        return False
    if counting and wide.index(counting[0]) < wide.index(names[0]):
        return True
    is_one_of_each = len(set().union(*shapes)) == len(shapes) == sum(map(len, shapes)) > 0
    top, rest = names[0][1:], Counter(cell for row in wide[1:] for cell in row[1:])
    are_whole = cells.are_whole_names(top) and (
        not cells.are_whole_names(side[1:]) or len(side) == 2 or len(top) > 4 * len(side)
    )
    on_top, below, at_side = map(cells.share_of_korean_names, (top, [*rest], side))
    if on_top > max(0.5, below) and not at_side and len(top) > len(side):
        return True
    are_pupils = cells.share_of_given_names(top) > 0.5 or (are_whole and len(top) > len(side))
    has_others = sum(n == 1 and cells.shape(it) == "words" for it, n in rest.items()) > 1
    if are_pupils and not has_others:
        return True
    return is_one_of_each and (len(shapes) > 1 or bool(counting) or are_pupils)


def _are_different_names(row: Sequence[str]) -> bool:
    names = {cell for cell in row if cells.shape(cell) == "words" and not cell.islower()}
    return len(names) >= max(2, 0.8 * len(row))


def _lines_of_each_pupil(rows: Sequence[Row]) -> PupilRows:
    """Find the records of a table that was pasted one cell a line."""
    lines = [row.cells[-1] for row in rows]
    # What comes again and again is a class or a status.
    marks = {it for it, n in Counter(lines).items() if n > 2 or re.fullmatch(r"\d\S\S?", it)}
    shapes = [
        "mark" if line in marks and shape in ("words", "other") else shape
        for line, shape in zip(lines, map(cells.shape, lines), strict=True)
    ]
    if records := max(_repeating(shapes), _numbered(lines, shapes), key=len):
        first = records[0]
        above = range(first.start - len(max(records, key=len)), first.start)
        has_header = above.start >= 0 and not any(cells.is_value(lines[at]) for at in above[1:])
        return [above] * has_header + records
    start = next((at for at, line in enumerate(lines[:4]) if column_kind(line)), 0)
    kinds = [*map(column_kind, lines[start : start + _MOST_FIELDS]), None]
    size = next(at for at, kind in enumerate(kinds) if kind in (None, "adult"))
    is_headed = len(set(kinds[:size])) > 1 and NAME_KINDS & set(kinds[:size])
    if is_headed and (len(lines) - start) % size == 0:
        return [range(at, at + size) for at in range(start, len(lines), size)]
    return []


def _repeating(shapes: Sequence[str]) -> PupilRows:
    """Find records in which a value such as a number or a date comes at even steps."""
    anchors = [at for at, shape in enumerate(shapes) if shape in _VALUES]
    for anchor in anchors[:4]:
        for size in range(2, _MOST_FIELDS + 1):
            steps = range(anchor, len(shapes), size)
            count = next(
                (n for n, at in enumerate(steps) if shapes[at] != shapes[anchor]), len(steps)
            )
            fitting = [
                [range(at, at + size) for at in range(start, start + count * size, size)]
                for start in range(anchor, max(anchor - size, -1), -1)
                if count > 1 and _fits(shapes, start, size, count)
            ]
            if fitting:
                to_the_end = [each for each in fitting if each[-1].stop == len(shapes)]
                return (to_the_end or fitting)[0 if shapes[anchor] == "number" else -1]
    return []


def _fits(shapes: Sequence[str], start: int, size: int, count: int) -> bool:
    end = start + size * count
    first, last = shapes[start : start + size], shapes[end - size : end]
    around = [*shapes[:start], *shapes[end:]]
    is_whole = 0 <= len(shapes) - end <= 2 and start <= size + 4 and "number" not in around
    return is_whole and first == last and "words" in first


def _numbered(lines: Sequence[str], shapes: Sequence[str]) -> PupilRows:
    """Find records of uneven length, each of which begins with its list number."""
    numbers = {at: number_in(lines[at]) or 0 for at, it in enumerate(shapes) if it == "number"}
    starts = list(numbers)[:1]
    while starts:
        near = range(starts[-1] + 2, starts[-1] + _MOST_FIELDS + 1)
        steps = {at: numbers[at] - numbers[starts[-1]] for at in near if at in numbers}
        following = [at for at, step in steps.items() if 0 < step < 4]
        if not following:
            break
        starts.append(min(following, key=lambda at: (steps[at], at + 1 in numbers)))
    records = [range(start, stop) for start, stop in pairwise(starts)]
    if len(records) < 2 or len(lines) - starts[-1] > _MOST_FIELDS:
        return []
    last = range(starts[-1], min(len(lines), starts[-1] + len(max(records, key=len))))
    return [*records, last]


def _rows_of_each_pupil(rows: Sequence[Row]) -> PupilRows:
    """Find the records of a table that gives each pupil two or three rows."""
    for anchors in _evenly_spaced(rows):
        size = anchors[1] - anchors[0]
        is_anchor_last = anchors[-1] == len(rows) - 1 and anchors[0] >= size
        start = anchors[0] - (size - 1) * (is_anchor_last and _is_alike(rows, anchors[0] - 1, size))
        records = [
            range(at, min(at + size, len(rows))) for at in range(start, anchors[-1] + 1, size)
        ]
        above = [rows[at] for at in range(start - size, start) if at >= 0]
        is_tall_header = len(above) == size and _is_tall_header(above, rows[start : start + size])
        if is_tall_header or _phases_differ(rows, records):
            height = size if is_tall_header else min(start, 1)
            return [range(start - height, start)] * bool(height) + records
    return []


def _evenly_spaced(rows: Sequence[Row]) -> Iterator[list[int]]:
    places: dict[tuple[int, str], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        for column, cell in enumerate(row.cells[:4]):
            if (shape := cells.shape(cell)) in _VALUES and not column_kind(cell):
                places[column, shape].append(index)
    for found in places.values():
        steps = {later - earlier for earlier, later in pairwise(found)}
        if steps in ({2}, {3}) and len(rows) - len(found) * min(steps) < 8:
            yield found


def _is_alike(rows: Sequence[Row], index: int, size: int) -> bool:
    return rows[index].filled.keys() == rows[index + size].filled.keys()


def _is_tall_header(above: Sequence[Row], record: Sequence[Row]) -> bool:
    pairs = zip(above, record, strict=False)
    is_words = not any(cells.is_value(cell) for row in above for cell in row.cells[1:] if cell)
    return is_words and all(own.filled.keys() <= top.filled.keys() for top, own in pairs)


def _phases_differ(rows: Sequence[Row], records: PupilRows) -> bool:
    """Whether a pupil's two rows hold different kinds of thing, and not two pupils."""

    def forms(phase: int) -> set[tuple[int, object]]:
        found = Counter(
            (column, (cells.form(cell), cell[-1].isdigit()))
            for record in records[:50]
            for row in rows[record.start + phase : record.stop][:1]
            for column, cell in enumerate(row.cells[:_WIDEST])
            if cells.shape(cell) in ("words", "other")
        )
        return {form for form, count in found.items() if 2 * count > len(records[:50])}

    return bool(forms(0) and forms(1)) and forms(0).isdisjoint(forms(1))


def _folded(grid: Grid, records: PupilRows) -> Grid:
    """Set each record's rows side by side. A row keeps the number of its first."""
    inside = [grid.rows[at] for record in records for at in record]
    columns = sorted({column for row in inside for column in row.filled})[:_WIDEST]
    rows = list(grid.rows[: records[0].start])
    for record in records:
        joined = [grid.rows[at].cell(column) for at in record for column in columns]
        while joined and not joined[-1]:
            joined.pop()
        if joined:
            rows.append(Row(grid.rows[record.start].number, tuple(joined)))
    return replace(grid, rows=(*rows, *grid.rows[records[-1].stop :]), separator="")

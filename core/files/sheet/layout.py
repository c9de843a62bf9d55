"""Bring a sheet into one shape: the players across the top, and a turn in each row below."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby

from core.files.grid import Grid, Row
from core.files.reading import Choices, Option, Question, some
from core.files.shapes import has_date, most, number_in
from core.files.sheet.cells import SheetRules, counts, is_label_word, is_total_word, plain
from core.files.sheet.spread import spread
from core.files.words import column_kind
from core.language.text import message

_NAMES = ("name", "full", "given")


def upright(grid: Grid, rules: SheetRules, choices: Choices) -> tuple[Grid, Question | None]:
    grid = replace(grid, rows=tuple(_cells_of(row, grid, rules) for row in grid.rows))
    if choices.layout:
        return grid.turned() if choices.layout == "turned" else grid, None
    if side_by_side := spread(grid, rules, choices.column):
        return side_by_side
    across = _players(grid, rules)
    down = _players(grid.turned(), rules) if grid.can_turn else []
    if {*down} <= {*across} or (across and _is_labelled(grid, rules)):
        return grid, None
    if not across or _is_labelled(grid.turned(), rules):
        return grid.turned(), None
    answers = (
        Option("layout", "as-is", message("sheet.names_across", names=some(across))),
        Option("layout", "turned", message("sheet.names_down", names=some(down))),
    )
    return grid, Question(message("sheet.ask_layout"), answers)


def find_header(rows: Sequence[Row], rules: SheetRules) -> Row | None:
    """Find the row that names the columns of the first scores. It may stand over "Hand, Total"."""
    for first, row in enumerate(rows):
        columns = [at for at, cell in row.filled.items() if rules.is_score(cell)]
        is_scored = columns[1:] or 2 * len(columns) >= len(row.filled)
        if not is_scored or _has_label_word(row):
            continue
        above = [it for it in rows[max(0, first - 6) : first] if len(it.filled) > 1]
        over = [it for it in above if any(re.search(r"\w", it.cell(at)) for at in columns)]
        # One player may be called Happy, but that row could also be a turn with slips in it.
        fitting = [it for it in over if _has_label_word(it) or _scores_in(it, rules) == 0]
        if fitting := fitting or [it for it in over if _scores_in(it, rules) == 1]:
            break
    else:
        return None
    *higher, header = fitting
    repeats = Counter(header.cell(at).casefold() for at in columns if header.cell(at))
    if higher and most(count > 1 for count in repeats.values()):
        start = min(at for at in columns if repeats[header.cell(at).casefold()] > 1)
        return Row(header.number, (*header.cells[:start], *higher[-1].cells[start:]))
    return header


def _scores_in(row: Row, rules: SheetRules) -> int:
    return sum(map(rules.is_score, row.filled.values()))


def _has_label_word(row: Row) -> bool:
    return is_label_word(next(iter(row.filled.values()), ""))


def _cells_of(row: Row, grid: Grid, rules: SheetRules) -> Row:
    """Split a line that has only spaces between its scores, as "Ana 10 4 = 14" or a PDF's has."""
    cells = tuple(map(plain, row.cells))
    if grid.width == 1:
        words = re.split(r"[\s=:]+", cells[0])
        first = next((at for at, word in enumerate(words) if rules.is_score(word)), 0)
        cells = (" ".join(words[:first]), *words[first:]) if first else tuple(words)
    elif grid.separator == ", " and ": " in cells[0]:
        cells = (*cells[0].split(": ", 1), *cells[1:])
    return Row(row.number, cells)


def _players(grid: Grid, rules: SheetRules) -> list[str]:
    """List the names over the scores, unless they are the numbers of rounds."""
    if (header := find_header(grid.rows, rules)) is None:
        return []
    body = [row for row in grid.rows if row.number > header.number]
    scored = (at for at in header.filled if any(rules.is_score(row.cell(at)) for row in body))
    names = [it for it in map(header.cell, scored) if not (is_total_word(it) or is_label_word(it))]
    numbered = sum(number_in(name) is not None or has_date(name) for name in names)
    are_rounds = numbered >= max(2, len(names) / 2) and not _is_labelled(grid, rules)
    return [] if are_rounds or len(names) < 2 else names


def _is_labelled(grid: Grid, rules: SheetRules) -> bool:
    """Whether the rows are plainly rounds: by the word in the corner, or by their numbers."""
    if (header := find_header(grid.rows, rules)) is None:
        return False
    body = [row for row in grid.rows if row.number > header.number]
    side = min(min(row.filled, default=0) for row in body)
    if header.cell(side).casefold() in rules.role_words:
        return True
    if any(column_kind(cell) in _NAMES for cell in header.filled.values()):
        return False
    down, across = _numbers_rounds([row.cell(side) for row in body]), _numbers_rounds(header.cells)
    return down + is_label_word(header.cell(side)) > across or (
        is_label_word(header.cell(side)) and number_in(body[0].cell(side)) is not None
    )


def _numbers_rounds(cells: Sequence[str]) -> bool:
    """Whether the numbers among some cells count, or at least those of the first of two tables."""
    runs = groupby(cells, lambda cell: number_in(cell) is not None)
    numbered = [[*run] for are_numbers, run in runs if are_numbers]
    return any(len(each) > 1 and counts(each) for each in ([*chain(*numbered)], *numbered[:1]))

"""Finding the players' names: across the top, or down the side."""

import re
from collections.abc import Sequence

from core.files.grid import Grid, Row
from core.files.roster.cells import share_of_given_names
from core.files.roster.words import NAME_KINDS, column_kind
from core.files.shapes import counts, number_in
from core.files.sheet.model import SheetRules, is_aside_word, is_label_word, is_total_word, plain

_CAPTION = re.compile(r"^#.|:$|: |\d[-./]\d")  # a comment, "Date:" or a date: no player's name
_MOST_ABOVE = 50  # rows of titles
WIDEST = 200  # columns that are looked at


def count_entries(row: Row, scoring: SheetRules) -> int:
    return sum(scoring.is_score(plain(cell)) for cell in row.cells[:WIDEST] if cell)


def holds_entries(row: Row, scoring: SheetRules) -> bool:
    entries, cells = count_entries(row, scoring), len(row.filled)
    return 2 * entries > cells or (entries > 2 and 3 * entries > cells)


def find_header(grid: Grid, scoring: SheetRules) -> Row | None:
    """The row of names above the first row of entries."""
    wide = [row for row in grid.rows[:_MOST_ABOVE] if len(row.filled) > 1]
    if len(wide) > 2 and _numbers_the_names(wide[0], wide[1], scoring):
        del wide[0]
    start = next((at for at, row in enumerate(wide) if holds_entries(row, scoring)), len(wide))
    # Players may go by numbers, so a labelled header can itself look like entries.
    if labelled := [row for row in wide[: start + 1] if is_labelled(row)]:
        return max(labelled, key=_different_cells)
    if not start:
        return None
    # A row with any number in it may be a first round that is mostly remarks.
    above = [row for row in wide[:start] if not any(map(str.isdigit, row.cells))] or wide[:start]
    candidates = [row for row in above if not any(map(_CAPTION.search, row.cells))] or above
    width = max(map(_different_cells, candidates))
    widest = {row.number: row for row in candidates if _different_cells(row) == width}
    return widest[max(number for number in widest if number - 1 not in widest)]


def _numbers_the_names(numbers: Row, names: Row, scoring: SheetRules) -> bool:
    """Whether a row of 1, 2, 3 only numbers the seats, whose names are in the next."""
    seats = [at for at, cell in numbers.filled.items() if cell.isdecimal()][:WIDEST]
    below = {names.cell(at) for at in seats}
    are_names = len(below) == len(seats) and all(cell[:1].isalpha() for cell in below)
    return (
        counts([numbers.cells[at] for at in seats])
        and are_names
        and not count_entries(names, scoring)
    )


def _different_cells(row: Row) -> int:
    """Count a row's cells. "Hand, Sum, Hand, Sum" under the names is narrower than they are."""
    different = len(set(row.filled.values()))
    return 1 if len(row.filled) - different > 1 else len(row.filled)


def is_labelled(header: Row) -> bool:
    return is_label_word(next(iter(header.filled.values())))


def lies_on_its_side(grid: Grid, scoring: SheetRules) -> bool | None:
    """Whether each player has a row. None if the sheet could be read either way."""
    wide = [row for row in grid.rows if len(row.filled) > 1]
    if not (wide and grid.can_turn):
        return False
    upright, turned = find_header(grid, scoring), find_header(grid.turned(), scoring)
    if turned is None:
        return False
    top = upright or wide[0]
    side = turned.number - 1
    across = [cell for at, cell in top.filled.items() if at > side and not is_total_word(cell)]
    down = [cell for row in wide if row.number > top.number and (cell := row.cell(side))]
    down = [cell for cell in down if not is_total_word(cell)]
    if not down or any(number_in(cell) is not None and len(cell) < 3 for cell in down[:1]):
        return False
    if upright is None:
        return True
    are_down = _names_are_down(top.cell(side), across[:WIDEST], down, scoring)
    if not (side and counts([row.cell(side - 1) for row in wide if row.number > top.number][:2])):
        return are_down
    # Numbered rows are turns, unless the columns are numbered too.
    is_turns = is_labelled(top) and column_kind(top.cell(side - 1)) != "number"
    if is_turns or not (are_down and counts(across[:2])):
        return False
    return True if _are_rounds(across) or column_kind(top.cell(side)) in NAME_KINDS else None


def may_end_in_names(header: Row, body: Sequence[Row]) -> bool:
    """Whether numbered columns are followed by one that has another word in each row."""
    *across, title = header.filled.values()
    down = [row.cell(max(header.filled)) for row in body[:_MOST_ABOVE] if len(row.filled) > 2]
    are_words = all(cell[:1].isalpha() and cell not in across for cell in down)
    is_remarks = is_aside_word(title) and column_kind(title) not in NAME_KINDS
    return counts(across) and are_words and len(set(down)) == len(down) > 1 and not is_remarks


def _are_rounds(cells: Sequence[str]) -> bool:
    return any(is_label_word(word) for cell in cells[:1] for word in re.split(r"[\d ]+", cell))


def _names_are_down(
    corner: str, across: Sequence[str], down: Sequence[str], scoring: SheetRules
) -> bool | None:
    def are_numbered(cells: Sequence[str]) -> bool:
        is_counting = counts(cells[:2]) or [it.rstrip(".") for it in cells[:2]] == ["I", "II"]
        return is_counting or 2 * sum(bool(re.search(r"\d", c)) for c in cells) > len(cells)

    if _are_rounds(down) or scoring.is_score(plain(down[0])) or len(set(down)) < 2:
        return False
    if _are_rounds(across) or (are_numbered(across) and not are_numbered(down)):
        return True
    if are_numbered(down) or is_label_word(corner) or share_of_given_names(across) > 0.5:
        return False
    if set(down) <= set(across) or len(down) > len(set(down)) + 2:  # whose turn it was, or the day
        return False
    return True if column_kind(corner) in NAME_KINDS else None

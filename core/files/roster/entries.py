"""Every name that a list's cells may hold, before it is judged whether that is a pupil."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from core.engine.refusal import Refusal
from core.files.grid import Grid, GridPlace, Row
from core.files.limits import MAX_ROWS
from core.files.names import (
    Parted,
    comma_parts,
    divided,
    holds_name,
    is_name,
    is_whole,
    parted,
    spoken,
)
from core.files.roster.columns import Block, Blocks, Section
from core.files.shapes import has_digit, most
from core.files.words import column_kind, is_cjk, is_one_of

_LONGEST_MARK = 5  # that tells namesakes apart, as in 김하람(A) or Sam 2


@dataclass
class Candidate:
    name: str
    written: Parted
    row: Row
    block: Block
    number: int | None  # on the list
    reason: str = ""  # why it is left out or in doubt: the end of a message's key
    is_doubt: bool = False
    given_words: int = 1  # of its name, where the list shows where the given name ends
    evidence: str = ""

    def rule(self, reason: str, *, is_doubt: bool = False) -> None:
        self.reason, self.is_doubt = reason, is_doubt

    @property
    def text(self) -> str:
        return "".join(self.written)

    @property
    def place(self) -> GridPlace:
        return GridPlace(self.row.number, self.block[0])


def as_lines(grid: Grid) -> Grid:
    """Undo the splitting of typed lines at their commas, and gather a pupil who takes several."""
    if (grid.separator == ", " and not _is_a_table(grid.rows)) or _has_bullets(grid):
        between = " " if _has_bullets(grid) else ", "
        rows = tuple(Row(row.number, (between.join(row.filled.values()),)) for row in grid.rows)
        grid = replace(grid, rows=rows)
    return replace(grid, rows=_gathered(grid.rows)) if grid.width == 1 else grid


def candidates(section: Section, blocks: Blocks, above: Sequence[Row]) -> list[Candidate]:
    found: list[Candidate] = []
    is_loose = len(section.columns) == 1 or len(section.rows) == 1
    at_commas = is_loose and not _has_commas_in_names(section)
    family_first = is_loose and any(_says_family_first(row) for row in (*above, *section.rows[:3]))
    for block in blocks:
        before = min(block) - 1
        has_numbers = section.kinds.get(before) != "other" and most(
            bool(re.fullmatch(r"\d{1,4}\.?", cell)) for cell in section.columns.get(before, ())
        )
        for row in section.rows:
            counted = re.fullmatch(r"(\d{1,4})\.?", row.cell(before)) if has_numbers else None
            for written in _written_in(row, block, at_commas=at_commas):
                number = int(counted[1]) if counted else None if has_numbers else written.number
                found.append(Candidate(written.name, written, row, block, number))
            if len(found) > MAX_ROWS:
                raise Refusal("roster.too_many", limit=MAX_ROWS)
    _drop_sexes(found)
    for each in found:
        if is_name(each.name) and len(each.block) == 1:
            each.name = spoken(each.name, family_first=family_first)
        if len(each.block) > 1:
            each.given_words = len(parted(each.row.cell(each.block[0])).name.split())
        elif given := comma_parts(each.written.name)[1:]:
            each.given_words = len(given[0].split())
    _keep_marks(found)
    return max(found, sorted(found, key=lambda each: each.place), key=_steps)


def _steps(listed: Sequence[Candidate]) -> int:
    """Count how often the numbers run on, which tells whether lists go down or across."""
    numbers = (each.number for each in listed if each.number is not None)
    return sum(later == number + 1 for number, later in pairwise(numbers))


def _written_in(row: Row, block: Block, *, at_commas: bool) -> Iterator[Parted]:
    cells = [cell for column in block if (cell := row.cell(column))]
    if len(block) == 1:
        yield from (parted(part) for cell in cells for part in divided(cell, at_commas=at_commas))
    elif cells:
        parts = [parted(cell) for cell in cells]
        name = ("" if all(is_cjk(part.name) for part in parts) else " ").join(
            part.name for part in parts
        )
        yield Parted(
            "".join(part.lead for part in parts), name, "".join(part.tail for part in parts)
        )


def _has_bullets(grid: Grid) -> bool:
    """Whether the only tabs are those that a word processor puts after a bullet or a number."""
    marks = [row.cells[0] for row in grid.rows if len(row.cells) > 1]
    return grid.width == 2 and all(re.fullmatch(r"[^\w\s]|\d+[.)]", mark) for mark in marks)


def _is_a_table(rows: Sequence[Row]) -> bool:
    """Whether typed commas divide columns, and not names or a name's halves."""
    width, count = Counter(len(row.cells) for row in rows).most_common(1)[0]
    full = [row.cells for row in rows if len(row.cells) == width]
    if (
        width < 2
        or count < 2
        or any("(" in cell and ")" not in cell for row in full for cell in row)
    ):
        return False
    columns = list(zip(*full, strict=True))
    for cells in columns:
        parts = ((cell, cell.partition(" ")[0], cell.rpartition(": ")[2]) for cell in cells)
        are_names = most(any(map(holds_name, each)) for each in parts)
        if not are_names or 2 * len({*cells}) <= count - 2:
            return True
    firsts = [parted(cell).name for cell in columns[0]]
    are_given = most(is_one_of("given_names", name) for name in firsts)
    return width == 2 and (are_given or all(is_whole(name) and not is_cjk(name) for name in firsts))


def _gathered(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Set side by side what follows several headers, or join what follows a number alone."""
    cells = [row.cells[0] for row in rows]
    kinds = list(takewhile(lambda kind: kind not in (None, "adult"), map(column_kind, cells)))
    for width in range(len(kinds), len(kinds) + 4) if len({*kinds}) > 1 else ():
        columns = (cells[width + at :: width] for at in range(width))
        if len(cells) % width == 0 and all(len({*map(has_digit, it)}) == 1 for it in columns):
            starts = range(0, len(cells), width)
            return tuple(Row(rows[at].number, tuple(cells[at : at + width])) for at in starts)
    lines: list[Row] = []
    is_open, expected = False, 1
    for row, cell in zip(rows, cells, strict=True):
        if begins := re.match(rf"0*{expected}[.)]?( |$)", cell):
            is_open, expected = not begins[1], expected + 1
        if is_open and not begins:
            lines[-1] = Row(lines[-1].number, (*lines[-1].cells, cell))
        else:
            lines.append(row)
    widths = [len(line.cells) for line in lines if line.cells[1:]]
    if len(widths) > 2 and len({*widths}) == 1 and widths[0] > 3:  # a table, a cell to a line
        return tuple(lines)
    return tuple(Row(line.number, (" ".join(line.cells),)) for line in lines)


def _has_commas_in_names(section: Section) -> bool:
    """Whether a comma is that of "Roth, Leo": most lines have one, or are a whole name alone."""
    lines = [comma_parts(parted(cell).name) for cells in section.columns.values() for cell in cells]
    names = [parts for parts in lines if parts and all(is_name(it.split()[0]) for it in parts)]
    if len(names) > 1 and most(len(parts) == 2 for parts in names):
        return True
    has_several = any(len(parts) > 1 and all(map(is_whole, parts)) for parts in names)
    return (
        len(names) > 1 and most(len(it) == 2 or is_whole(it[0]) for it in names) and not has_several
    )


def _says_family_first(row: Row) -> bool:
    """Whether headers with only spaces between, as a PDF has them, begin with the surname."""
    words = row.cell(0).split()
    kinds = [kind for word in words if (kind := column_kind(word)) in ("given", "family", "name")]
    return len(words) > 1 and "given" in kinds[1:] and "given" not in kinds[:1]


def _drop_sexes(found: Sequence[Candidate]) -> None:
    """Drop a last word that is one of two all down the list, where facts follow names on a line."""
    numbered = [each for each in found if each.number is not None]
    with_facts = [each for each in found if has_digit(each.written.tail)]
    lines = numbered or (with_facts if 2 * len(with_facts) > len(found) else found)
    ends = [each.name.rpartition(" ") for each in lines]
    last = Counter(word.casefold() for _, _, word in ends)
    are_known = all(word in ("m", "f", "w") or is_one_of("sexes", word) for word in last)
    both_recur = len(last) == 2 and (len(lines) > 5 or (bool(numbered) and min(last.values()) > 1))
    is_one_of_two = (len(last) <= 2 and are_known) or both_recur
    if is_one_of_two and most(is_whole(name) or is_cjk(name) for name, _, _ in ends):
        for each, (name, _, _) in zip(lines, ends, strict=True):
            each.name, each.written = name, each.written._replace(name=name)


def _keep_marks(found: Sequence[Candidate]) -> None:
    """Keep a short tail that tells namesakes apart, and a number that few have."""
    tails: dict[str, set[str]] = {}
    for each in found:
        tails.setdefault(each.name, set()).add(each.written.tail)
    numbered = [bool(re.fullmatch(r" \d", each.written.tail)) for each in found]
    is_rare = not most(bool(each.written.tail) for each in found)
    for each, has_number in zip(found, numbered, strict=True):
        tells_apart = len(tails[each.name]) > 1 and len(each.written.tail) <= _LONGEST_MARK
        if each.written.tail.strip(",;.:") and (tells_apart or (has_number and is_rare)):
            each.name += each.written.tail

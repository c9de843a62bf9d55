"""Where a class list has its names: its headers, and the columns under them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from core.engine.refusal import Refusal
from core.files.grid import Grid, Row
from core.files.names import holds_name, is_name, is_whole, parted
from core.files.reading import some
from core.files.roster.wording import has_title_word
from core.files.shapes import has_digit, most
from core.files.words import (
    NAME_KINDS,
    ColumnKind,
    column_kind,
    hinted_kind,
    is_cjk,
    is_one_of,
    mentions,
)

Block = tuple[int, ...]  # the columns of one name, in spoken order
Blocks = tuple[Block, ...]  # lists that stand side by side

_SAMPLE = 200  # rows
_WIDEST = 300
_MOST_OFFERED = 4


@dataclass(frozen=True)
class Section:
    """A header with the rows under it. A list without a header has an empty one."""

    header: Row
    rows: Sequence[Row]
    title: Row | None = None  # the line above a later header

    @cached_property
    def kinds(self) -> dict[int, ColumnKind]:
        return {at: kind for at, cell in self.header.filled.items() if (kind := column_kind(cell))}

    @cached_property
    def columns(self) -> dict[int, list[str]]:
        """The filled cells of each column, as far as is needed to tell what it holds."""
        found: dict[int, list[str]] = {}
        for row in self.rows[:_SAMPLE]:
            for column, cell in enumerate(row.cells[:_WIDEST]):
                if cell:
                    found.setdefault(column, []).append(cell)
        return dict(sorted(found.items()))

    @cached_property
    def of_names(self) -> list[int]:
        """The columns of mostly different names, unless their header says that they are not."""
        return [at for at in self.columns if self._has_names(at)]

    def _has_names(self, column: int) -> bool:
        cells = self.columns[column]
        if column in self.kinds:
            return self.kinds[column] in NAME_KINDS and any(map(holds_name, cells))
        names = {cell for cell in cells if _may_be_a_pupil(cell)}
        if 3 * len(cells) < max(map(len, self.columns.values())):  # remarks, or a list's end
            return self.is_whole(column)
        are_few = len(names) <= 3 and len(names) < len(cells) - 1
        return (2 * len(names) >= len(cells) and not are_few) or _are_surnames(cells)

    def class_of(self, row: Row) -> str:
        columns = [at for kind in ("year", "class") for at in self.kinds if self.kinds[at] == kind]
        return "-".join(filter(None, map(row.cell, columns[:2])))

    def beside(self, block: Block, blocks: Sequence[Block]) -> list[int]:
        """Give the other columns of one of the lists that stand side by side."""
        before = min(map(min, blocks)) - min(self.columns, default=0)
        end = min((min(it) - before for it in blocks if min(it) > min(block)), default=_WIDEST)
        own = (at for at in self.columns if min(block) - before <= at < end)
        return [at for at in own if not any(at in it for it in blocks)]

    def is_whole(self, column: int) -> bool:
        return most(is_whole(parted(cell).name) for cell in self.columns[column])


def sections(grid: Grid) -> tuple[list[Row], list[Section]]:
    """Cut a list at its headers. The rows above the first come apart."""
    rows, starts = grid.rows, list[int]()
    for at, row in enumerate(rows):
        above, below = rows[max(0, at - 2) : at], rows[at + 1 : at + 2]
        if _repeats(row, rows[starts[0]]) if starts else _is_header(row, above, below):
            starts.append(at)
    if not starts:
        return [], [Section(Row(0, ()), rows)]
    found, title = [], None
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        body = rows[start + 1 : end]
        is_apart = len(body) > 1 and body[-1].number > body[-2].number + 1
        has_title = end < len(rows) and is_apart and len(body[-1].filled) == 1
        found.append(Section(rows[start], body[: -1 if has_title else None], title))
        title = body[-1] if has_title else None
    return list(rows[: starts[0]]), [each for each in found if each.rows] or found[:1]


def readings(section: Section) -> list[Blocks]:
    """List how the columns can be read, the likeliest first. With several, the teacher is asked."""
    columns = section.of_names
    if len(section.columns) == 1:
        return [((*section.columns,),)]
    if [section.kinds.get(at) for at in columns] == [
        "family"
    ] and "adult" in section.kinds.values():
        others = (at for at, kind in section.kinds.items() if kind == "adult")
        return [*(((at, *columns),) for at in others), ((*columns,),)]
    if len(columns) < 2:
        return [tuple((column,) for column in columns)]
    if found := _by_header(section) or _by_shape(section):
        return [found]
    return other_readings(section)


def other_readings(section: Section) -> list[Blocks]:
    columns = sorted(section.of_names, key=lambda at: section.kinds.get(at) not in NAME_KINDS)
    offered = columns[:_MOST_OFFERED]
    pairs = [pair for pair in permutations(offered, 2) if abs(pair[0] - pair[1]) == 1]
    halves = [*permutations(offered, 2)] if len(offered) == 2 else [*pairs, (*sorted(offered),)]
    joined: list[Blocks] = [(it,) for it in halves if it[2:] == () or len(it) == 3]
    if len(offered) > 2 and all(map(section.is_whole, offered)):
        joined = []
    alone: list[Blocks] = [((column,),) for column in offered]
    together = [tuple((at,) for at in each) for each in (sorted(columns), sorted(columns)[1:])]
    top = section.header if section.header.cells else section.rows[0]
    headed_alike = (at for at in sorted(columns) if top.cell(at) == top.cell(min(columns)))
    together.append(tuple((at,) for at in headed_alike))
    has_whole = any(map(section.is_whole, offered))
    in_order = [*alone, *together, *joined] if has_whole else [*joined, *alone, *together]
    return [each for each in dict.fromkeys(in_order) if each and all(each)]


def chosen_blocks(choice: str, section: Section, grid: Grid) -> Blocks:
    """Read "B", "C+B" or "B,E", in which a column may also go by its number or its header."""
    known = {str(at + 1): at for at in range(grid.width)}
    known |= {grid.letter(at).casefold(): at for at in range(grid.width)}
    known = {cell.casefold(): at for at, cell in section.header.filled.items()} | known
    if choice.casefold() in known:
        return ((known[choice.casefold()],),)
    try:
        blocks = (each.split("+") for each in choice.casefold().split(","))
        return tuple(tuple(known[name.strip()] for name in block) for block in blocks)
    except KeyError:
        titles = some([title(at, section, grid) for at in section.columns], limit=12)
        raise Refusal("roster.no_such_column", column=choice, columns=titles) from None


def title(column: int, section: Section, grid: Grid) -> str:
    header = section.header.cell(column)[:40]
    return f"{grid.letter(column)} ({header})" if header else grid.letter(column)


def _may_be_a_pupil(cell: str) -> bool:
    name = parted(cell).name
    return holds_name(cell) and not any(
        is_one_of(it, name) for it in ("captions", "counted", "sexes")
    )


def _are_surnames(cells: Sequence[str]) -> bool:
    return most(is_one_of("korean_surnames", it) and not is_one_of("sexes", it) for it in cells)


def _known(row: Row) -> dict[int, ColumnKind]:
    """Give the headers in a row, unless a number or address before them shows it is a pupil's."""
    known = {at: kind for at, cell in row.filled.items() if (kind := column_kind(cell))}
    facts = (at for at, cell in row.filled.items() if cell.isdecimal() or "@" in cell)
    return known if known and next(facts, _WIDEST) > min(max(known), _WIDEST - 1) else {}


def _is_header(row: Row, above: Sequence[Row], below: Sequence[Row]) -> bool:
    known = _known(row)
    naming = [at for at, kind in known.items() if kind in NAME_KINDS]
    others = [other for other in (*above, *below) if other.cells != row.cells]
    if any(other.cell(at) == row.cell(at) for other in others for at in naming):
        return False  # a role, such as Student
    lower = _known(below[0]) if below else {}
    if not NAME_KINDS.isdisjoint(lower.values()) and (not naming or len(lower) > len(known)):
        return False  # the upper of two
    if len(known) > 1:
        return bool(naming) or 2 * len(known) > len(row.filled)
    # One known word may be a label before a teacher's name, or be a name itself.
    word = row.cell(naming[0]) if naming else ""
    if len(row.filled) > 1 and word.endswith(":"):
        return False
    near = above[-1:] if len(row.filled) > 1 else above if above[1:] else ()
    is_amid_names = bool(near) and all(
        other.filled.keys() == row.filled.keys() and is_name(cell) and not has_title_word(cell)
        for other in near
        for cell in map(other.cell, naming)
    )
    is_a_name = is_amid_names or (is_one_of("also_names", word) and len(row.filled) == 1)
    return bool(naming) and not is_a_name


def _repeats(row: Row, first: Row) -> bool:
    """Whether a row is another header: it has the first one's word for names, or several known."""
    if row.cells == first.cells:
        return True
    known = _known(Row(row.number, row.cells[:12]))
    naming = [row.cell(at) for at, kind in known.items() if kind in NAME_KINDS]
    is_a_role = all(is_one_of("pupils", it) or is_one_of("also_names", it) for it in naming)
    return not is_a_role and (len(known) > 1 or any(word in first.cells for word in naming))


def _by_header(section: Section) -> Blocks | None:
    """Join the halves of a name, in each of the lists that repeat one header side by side."""
    named = [at for at in section.of_names if section.kinds.get(at) in NAME_KINDS]
    if not named:
        return None
    starts = [at for at in named if section.header.cell(at) == section.header.cell(named[0])]
    step = starts[1] - starts[0] if starts[1:] else _WIDEST
    if step == 1:  # the second may be a guardian's
        return None
    first = _joined(section, [at for at in section.columns if at < starts[0] + step])
    shifts = (start - starts[0] for start in starts)
    return tuple(tuple(at + shift for at in first) for shift in shifts) if first else None


def _joined(section: Section, columns: Sequence[int]) -> Block | None:
    def of(*kinds: str) -> list[int]:
        found = (at for kind in kinds for at in columns if section.kinds.get(at) == kind)
        fitting = (
            at for at in found if at in section.of_names or kinds[0] in ("prefix", "second_family")
        )
        return sorted(fitting, key=lambda at: -len(section.columns[at]))

    unknown = [at for at in columns if at in section.of_names and at not in section.kinds]
    hints = {at: hinted_kind(section.header.cell(at)) for at in unknown}
    hinted = {kind: [at] for at, kind in hints.items() if [*hints.values()].count(kind) == 1}
    if of("family"):  # a second given name comes later
        hinted["given"] = [at for at, kind in hints.items() if kind == "given"]
    has_family = of("family") or "family" in hinted
    given = of("given") or (of("name") if has_family else []) or hinted.get("given", [])
    family = [at for at in of("family", "name") if at not in given] or hinted.get("family", [])
    if given and family:
        if most(is_cjk(parted(cell).name) for cell in section.columns[family[0]]):
            return family[0], given[0]
        return (given[0], *of("prefix")[:1], family[0], *of("second_family")[:1])
    alone = of("full", "name") or of("given", "family") or of("nickname")
    is_half = alone and unknown and not section.is_whole(alone[0])
    return None if is_half or len(alone) != 1 else (alone[0],)


def _by_shape(section: Section) -> Blocks | None:
    columns, cells = section.of_names, section.columns
    every = tuple((at,) for at in columns)
    if len(section.rows) == 1 or all(_is_a_list(section, at) for at in columns):
        return every
    if len(columns) != 2 or any(map(section.is_whole, columns)) or section.kinds.keys() & columns:
        return None
    for given, family in permutations(columns):
        if _are_surnames(cells[family]):
            return ((family, given),)
        if most(_are_given(cells[given])) and not any(_are_given(cells[family])):
            return ((given, family),)
    return None


def _are_given(cells: Sequence[str]) -> Iterator[bool]:
    return (is_one_of("given_names", cell) for cell in cells)


def _is_a_list(section: Section, column: int) -> bool:
    """Whether a column is a list by itself: with its own numbers, or under "Table 2" or "Girls"."""
    cells, before = section.columns[column], section.columns.get(column - 1, [""])
    top = section.header.cell(column) or cells[0]
    is_counted = mentions("counted", top) and has_digit(top)
    is_headed = is_counted or is_one_of("sexes", top) or mentions("tables", top)
    numbered = [cell for cell in cells if holds_name(cell) and parted(cell).number is not None]
    return is_headed or most(map(str.isdecimal, before)) or len(numbered) > (len(cells) > 1)

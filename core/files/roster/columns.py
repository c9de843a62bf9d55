"""Which columns hold the names: as the user says, as the header says, or by their content."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice, pairwise, product

from core.engine.refusal import Refusal
from core.files.grid import Grid, column_letter
from core.files.limits import MAX_ROWS
from core.files.reading import some
from core.files.roster.cells import (
    are_coded,
    are_whole_names,
    bare,
    form,
    is_mark,
    is_name,
    is_value,
    shape,
    share_of_given_names,
)
from core.files.roster.sections import Section
from core.files.roster.words import (
    NAME_KINDS,
    ColumnKind,
    hinted_kind,
    is_cjk,
    is_one_of,
    mentions,
    words_of,
)
from core.files.shapes import counts

Block = tuple[int, ...]  # the columns that make up one name, given name first


@dataclass(frozen=True)
class Layout:
    blocks: tuple[Block, ...]  # several where a long list is folded to stand side by side
    across: bool = False  # every cell is a name, read line by line

    def cell_count(self, section: Section) -> int:
        if self.across:
            return sum(len(row.filled) for row in section.rows)
        return sum(bool(row.cell(block[0])) for block in self.blocks for row in section.rows)

    def spelled(self, grid: Grid) -> str:
        """Write the layout as `chosen_layout` reads it."""
        return ",".join("+".join(map(grid.letter, block)) for block in self.blocks)


def chosen_layout(section: Section, choice: str) -> Layout:
    def column(name: str) -> int | None:
        for index, header in section.header.filled.items():
            if header.casefold() == name.strip().casefold():
                return index
        known = range(min(section.table.width, MAX_ROWS))
        spelled = name.strip().upper()
        return next((at for at in known if spelled in (column_letter(at), str(at + 1))), None)

    if (whole := column(choice)) is not None:  # a header may itself hold a comma
        return Layout(((whole,),))
    blocks = []
    for block in choice.split(","):
        found = [at for name in block.split("+") if (at := column(name)) is not None]
        if len(found) <= block.count("+"):
            titles = some([section.title(at) for at in range(section.width)], limit=12)
            raise Refusal("roster.no_such_column", column=block, columns=titles)
        blocks.append(tuple(found))
    return Layout(tuple(blocks))


def layouts_by_header(section: Section) -> list[Layout]:
    """The best reading, or several that the header makes equally likely."""

    def columns(*kinds: ColumnKind) -> list[int]:
        return [
            column
            for column, kind in section.kinds.items()
            if kind in kinds and any(not is_value(bare(cell)) for cell in section.sample(column))
        ]

    def hinted(kind: ColumnKind) -> list[int]:
        return [
            at for at in _unknown_names(section) if hinted_kind(section.header.cell(at)) == kind
        ]

    given, family, name = columns("given"), columns("family"), columns("name")
    if not columns("full"):
        is_sparse = all(2 * len(section.sample(at)) < len(section.rows[:100]) for at in family)
        given, family = given or hinted("given"), (is_sparse and hinted("family")) or family
        rivals = [_rivals(section, part) for part in (given or name, family)]
        if len(pairs := list(product(*rivals))) > 1:  # the child's names, and a guardian's
            with_both = [(*rivals[0], *rivals[1])] * (len(rivals[0]) == 1)  # or two family names
            return [Layout((block,)) for block in (*pairs[:9], *with_both)]
    # "Name" is the surname beside "Vorname", and the given name beside "Surname".
    if (given and (family or name)) or (family and name):
        surnames = family + [at for at in name if given and not _is_whole(section, at)] or name
        parts = [given or name, columns("prefix"), surnames, columns("second_family")]
        repeats = [_repeats(section, _fullest(section, part), part) for part in parts if part]
        count = min(len(repeats[0]), len(repeats[-1]))
        blocks = (tuple(each[at] for each in repeats if at < len(each)) for at in range(count))
        return [Layout(tuple(blocks))]
    whole = columns("full", "name") or given or columns("nickname") or family
    whole = [at for at in whole if mentions("pupils", section.header.cell(at))] or whole
    whole = _without_readings(section, whole)
    readings = (Layout(tuple((at,) for at in _repeats(section, each, whole))) for each in whole)
    layouts = list(dict.fromkeys(readings))
    return _with_other_half(section, whole[0]) or layouts if len(whole) == 1 else layouts


def _fullest(section: Section, columns: Sequence[int]) -> int:
    """Choose among columns of one kind. A second given name or a usual name is often empty."""
    return max(columns, key=lambda at: len(section.sample(at)))


def _rivals(section: Section, columns: Sequence[int]) -> list[int]:
    """Keep the fullest of some columns, and those as full under other unknown headers."""
    most = max((len(section.sample(at)) for at in columns), default=0)
    full = {section.header.cell(at): at for at in columns if len(section.sample(at)) == most}
    return [at for at in full.values() if at not in section.kinds] or list(full.values())[:1]


def _is_whole(section: Section, column: int) -> bool:
    return are_whole_names([bare(cell) for cell in section.sample(column)])


def _unknown_names(section: Section) -> list[int]:
    """Find the columns of names under headers that are not known."""
    unknown = [at for at in section.header.filled if at < section.width and at not in section.kinds]
    return [at for at in unknown if section.shapes.get(at) == "words" and _holds_names(section, at)]


def _with_other_half(section: Section, column: int) -> list[Layout]:
    """Complete a column of half names from one beside it, whose header is not known."""
    own = section.sample(column)
    kind = section.kinds.get(column) or hinted_kind(section.header.cell(column))
    beside = [
        at
        for at in _unknown_names(section)
        if len(cells := section.sample(at)) >= 0.9 * len(own) and len(set(cells)) > 0.7 * len(cells)
        if not _is_whole(section, at) and form(cells[0])[0] == form(own[0])[0]
        if kind == "family" or abs(at - column) == 1
    ]
    is_whole = _is_whole(section, column)
    if kind == "family" and not beside:  # "Prénom principal" may be the child's after all
        adults = section.columns_of_kind["adult"]
        beside, is_whole = [at for at in adults if hinted_kind(section.header.cell(at))], True
    if not beside or kind in ("full", "nickname") or (is_whole and kind != "family"):
        return []
    if kind == "family":
        blocks: list[Block] = [(at, column) for at in beside]
        return [Layout((block,)) for block in blocks + [(column,)] * is_whole]
    is_given = kind == "given" or share_of_given_names(own) > 0.5
    if is_given and share_of_given_names(section.sample(beside[0])) > 0.5:
        return []  # a buddy, or a nickname
    orders = [(column, at) for at in beside] + [(at, column) for at in beside if not is_given]
    return [Layout((block,)) for block in (*orders, (column,))]


def _without_readings(section: Section, columns: list[int]) -> list[int]:
    """Prefer Japanese names as they are written to a column that spells them out in kana."""

    def script(column: int) -> str:
        return Counter(form(cell)[0] for cell in section.sample(column)).most_common(1)[0][0]

    spelled = [at for at in columns if script(at) in ("HIRAGANA", "KATAKANA", "HALFWIDTH")]
    if not spelled:
        return columns
    written = [at for at in section.shapes if script(at) == "CJK" and _holds_names(section, at)]
    return [at for at in columns if at not in spelled] or written[:1] or columns


def _repeats(section: Section, column: int, among: Sequence[int]) -> list[int]:
    header = words_of(section.header.cell(column))
    return [other for other in among if words_of(section.header.cell(other)) == header]


def layouts_by_content(section: Section) -> list[Layout]:
    """The best reading, or several that the cells make equally likely."""
    columns = _without_readings(section, name_columns(section))
    each_cell = Layout(tuple((column,) for column in columns))
    across = Layout(tuple((column,) for column in range(section.width)), across=True)
    if len(section.rows) == 1 and not section.header.cells:
        return [across]
    if not columns:
        filled = [column for column in range(section.width) if section.sample(column)]
        return [Layout(((filled[0],),))] if len(filled) == 1 else []
    whole = [at for at, it in section.shapes.items() if it == "words" and _is_whole(section, at)]
    if _is_grid(section, sorted({*columns, *whole})):
        return [across]
    if len(columns) == 1 or all(_is_new_block(section, *pair) for pair in pairwise(columns)):
        return [each_cell]
    if _are_teams([section.header.cell(column) for column in columns]):
        return [each_cell]
    is_typed = section.table.separator == ", " and not section.header.cells
    if is_typed and len(columns) == section.width > 2:
        return [across]
    if all(share_of_given_names(section.sample(column)) > 0.6 for column in columns):
        return [Layout(each_cell.blocks, across=is_typed)]
    if len(columns) == 2 and (layout := _pair(section, columns[0], columns[1], is_typed)):
        return [layout]
    return _rival_layouts(section, columns)


def _are_teams(headers: Sequence[str]) -> bool:
    """Whether headers divide a class, as Girls and Boys do, or Table 1 and Table 2."""
    is_tables = all(mentions("tables", header) for header in headers)
    return is_tables or all(is_one_of("sexes", header) for header in headers)


def name_columns(section: Section) -> list[int]:
    return [column for column in range(section.width) if _holds_names(section, column)]


def _is_grid(section: Section, columns: Sequence[int]) -> bool:
    """Whether every cell is a pupil, as in a list of photos or a seating plan."""
    samples = [section.sample(column) for column in columns]
    below_top = (cell for sample in samples for cell in sample[len(sample) > 2 :])
    written = [cell for cell in below_top if not is_value(bare(cell))]
    if len(columns) < 2 or section.header.cells or section.table.separator == ", ":
        return False
    if all(map(are_coded, samples)):
        return True
    if any(map(section.is_counted, columns[1:])) and not section.is_counted(columns[1] - 1):
        return False
    is_spaced = all(
        later.number > earlier.number + 1 for earlier, later in pairwise(section.rows[-2:])
    )
    has_gaps = all(right > left + 1 for left, right in pairwise(columns))
    if has_gaps and not is_spaced:  # blocks, each of which is read downwards
        return False
    is_whole = are_whole_names(list(map(bare, written)))
    return (has_gaps or (is_whole and len(columns) > 2)) and not _are_families(section, columns)


def _are_families(section: Section, columns: Sequence[int]) -> bool:
    """Whether most rows have one family name twice, as a pupil and a parent do."""

    def has_relatives(names: Sequence[str]) -> bool:
        families = [name[0] if is_cjk(name[0]) else name.split()[-1] for name in names if name]
        return len(set(families)) < len(families)

    rows = [[row.cell(at) for at in columns] for row in section.rows[:100] if len(row.filled) > 1]
    return len(columns) < 4 and 2 * sum(map(has_relatives, rows)) > len(rows)


def _holds_names(section: Section, column: int) -> bool:
    if section.kinds.get(column, "name") not in NAME_KINDS:
        return False
    if section.shapes.get(column) in (None, "number", "date", "address", "code"):
        return False
    coded = are_coded(section.sample(column))
    cells = [bare(cell, coded=coded) for cell in section.sample(column)]
    names = [cell for cell in cells if is_name(cell)]
    if not names or 2 * len(names) < sum(shape(cell) != "caption" for cell in cells):
        return False
    if all(is_mark(name) or mentions("categories", name) for name in names):
        return False
    if all(is_cjk(name) and len(name) == 1 for name in names):  # 김 and 이
        return True
    if len(names) > 1 and len(set(names)) == 1 and section.width > 1:  # a class, or "Year"
        return False
    if share_of_given_names(names) > 0.6:
        return True
    before = ([it for it in section.sample(at) if is_name(bare(it))] for at in range(column))
    others = next(filter(None, before), [])
    is_remark = all(name.islower() for name in names) and any(map(str.istitle, others))
    is_short_list = len(names) > 1 and are_whole_names(names) and _is_unbroken(section, column)
    is_sparse = 2 * len(names) <= len(others) and section.table.separator != ", "
    repeats_itself = len(names) > 2 and 2 * len(set(names)) <= len(names)
    have_ids = (
        are_coded(others) and not counts([it.split()[0] for it in others]) and section.width > 2
    )
    if coded and others and not (have_ids or _count_up(section.sample(column))):
        return False  # 12 High Street
    if (
        (coded and is_value(section.sample(column)[-1])) or section.is_counted(column)
    ) and not is_remark:
        return not (others and repeats_itself)  # the last block of a folded list is short
    return not (others and (is_remark or (is_sparse and not is_short_list) or repeats_itself))


def _is_unbroken(section: Section, column: int) -> bool:
    """Whether a column is filled from the top and then ends, as a list does and remarks do not."""
    rows = dropwhile(lambda row: len(row.filled) < 2 and not section.header.cells, section.rows)
    filled = [bool(row.cell(column)) for row in islice(rows, 100)]
    return filled == sorted(filled, reverse=True)


def _count_up(cells: Sequence[str]) -> bool:
    named = (cell for cell in cells if is_name(bare(cell, coded=True)))
    numbers = [list(map(int, found)) for cell in named if (found := re.findall(r"\d{1,9}", cell))]
    return numbers == sorted(numbers)


def _is_new_block(section: Section, left: int, right: int) -> bool:
    """Whether two columns are separate lists.

    Both columns have their own list numbers, or an empty column stands between them.
    """
    has_gap = right - left > 1 and not section.sample(right - 1)
    are_counted = section.is_counted(left) and section.is_counted(right)
    return are_counted or (has_gap and not section.header.cells)


def _pair(section: Section, left: int, right: int, is_typed: bool) -> Layout | None:
    """Two columns as given and family name, where the cells show which is which."""
    first, second = ([bare(cell) for cell in section.sample(at)] for at in (left, right))
    if all(map(is_cjk, first + second)):
        is_family = sum(len(cell) == 1 for cell in first) > len(first) / 2
        if is_family:
            return Layout(((right, left),))
        return Layout(((left,), (right,)), across=True) if is_typed else None
    if all(" " in cell for cell in first + second):
        return Layout(((left,), (right,)), across=True) if is_typed else None
    on_left, on_right = share_of_given_names(first), share_of_given_names(second)
    if not is_typed and on_left > on_right and all(" " in cell for cell in first):
        return Layout(((left,),))  # already whole names
    if on_left - on_right >= 0.3 and len(second) >= len(first) - 2:
        return Layout(((left, right),))
    if (is_typed or on_right - on_left >= 0.3) and 2 * len(second) > len(first):
        return Layout(((right, left),))
    return None


def _rival_layouts(section: Section, columns: Sequence[int]) -> list[Layout]:
    singles = [Layout(((column,),)) for column in columns[:6]]
    each_cell = Layout(tuple((column,) for column in columns))
    left, right = columns[:2]
    cells = section.sample(left) + section.sample(right)
    if are_whole_names(cells):
        return [*singles, each_cell]
    return [Layout(((left, right),)), Layout(((right, left),)), *singles, each_cell]

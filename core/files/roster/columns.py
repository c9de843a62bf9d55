"""Which columns hold the names: as the user says, as the header says, or by their content."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from core.files.roster.cells import bare, is_name, is_value, share_of_given_names
from core.files.roster.model import some
from core.files.roster.sections import Section
from core.files.roster.words import NAME_KINDS, Kind, is_cjk, mentions, words_of
from core.files.table import column_letter
from core.refusal import Refusal

Block = tuple[int, ...]  # the columns that make up one name, given name first


@dataclass(frozen=True)
class Layout:
    blocks: tuple[Block, ...]  # several where a long list is folded to stand side by side
    across: bool = False  # every cell is a name, read line by line

    def cell_count(self, section: Section) -> int:
        if self.across:
            return sum(len(row.filled) for row in section.rows)
        return sum(bool(row.cell(block[0])) for block in self.blocks for row in section.rows)

    def __str__(self) -> str:
        return ",".join("+".join(map(column_letter, block)) for block in self.blocks)


def chosen_layout(section: Section, choice: str) -> Layout:
    def column(name: str) -> int | None:
        for index, header in section.header.filled.items():
            if header.casefold() == name.strip().casefold():
                return index
        known = range(section.width)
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

    def columns(*kinds: Kind) -> list[int]:
        return [
            column
            for column, kind in section.kinds.items()
            if kind in kinds and any(not is_value(bare(cell)) for cell in section.sample(column))
        ]

    given, family, name = columns("given"), columns("family"), columns("name")
    # "Name" is the surname beside "Vorname", and the given name beside "Surname".
    if (given and (family or name)) or (family and name):
        parts = [given or name, columns("prefix"), family or name, columns("second_family")]
        repeats = [_repeats(section, part[0], part) for part in parts if part]
        count = min(len(repeats[0]), len(repeats[-1]))
        blocks = (tuple(each[at] for each in repeats if at < len(each)) for at in range(count))
        return [Layout(tuple(blocks))]
    whole = columns("full", "name") or given or columns("nickname") or family
    whole = [at for at in whole if mentions("pupils", section.header.cell(at))] or whole
    readings = (Layout(tuple((at,) for at in _repeats(section, each, whole))) for each in whole)
    return list(dict.fromkeys(readings))


def _repeats(section: Section, column: int, among: Sequence[int]) -> list[int]:
    header = words_of(section.header.cell(column))
    return [other for other in among if words_of(section.header.cell(other)) == header]


def layouts_by_content(section: Section) -> list[Layout]:
    """The best reading, or several that the cells make equally likely."""
    columns = [column for column in range(section.width) if _holds_names(section, column)]
    each_cell = Layout(tuple((column,) for column in columns))
    across = Layout(tuple((column,) for column in range(section.width)), across=True)
    if len(section.rows) == 1 and not section.header.cells:
        return [across]
    if not columns:
        filled = [column for column in range(section.width) if section.sample(column)]
        return [Layout(((filled[0],),))] if len(filled) == 1 else []
    if len(columns) == 1 or all(_is_new_block(section, *pair) for pair in pairwise(columns)):
        return [each_cell]
    is_typed = section.table.separator == ", " and not section.header.cells
    if is_typed and len(columns) == section.width > 2:
        return [across]
    if all(share_of_given_names(section.sample(column)) > 0.6 for column in columns):
        return [Layout(each_cell.blocks, across=is_typed and len(columns) == section.width)]
    if len(columns) == 2 and (layout := _pair(section, columns[0], columns[1], is_typed)):
        return [layout]
    return _rival_layouts(section, columns)


def _holds_names(section: Section, column: int) -> bool:
    if section.kinds.get(column, "name") not in NAME_KINDS:
        return False
    cells = [bare(cell) for cell in section.sample(column)]
    names = [cell for cell in cells if is_name(cell)]
    if not names or 2 * len(names) < len(cells):
        return False
    if all(is_cjk(name) and len(name) == 1 for name in names):  # 김 and 이, but not 남 and 여
        return not set(names) <= set("남여녀男女")
    if all(len(name) == 1 or mentions("categories", name) for name in names):
        return False
    if share_of_given_names(names) > 0.6:
        return True
    before = (cell for at in range(column) for cell in section.sample(at))
    others = list(islice((cell for cell in before if is_name(bare(cell))), 10))
    is_remark = all(name.islower() for name in names) and any(map(str.istitle, others))
    is_sparse = 2 * len(names) <= min(len(section.rows), 100) and section.table.separator != ", "
    repeats_itself = len(names) > 2 and 2 * len(set(names)) <= len(names)
    if column and all(map(str.isdigit, section.sample(column - 1))) and not is_remark:
        return not (others and repeats_itself)  # the last block of a folded list is short
    return not (others and (is_remark or is_sparse or repeats_itself))


def _is_new_block(section: Section, left: int, right: int) -> bool:
    """Whether two columns are separate lists.

    Both columns have their own list numbers, or an empty column stands between them.
    """

    def is_counted(column: int) -> bool:
        cells = section.sample(column - 1) if column else []
        return bool(cells) and all(cell.rstrip(".").isdigit() for cell in cells)

    has_gap = right - left > 1 and not section.sample(right - 1)
    return (is_counted(left) and is_counted(right)) or (has_gap and not section.header.cells)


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
    if is_typed or on_right - on_left >= 0.3:
        return Layout(((right, left),))
    return None


def _rival_layouts(section: Section, columns: Sequence[int]) -> list[Layout]:
    singles = [Layout(((column,),)) for column in columns[:6]]
    each_cell = Layout(tuple((column,) for column in columns))
    left, right = columns[:2]
    cells = section.sample(left) + section.sample(right)
    if all(" " in cell or (is_cjk(cell) and len(cell) > 2) for cell in cells):
        return [*singles, each_cell]
    return [Layout(((left, right),)), Layout(((right, left),)), *singles, each_cell]

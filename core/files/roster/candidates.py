"""The cells of a table that may be names, each with what else its row says of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.files.grid import GridPlace, Row
from core.files.roster import cells
from core.files.roster.columns import Block, Layout
from core.files.roster.lines import tags_in
from core.files.roster.sections import Section
from core.files.roster.words import ColumnKind, is_cjk
from core.files.shapes import number_in

_BETWEEN_NAMES = re.compile(
    r"[，、/]|(?<=[가-힣]{2})[·ㆍ]| [·•] | \d+(?:[.)번] ?| )(?=[^\W\d])"
    r"|(?:^| )(?:and|und|et|&) |(?<=\w{3})\.$"
)
_LONGEST_LIST = 160  # letters, of several names in a cell


@dataclass(frozen=True, eq=False)
class Candidate:
    section: Section
    row: Row
    block: Block  # the name's columns
    span: range  # the columns that are about this pupil
    name: str
    note: str = ""  # what stood in the cell after the name
    is_coded: bool = False  # a number or a code stood in the cell
    given_words: int = 1

    @property
    def places(self) -> list[GridPlace]:
        return [GridPlace(self.row.number, at) for at in self.block if self.row.cell(at)]

    @property
    def list_number(self) -> int | None:
        first = min(self.block)
        own = re.match(r"\D?(\d{1,3})\D*$", self.row.cell(first)) if self.is_coded else None
        return int(own[1]) if own else number_in(self.row.cell(first - 1) if first else "")

    def fact(self, *kinds: ColumnKind) -> str:
        """What the row has under these kinds of header. A class may be given for all blocks."""
        found = []
        for kind in kinds:
            columns = self.section.columns_of_kind[kind]
            own = [at for at in columns if at in self.span]
            found += own or (columns[:1] if kind in ("year", "class") else [])
        return "-".join(filter(None, map(self.row.cell, found)))


def lists_in(section: Section, layout: Layout) -> Iterator[list[Candidate]]:
    """The candidates of each block, or of all cells line by line."""
    if layout.across:
        yield _across(section)
        return
    starts = sorted(_start(section, block) for block in layout.blocks)
    for block in layout.blocks:
        start = _start(section, block)
        stop = next((later for later in starts if later > start), section.width)
        yield _down(section, block, range(start if start > starts[0] else 0, stop))


def _start(section: Section, block: Block) -> int:
    """Find a block's first column: numbers before a name belong to it."""
    start = min(block)
    while start and section.shapes.get(start - 1) in ("number", "code"):
        start -= 1
    return start


def _down(section: Section, block: Block, span: range) -> list[Candidate]:
    sample = section.sample(min(block))
    coded = cells.are_coded(sample)
    numbered = not section.header.cells or coded
    # Where a name has several columns, a single letter in one is an initial.
    tags = tags_in([cell.split() for cell in sample]) if len(block) == 1 else set()
    marks = set(filter(cells.is_mark, tags))
    if len(block) == 1 and 2 * sum(map(_is_list, sample)) > len(sample):
        return [
            Candidate(section, row, block, span, name)
            for row in section.rows
            for part in row.cell(block[0]).split(",")
            for name in filter(None, _typed(part.strip(), is_first=True, coded=False))
        ]
    candidates = []
    for row in section.rows:
        written = [row.cell(column) for column in block]
        parts = [cells.bare(_before(cell, marks), numbered, coded) for cell in written]
        name = cells.joined(parts)
        if len(block) == 1 and not cells.is_title(name):
            name = cells.given_name_first(name)
        if section.table.separator == ", " and cells.is_suffix(last := row.cell(max(block) + 1)):
            name += f" {last}" * (not section.header.cell(max(block) + 1))
        if name:
            around = [cell.partition(it) for cell, it in zip(written, parts, strict=True) if it]
            before, _, note = (
                "".join(pieces).strip(" ,;-–") for pieces in zip(*around, strict=True)
            )
            is_coded = bool(re.search(r"\d", before + note if coded else before))
            given_words = cells.given_words(parts)
            candidates.append(
                Candidate(section, row, block, span, name, note, is_coded, given_words)
            )
    turned = [
        replace(candidate, name=cells.capitals_last(candidate.name)) for candidate in candidates
    ]
    changes = sum(new.name != old.name for new, old in zip(turned, candidates, strict=True))
    return turned if len(block) == 1 and 2 * changes > len(candidates) else candidates


def _is_list(cell: str) -> bool:
    """Whether a cell holds several pupils, as the members of a table do."""
    cell = cell.split(": ", 1)[-1]
    parts = cell.split(", ")
    are_whole = len(parts) > 2 and all(cells.are_whole_names([part]) for part in parts)
    is_list = are_whole or _is_spaced_list(cell.split())
    return is_list and len(cell) < _LONGEST_LIST and not re.search(r"\d", cell)


def _before(cell: str, marks: set[str]) -> str:
    """Cut a cell off at a mark after its first word, as in `Mia Roth F`."""
    words = cell.split(" ") if marks else [cell]
    end = next((at for at in range(len(words) - 1, 0, -1) if words[at] in marks), len(words))
    return " ".join(words[:end])


def _across(section: Section) -> list[Candidate]:
    written = [cell for row in section.rows for cell in row.filled.values()]
    coded = len(section.rows) > 1 and cells.are_coded(written[:200])
    return [
        Candidate(section, row, (at,), range(at, at + 1), name, cell.partition(name)[2], is_coded)
        for row in section.rows
        for at, cell in row.filled.items()
        for is_coded in [coded and bool(re.search(r"\d", cell))]
        for part in _typed(cell, at == next(iter(row.filled)), coded)
        if (name := cells.bare(part))
    ]


def _typed(cell: str, is_first: bool, coded: bool) -> Iterator[str]:
    """The names in a part of a line that was typed like a sentence: `4B: Mia, Noah and Leo.`"""
    if coded and cells.is_caption(cell) and not cells.is_numbered(cell):
        yield cell
        return
    text = cells.bare(cell.split(": ", 1)[-1] if is_first and not coded else cell, coded=coded)
    for part in _BETWEEN_NAMES.split(text):
        words = part.split()
        yield from words if _is_spaced_list(words) else [cells.given_name_first(part.strip())]


def _is_spaced_list(words: Sequence[str]) -> bool:
    if all(is_cjk(word) and len(word) > 1 for word in words):
        return len(words) > 2 or bool(re.fullmatch("[가-힣]{3} [가-힣]{3}", " ".join(words)))
    return len(words) > 4 and cells.share_of_given_names(words[:100]) > 0.5

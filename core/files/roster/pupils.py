"""The pupils in a table's rows: no adults, no totals, and nobody twice."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.files.roster import cells
from core.files.roster.columns import Block, Layout
from core.files.roster.model import some
from core.files.roster.sections import Section
from core.files.roster.words import Kind, is_cjk, is_one_of, mentions
from core.files.table import Row
from core.language import Text
from core.text import message


@dataclass(frozen=True)
class _Entry:
    """A row's name, with the few other cells that say whether it is a pupil's."""

    row: Row
    name: str
    facts: dict[Kind, tuple[str, ...]]
    given_words: int = 1

    def fact(self, *kinds: Kind) -> str:
        return "-".join(cell for kind in kinds for cell in self.facts.get(kind, ()) if cell)

    @property
    def identity(self) -> tuple[str, str] | None:
        """What shows two rows to be one pupil.

        Equal names alone never make one pupil: classes have namesakes.
        """
        if self.fact("id", "event"):
            return self.name, unicodedata.normalize("NFKC", self.fact("id")).casefold()
        return (self.name, self.fact("year", "class", "number")) if self.fact("number") else None


@dataclass(frozen=True)
class Pupils:
    names: tuple[str, ...]
    classes: tuple[str, ...]
    notes: tuple[Text, ...]
    given_words: dict[str, int] = field(default_factory=dict)


def pupils_in(section: Section, layout: Layout, class_name: str = "") -> Pupils:
    left_out: dict[str, list[str]] = defaultdict(list)
    named: list[_Entry] = []
    for entries in _lists(section, layout):
        verdicts = _are_names(entries)
        named += [entry for entry, is_name in zip(entries, verdicts, strict=True) if is_name]
        left_out["not_names"] += [
            entry.name for entry, is_name in zip(entries, verdicts, strict=True) if not is_name
        ]
    pupils: list[_Entry] = []
    for entry in named:
        if reason := _why_no_pupil(entry):
            left_out[reason].append(entry.name)
        else:
            pupils.append(entry)
    classes = {entry.fact("year", "class"): None for entry in pupils if entry.fact("class")}
    seen: set[tuple[str, str]] = set()
    names = []
    for entry in pupils:
        if class_name and entry.fact("year", "class").casefold() != class_name.casefold():
            continue
        if entry.identity in seen:
            left_out["repeats"].append(entry.name)
            continue
        names.append(entry.name)
        if entry.identity:
            seen.add(entry.identity)
    notes = [
        message(
            f"roster.left_out_{reason}", rows=some([f"“{each}”" for each in dict.fromkeys(found)])
        )
        for reason, found in left_out.items()
        if found
    ]
    given_words = {entry.name: entry.given_words for entry in pupils if entry.given_words > 1}
    return Pupils(tuple(names), tuple(classes), tuple(notes), given_words)


def _lists(section: Section, layout: Layout) -> Iterator[list[_Entry]]:
    if layout.across:
        typed = ((row, cell) for row in section.rows for cell in _typed_cells(row))
        yield [_Entry(row, name, {}) for row, cell in typed if (name := cells.bare(cell))]
        return
    for index, block in enumerate(layout.blocks):
        yield _entries(section, block, _fact_columns(section, index, len(layout.blocks)))


def _typed_cells(row: Row) -> Iterator[str]:
    """The names on a line that was typed like a sentence: `Class 4B: Mia, Noah and Leo.`"""
    for index, cell in enumerate(row.filled.values()):
        text = cells.bare(cell.split(": ", 1)[-1] if index == 0 else cell)
        for part in re.split(
            r"[，、/]| \d+(?:[.)번] ?| )(?=[^\W\d])|(?:^| )(?:and|und|et|&) |(?<=\w{3})\.$", text
        ):
            words = part.split()
            yield from words if _is_spaced_list(words) else [cells.given_name_first(part.strip())]


def _is_spaced_list(words: Sequence[str]) -> bool:
    if all(is_cjk(word) and len(word) > 1 for word in words):
        return len(words) > 2
    return len(words) > 4 and cells.share_of_given_names(words) > 0.5


def _fact_columns(section: Section, block: int, blocks: int) -> dict[Kind, list[int]]:
    """Find the columns that describe a block's pupils.

    Where a header stands once for each block, its nth column belongs to the nth block.
    """
    by_header: dict[tuple[Kind, str], list[int]] = defaultdict(list)
    for column, kind in section.kinds.items():
        by_header[kind, section.header.cell(column)].append(column)
    found: dict[Kind, list[int]] = defaultdict(list)
    for (kind, _), columns in by_header.items():
        found[kind] += [columns[block]] if len(columns) == blocks else columns
    return found


def _entries(section: Section, block: Block, facts: dict[Kind, list[int]]) -> list[_Entry]:
    sample = section.sample(min(block))
    numbered = not section.header.cells or 2 * sum(map(cells.is_numbered, sample)) > len(sample)
    entries = []
    for row in section.rows:
        parts = [cells.bare(row.cell(column), numbered) for column in block]
        name = cells.joined(parts)
        if len(block) == 1 and not cells.is_caption(name):
            name = cells.given_name_first(name)
        if name:
            about = {kind: tuple(map(row.cell, columns)) for kind, columns in facts.items()}
            entries.append(_Entry(row, name, about, cells.given_words(parts)))
    turned = [replace(entry, name=cells.capitals_last(entry.name)) for entry in entries]
    changes = sum(new.name != old.name for new, old in zip(turned, entries, strict=True))
    return turned if len(block) == 1 and 2 * changes > len(entries) else entries


def _are_names(entries: Sequence[_Entry]) -> list[bool]:
    """Judge which entries are names.

    Titles and footers stand at the ends, so an odd name between plain ones is still a name.
    """
    plain = [index for index, entry in enumerate(entries) if _is_plainly_named(entry)]
    if not plain or len(entries) > 2 * len(plain) + 2:
        # Pupil 101, Pupil 102: the whole list goes by codes.
        plain = [index for index, entry in enumerate(entries) if _may_be_name(entry.name)]
    if not plain:
        return [False] * len(entries)
    inside = range(plain[0], _last_pupil(entries, plain) + 1)
    return [
        index in inside and (_may_be_name(entry.name) or _is_plainly_named(entry))
        for index, entry in enumerate(entries)
    ]


def _may_be_name(name: str) -> bool:
    return not (cells.is_value(name) or cells.is_caption(name))


def _is_plainly_named(entry: _Entry) -> bool:
    """Whether an entry is surely a name.

    A list number or an address vouches for a name like Anna Klasse.
    """
    if cells.is_name(entry.name):
        return True
    is_vouched_for = entry.fact("number").rstrip(".").isdigit() or "@" in entry.fact("id")
    return is_vouched_for and any(map(cells.is_name, entry.name.split())) and len(entry.name) < 80


def _last_pupil(entries: Sequence[_Entry], plain: Sequence[int]) -> int:
    """Find where the list ends.

    In a wide table, what stands alone after the last gap is a footer, in any language.
    """
    full = [index for index in plain if len(entries[index].row.filled) > 2]
    if 2 * len(full) <= len(plain):
        return plain[-1]
    last = full[-1]
    for index in plain:
        row = entries[index].row
        if index > last and (row.number == entries[last].row.number + 1 or len(row.filled) > 1):
            last = index
    return last


def _why_no_pupil(entry: _Entry) -> str | None:
    role = f"{entry.fact('role')} {entry.name.partition('(')[2]}"  # as in "Imogen (Host)"
    if mentions("adults", role) and not mentions("pupils", role):
        return "adults"
    if is_one_of("dummies", entry.name):
        return "not_names"
    return "departed" if is_one_of("departed", entry.fact("status")) else None

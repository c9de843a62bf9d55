"""The pupils of a sheet, and an account of every other cell that looks like a name."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.files.reading import Picks
from core.files.roster import cells
from core.files.roster.columns import Layout
from core.files.roster.entries import Entry, lists_in
from core.files.roster.reasons import NO_KEY, NO_NAME, Verdict
from core.files.roster.sections import Section
from core.files.roster.verdicts import verdicts
from core.files.table import Place, Row

Judged = dict[Entry, Verdict | None]

PICKED, OTHER_CLASS, REPEAT = Verdict("picked"), Verdict("other_class"), Verdict("repeats")
_STRAY = Verdict("stray", is_doubt=True)
_MOST_STRAYS = 500


@dataclass(frozen=True)
class Account:
    judged: Judged = field(default_factory=dict)  # in the list's order
    classes: tuple[str, ...] = ()

    @property
    def pupils(self) -> list[Entry]:
        """Who is taken. Until a doubt is settled, those in doubt stand in, but for strays."""
        return [
            entry
            for entry, verdict in self.judged.items()
            if verdict is None or (verdict.is_doubt and verdict.reason not in ("stray", "few"))
        ]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entry.name for entry in self.pupils)


def judged_in(section: Section, layout: Layout) -> Judged:
    judged: Judged = {}
    for entries in lists_in(section, layout):
        judged |= zip(entries, verdicts(entries), strict=True)
    if len(layout.blocks) > 1:
        numbers = {it: it.list_number for it, why in judged.items() if not why or why.is_doubt}
        if None not in numbers.values() and len(set(numbers.values())) == len(numbers):
            judged = dict(sorted(judged.items(), key=lambda item: numbers.get(item[0]) or 0))
    return _with_namesakes_marks(judged)


def _with_namesakes_marks(judged: Judged) -> Judged:
    """Give namesakes back a letter in brackets that tells them apart, as in 김하람(A)."""
    counts = Counter(entry.name for entry in judged)
    noted = sum(bool(entry.note) for entry in judged)

    def marked(entry: Entry) -> Entry:
        is_mark = len(entry.note) in (3, 4) and entry.note[0] == "(" and entry.note.isascii()
        if is_mark and counts[entry.name] > 1 and noted < len(judged) and len(entry.block) == 1:
            return replace(entry, name=entry.row.cell(entry.block[0]).lstrip("0123456789.) "))
        return entry

    return {marked(entry): verdict for entry, verdict in judged.items()}


def checked(section: Section, judged: Judged, elsewhere: Sequence[Entry]) -> Judged:
    """Add the names that the reading passed over, and doubt one that keeps few of its rows."""
    kept = [entry for entry, verdict in judged.items() if verdict is None]
    dropped = [
        entry
        for entry, verdict in judged.items()
        if verdict in (NO_NAME, NO_KEY)
        and not (cells.is_value(entry.name) or cells.is_mark(entry.name))
        and not cells.is_header_word(entry.name)
    ]
    if len(dropped) > max(3, 1.5 * len(kept)):
        judged = judged | dict.fromkeys(dropped, Verdict("few", is_doubt=True))
    names = {entry.name for entry in judged}
    others = [entry for entry in elsewhere if entry.name not in names]
    seen = {place for entry in (*judged, *elsewhere) for place in entry.places}
    strays = list(_strays(section, kept, seen)) if kept else []
    return judged | dict.fromkeys([*others, *strays][:_MOST_STRAYS], _STRAY)


def _strays(section: Section, kept: Sequence[Entry], seen: set[Place]) -> Iterator[Entry]:
    """Find cells that look like the pupils' names, where the reading has no use for them."""
    forms = {cells.form(entry.name) for entry in kept}
    named_rows = {entry.row.number for entry in kept}
    judged_rows = {place.row for place in seen}
    first, last = min(named_rows), max(named_rows)
    name_columns = {at for entry in kept for at in entry.block}
    known = {entry.name for entry in kept}

    def is_like(cell: str) -> bool:
        name = cells.given_name_first(cells.bare(cell))
        is_new = name not in known and not (cells.is_header_word(name) or name[-1:].isdigit())
        return cells.shape(name) == "words" and cells.form(name) in forms and is_new

    beside = [
        at for at in section.unexplained(name_columns) if all(map(is_like, section.sample(at)))
    ]
    above = []
    for row in section.table.rows:
        if row.number in judged_rows:
            columns = beside if row.number in named_rows else []
        elif first < row.number <= last + 1 and row.cells != section.header.cells:
            columns = [at for at in row.filled if section.shapes.get(at) != "words"][:20] + beside
        elif row.number < first:
            columns = sorted(name_columns)
        else:
            continue
        found = [
            _cell_entry(section, row, at)
            for at in dict.fromkeys(columns)
            if Place(row.number, at) not in seen and is_like(row.cell(at))
        ]
        if row.number < first:
            above += found
        else:
            yield from found
    # Above a list stand titles, but not many in a row, nor ones that begin with a given name.
    is_guessed = bool(section.header.cells) and not section.kinds
    is_pupil = [
        it for it in above if it.row is section.header and cells.share_of_given_names([it.name])
    ]
    yield from above if len(above) > 3 else is_pupil * is_guessed


def _cell_entry(section: Section, row: Row, column: int) -> Entry:
    name = cells.given_name_first(cells.bare(row.cell(column))) or row.cell(column)
    return Entry(section, row, (column,), range(column, column + 1), name)


def with_picks(section: Section, judged: Judged, picks: Picks) -> Judged:
    """Apply what the user took or skipped. A cell that is taken need not be an entry."""
    seen = {place for entry in judged for place in entry.places}
    rows = {row.number: row for row in section.table.rows}
    name_columns = sorted({at for entry, it in judged.items() if not it for at in entry.block})
    added = {
        _cell_entry(section, row, at): None
        for row_number, column in picks.taken
        for number in ([row_number] if row_number else rows)
        if (row := rows.get(number)) and (row_number or row is not section.header)
        for at in (name_columns if column is None else [column])
        if row.cell(at) and Place(number, at) not in seen and picks.of(Place(number, at))
    }
    changed: Judged = {}
    for entry, verdict in judged.items():
        picked = next((it for at in entry.places if (it := picks.of(at)) is not None), None)
        changed[entry] = verdict if picked is None else None if picked else PICKED
    return changed | added


def account(judged: Judged, class_name: str = "") -> Account:
    """Keep one class, and each pupil once. Equal names alone never make one pupil."""
    judged, seen = dict(judged), set()
    classes: dict[str, None] = {}
    for entry, verdict in judged.items():
        if verdict is not None and not verdict.is_doubt:
            continue
        own_class = entry.fact("year", "class")
        if entry.fact("class"):
            classes[own_class] = None
        if class_name and own_class.casefold() != class_name.casefold():
            judged[entry] = OTHER_CLASS
        elif (identity := _identity(entry)) in seen:
            judged[entry] = REPEAT
        elif identity:
            seen.add(identity)
    return Account(judged, tuple(classes))


def _identity(entry: Entry) -> tuple[str, str] | None:
    if entry.fact("id", "event"):
        return entry.name, unicodedata.normalize("NFKC", entry.fact("id")).casefold()
    return (entry.name, entry.fact("year", "class", "number")) if entry.fact("number") else None

"""The pupils of a sheet, and an account of every other cell that looks like a name."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.files.grid import GridPlace, Row
from core.files.reading import Picks
from core.files.roster import cells
from core.files.roster.candidates import Candidate, lists_in
from core.files.roster.columns import Layout
from core.files.roster.reasons import NO_KEY, NO_NAME, Verdict
from core.files.roster.sections import Section
from core.files.roster.verdicts import verdicts

Judged = dict[Candidate, Verdict | None]

PICKED, OTHER_CLASS, REPEAT = Verdict("picked"), Verdict("other_class"), Verdict("repeats")
_STRAY = Verdict("stray", is_doubt=True)
_MOST_STRAYS = 500


@dataclass(frozen=True)
class Account:
    judged: Judged = field(default_factory=dict)  # in the list's order
    classes: tuple[str, ...] = ()

    @property
    def pupils(self) -> list[Candidate]:
        """Who is taken. Until a doubt is settled, those in doubt stand in, but for strays."""
        return [
            candidate
            for candidate, verdict in self.judged.items()
            if verdict is None or (verdict.is_doubt and verdict.reason not in ("stray", "few"))
        ]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(candidate.name for candidate in self.pupils)


def judged_in(section: Section, layout: Layout) -> Judged:
    judged: Judged = {}
    for candidates in lists_in(section, layout):
        judged |= zip(candidates, verdicts(candidates), strict=True)
    if len(layout.blocks) > 1:
        numbers = {it: it.list_number for it, why in judged.items() if not why or why.is_doubt}
        if None not in numbers.values() and len(set(numbers.values())) == len(numbers):
            judged = dict(sorted(judged.items(), key=lambda item: numbers.get(item[0]) or 0))
    return _with_namesakes_marks(judged)


def _with_namesakes_marks(judged: Judged) -> Judged:
    """Give namesakes back a letter in brackets that tells them apart, as in 김하람(A)."""
    counts = Counter(candidate.name for candidate in judged)
    noted = sum(bool(candidate.note) for candidate in judged)

    def marked(candidate: Candidate) -> Candidate:
        is_mark = (
            len(candidate.note) in (3, 4) and candidate.note[0] == "(" and candidate.note.isascii()
        )
        if (
            is_mark
            and counts[candidate.name] > 1
            and noted < len(judged)
            and len(candidate.block) == 1
        ):
            return replace(
                candidate, name=candidate.row.cell(candidate.block[0]).lstrip("0123456789.) ")
            )
        return candidate

    return {marked(candidate): verdict for candidate, verdict in judged.items()}


def checked(section: Section, judged: Judged, elsewhere: Sequence[Candidate]) -> Judged:
    """Add the names that the reading passed over, and doubt one that keeps few of its rows."""
    kept = [candidate for candidate, verdict in judged.items() if verdict is None]
    dropped = [
        candidate
        for candidate, verdict in judged.items()
        if verdict in (NO_NAME, NO_KEY)
        and not (cells.is_value(candidate.name) or cells.is_mark(candidate.name))
        and not cells.is_header_word(candidate.name)
    ]
    if len(dropped) > max(3, 1.5 * len(kept)):
        judged = judged | dict.fromkeys(dropped, Verdict("few", is_doubt=True))
    names = {candidate.name for candidate in judged}
    others = [candidate for candidate in elsewhere if candidate.name not in names]
    seen = {place for candidate in (*judged, *elsewhere) for place in candidate.places}
    strays = list(_strays(section, kept, seen)) if kept else []
    return judged | dict.fromkeys([*others, *strays][:_MOST_STRAYS], _STRAY)


def _strays(
    section: Section, kept: Sequence[Candidate], seen: set[GridPlace]
) -> Iterator[Candidate]:
    """Find cells that look like the pupils' names, where the reading has no use for them."""
    forms = {cells.form(candidate.name) for candidate in kept}
    named_rows = {candidate.row.number for candidate in kept}
    judged_rows = {place.row for place in seen}
    first, last = min(named_rows), max(named_rows)
    name_columns = {at for candidate in kept for at in candidate.block}
    known = {candidate.name for candidate in kept}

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
            _cell_candidate(section, row, at)
            for at in dict.fromkeys(columns)
            if GridPlace(row.number, at) not in seen and is_like(row.cell(at))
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


def _cell_candidate(section: Section, row: Row, column: int) -> Candidate:
    name = cells.given_name_first(cells.bare(row.cell(column))) or row.cell(column)
    return Candidate(section, row, (column,), range(column, column + 1), name)


def with_picks(section: Section, judged: Judged, picks: Picks) -> Judged:
    """Apply what the user took or skipped. A cell that is taken need not be a candidate."""
    seen = {place for candidate in judged for place in candidate.places}
    rows = {row.number: row for row in section.table.rows}
    name_columns = sorted(
        {at for candidate, it in judged.items() if not it for at in candidate.block}
    )
    added = {
        _cell_candidate(section, row, at): None
        for row_number, column in picks.taken
        for number in ([row_number] if row_number else rows)
        if (row := rows.get(number)) and (row_number or row is not section.header)
        for at in (name_columns if column is None else [column])
        if row.cell(at) and GridPlace(number, at) not in seen and picks.of(GridPlace(number, at))
    }
    changed: Judged = {}
    for candidate, verdict in judged.items():
        picked = next((it for at in candidate.places if (it := picks.of(at)) is not None), None)
        changed[candidate] = verdict if picked is None else None if picked else PICKED
    return changed | added


def account(judged: Judged, class_name: str = "") -> Account:
    """Keep one class, and each pupil once. Equal names alone never make one pupil."""
    judged, seen = dict(judged), set()
    classes: dict[str, None] = {}
    for candidate, verdict in judged.items():
        if verdict is not None and not verdict.is_doubt:
            continue
        own_class = candidate.fact("year", "class")
        if candidate.fact("class"):
            classes[own_class] = None
        if class_name and own_class.casefold() != class_name.casefold():
            judged[candidate] = OTHER_CLASS
        elif (identity := _identity(candidate)) in seen:
            judged[candidate] = REPEAT
        elif identity:
            seen.add(identity)
    return Account(judged, tuple(classes))


def _identity(candidate: Candidate) -> tuple[str, str] | None:
    if candidate.fact("id", "event"):
        return candidate.name, unicodedata.normalize("NFKC", candidate.fact("id")).casefold()
    return (
        (candidate.name, candidate.fact("year", "class", "number"))
        if candidate.fact("number")
        else None
    )

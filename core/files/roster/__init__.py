"""Class lists, as school systems export them and as teachers paste them. Only names are kept."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.engine.names import MAX_LENGTH, tidy
from core.engine.refusal import Refusal
from core.files.encoding import legacy_encodings
from core.files.grid import Grid, GridPlace, Row, read_grids
from core.files.limits import MAX_ROWS
from core.files.reading import (
    Choices,
    Option,
    Picks,
    Question,
    Reading,
    chosen_sheets,
    some,
    take_or_skip,
)
from core.files.roster.candidates import Candidate
from core.files.roster.columns import (
    Block,
    Layout,
    chosen_layout,
    layouts_by_content,
    layouts_by_header,
    name_columns,
)
from core.files.roster.pupils import Account, Judged, account, checked, judged_in, with_picks
from core.files.roster.sections import Section, sections
from core.files.roster.upright import upright
from core.files.roster.words import is_one_of, mentions
from core.files.shapes import counts
from core.language import Text
from core.language.text import Typed, message

__all__ = ["Pupil", "Roster", "read_roster", "roster_from"]


class Pupil(NamedTuple):
    name: str
    row: Row  # of the roster's grid
    columns: range  # those of the row that are about this pupil, where lists stand side by side
    given_words: int


@dataclass(frozen=True)
class Roster(Reading):
    pupils: tuple[Pupil, ...]  # in the file's order; true namesakes twice
    header: Row
    blocks: tuple[Block, ...]  # the names' columns
    harmless_columns: frozenset[int]  # of names and list numbers, which anyone may see
    classes: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(pupil.name for pupil in self.pupils)

    @property
    def given_words(self) -> dict[str, int]:
        """Count the words of those given names that have more than one."""
        return {pupil.name: pupil.given_words for pupil in self.pupils if pupil.given_words > 1}

    def toggled(self, choices: Choices, place: GridPlace) -> Choices:
        """A column joins the name's columns, or the lists that stand side by side, or leaves."""
        column = place.column
        if place.row is not None or column is None:
            return super().toggled(choices, place)
        kept = (tuple(at for at in it if self.takes(GridPlace(None, at))) for it in self.blocks)
        blocks = list(filter(None, kept))
        if any(column in block for block in blocks):
            blocks = [rest for it in blocks if (rest := tuple(at for at in it if at != column))]
        else:
            blocks = [(*blocks[0], column)] if len(blocks) == 1 else sorted([*blocks, (column,)])
        if not blocks:
            return super().toggled(choices, place)
        return choices.choosing("column", Layout(tuple(blocks)).spelled(self.grid))


@dataclass(frozen=True)
class _List:
    """One table of a sheet, as it would be read."""

    section: Section
    layouts: dict[Layout, tuple[str, ...]]  # equally likely, with names; `judged` has the first
    is_headed: bool
    judged: Judged
    names: tuple[str, ...]

    @property
    def is_aside(self) -> bool:
        title, heading = self.section.table.name, " ".join(self.section.above.cells[:9])
        return (
            mentions("adults", title) or mentions("asides", title) or is_one_of("adults", heading)
        )

    @property
    def evidence(self) -> tuple[bool, ...]:
        """How surely this is the class list, and not a cover, the staff or a page of notes."""
        return bool(self.names), not self.is_aside, len(self.names) > 1, self.is_headed


class _Sheet(NamedTuple):
    best: _List  # of its tables, the first with the most different pupils
    others: list[_List]
    reshaping: Text | None


def read_roster(content: bytes, filename: str, choices: Choices | None = None) -> Roster:
    choices = choices or Choices()
    return roster_from(read_grids(content, filename, choices.encoding or None), choices)


def roster_from(tables: Sequence[Grid], choices: Choices) -> Roster:
    """Find the best reading. It may hold no names, so that a preview can offer the columns."""
    sheets = [_sheet(table, choices.layout) for table in chosen_sheets(tables, choices.sheet)]
    sheet = max(sheets, key=lambda each: each.best.evidence)
    section, layouts, judged = sheet.best.section, [*sheet.best.layouts], sheet.best.judged
    if choices.column:
        layouts = _within_limit(section, [chosen_layout(section, choices.column)])
        judged = judged_in(section, layouts[0])
    elif len(layouts) == 1:
        others = [each for each in sheet.others if each.evidence == sheet.best.evidence]
        judged = checked(
            section, judged, [it for each in others for it in account(each.judged).pupils]
        )
    judged = with_picks(section, judged, Picks(choices, section.table))
    found = account(judged, tidy(choices.class_name))
    if choices.class_name and not found.pupils:
        classes = some(found.classes, limit=12) or "–"
        raise Refusal("roster.no_such_class", name=choices.class_name, classes=classes)
    notes = [*_assumed(sheet, layouts, choices, len(tables)), *_noticed(found, choices)]
    return Roster(
        grid=section.table,
        header_row=section.header.number,
        taken=frozenset(place for candidate in found.pupils for place in candidate.places),
        left_out={
            place: message(f"roster.why_{verdict.reason}")
            for candidate, verdict in found.judged.items()
            if verdict and not verdict.is_doubt
            for place in candidate.places
        },
        notes=tuple(notes),
        question=_sheet_question(sheet.best, [each.best for each in sheets])
        or (None if choices.column else _column_question(section, sheet.best.layouts))
        or _pupil_question(found),
        sheets=tuple(table.name for table in tables),
        pupils=tuple(Pupil(it.name, it.row, it.span, it.given_words) for it in found.pupils),
        header=section.header,
        blocks=layouts[0].blocks if layouts else (),
        harmless_columns=frozenset(_harmless_columns(section)),
        classes=found.classes,
    )


def _harmless_columns(section: Section) -> Iterator[int]:
    for column in name_columns(section):
        if column in section.kinds or 2 * len(section.sample(column)) > len(section.rows[:100]):
            yield column
    for column, shape in section.shapes.items():
        is_counting = shape == "number" and counts(section.sample(column)[:3])
        if is_counting or section.kinds.get(column) in ("number", "class", "year"):
            yield column


def _sheet(table: Grid, layout: str) -> _Sheet:
    grid, reshaping = upright(table, layout)
    lists = list(map(_list, sections(grid)))
    best = max(lists, key=lambda each: (each.evidence, len(set(each.names))))
    return _Sheet(best, [each for each in lists if each is not best], reshaping)


def _list(section: Section) -> _List:
    by_header = layouts_by_header(section)
    results: dict[tuple[str, ...], tuple[Layout, Judged]] = {}
    for layout in _within_limit(section, by_header or layouts_by_content(section)):
        judged = judged_in(section, layout)
        results.setdefault(account(judged).names, (layout, judged))
    names = next(filter(None, results), ())
    layouts = {layout: found for found, (layout, _) in results.items() if found or not names}
    return _List(section, layouts, bool(by_header), results[names][1] if results else {}, names)


def _within_limit(section: Section, layouts: list[Layout]) -> list[Layout]:
    """Keep the layouts of few enough names. Those side by side count as rows do."""
    kept = [layout for layout in layouts if layout.cell_count(section) <= MAX_ROWS]
    if layouts and not kept:
        raise Refusal("roster.too_many", limit=MAX_ROWS)
    return kept


def _sheet_question(best: _List, lists: list[_List]) -> Question | None:
    rivals: dict[frozenset[str], _List] = {}
    for each in lists:
        if each.evidence == best.evidence:
            rivals.setdefault(frozenset(each.names), each)
    if len(rivals) < 2:
        return None
    answers = (
        Option("sheet", name := rival.section.table.name, _example(Typed(name), rival.names))
        for rival in rivals.values()
    )
    return Question(message("roster.which_sheet"), tuple(answers))


def _column_question(section: Section, layouts: dict[Layout, tuple[str, ...]]) -> Question | None:
    if len(layouts) < 2:
        return None
    answers = (
        Option("column", layout.spelled(section.table), _example(_describe(section, layout), names))
        for layout, names in layouts.items()
    )
    return Question(message("roster.which_column"), tuple(answers))


def _pupil_question(found: Account) -> Question | None:
    """Ask about the first candidate in doubt, with all that are in doubt for the same reason."""
    doubts = {candidate: it for candidate, it in found.judged.items() if it and it.is_doubt}
    for first in doubts.values():
        candidates = [candidate for candidate, verdict in doubts.items() if verdict == first]
        text = message(
            f"roster.ask_{first.reason}", names=_quoted(candidates), evidence=some([first.evidence])
        )
        places = [candidate.places[0] for candidate in candidates]
        return take_or_skip(text, candidates[0].section.table, places, "pupil")
    return None


def _quoted(candidates: Sequence[Candidate]) -> str:
    return some([f"“{name}”" for name in dict.fromkeys(candidate.name for candidate in candidates)])


def _example(reading: Text, names: Sequence[str]) -> Text:
    return message("roster.example", reading=reading, count=len(names), names=some(names, limit=2))


def _describe(section: Section, layout: Layout) -> Text:
    if layout.across:
        return message("roster.every_cell")
    titles = ", ".join(" + ".join(map(section.title, block)) for block in layout.blocks)
    if section.table.is_turned:
        return message("reading.row", at=titles)
    is_one = len(layout.blocks) == len(layout.blocks[0]) == 1
    return message("reading.column" if is_one else "roster.columns", at=titles)


def _assumed(sheet: _Sheet, layouts: list[Layout], choices: Choices, sheets: int) -> Iterator[Text]:
    section = sheet.best.section
    if guessed := section.table.guessed_encoding:
        yield message("roster.assumed_encoding", encoding=legacy_encodings()[guessed].label)
    if sheets > 1 and not choices.sheet:
        yield message("roster.assumed_sheet", name=section.table.name)
    if sheet.reshaping:
        yield sheet.reshaping
    if len(layouts) == 1 and (section.width > 1 or section.header.cells) and not choices.column:
        yield message("roster.assumed_columns", reading=_describe(section, layouts[0]))


def _noticed(found: Account, choices: Choices) -> Iterator[Text]:
    if len(found.classes) > 1 and not choices.class_name:
        yield message("roster.several_classes", classes=some(found.classes))
    if too_long := [name for name in found.names if len(name) > MAX_LENGTH]:
        yield message("roster.too_long", names=some(too_long), limit=MAX_LENGTH)
    if noted := [
        candidate
        for candidate in found.pupils
        if candidate.note and candidate.note not in candidate.name
    ]:
        yield message("roster.notes_dropped", names=_quoted(noted))
    left_out: dict[str, list[Candidate]] = defaultdict(list)
    for candidate, verdict in found.judged.items():
        if verdict and not verdict.is_doubt and verdict.reason not in ("picked", "other_class"):
            left_out[verdict.reason].append(candidate)
    for reason, candidates in left_out.items():
        why = message(f"roster.why_{reason}")
        yield message("roster.left_out", why=why, names=_quoted(candidates))

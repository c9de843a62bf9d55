"""Class lists, as school systems export them and as teachers paste them. Only names are kept."""

from dataclasses import dataclass

from core.files.encoding import legacy_encodings
from core.files.limits import MAX_ROWS
from core.files.roster.columns import Layout, chosen_layout, layouts_by_content, layouts_by_header
from core.files.roster.model import Choices, Option, Question, Roster, some
from core.files.roster.pupils import Pupils, pupils_in
from core.files.roster.sections import Section, sections
from core.files.roster.words import is_one_of, mentions
from core.files.table import Grid, column_letter, read_tables
from core.language import Text
from core.names import MAX_LENGTH, tidy
from core.refusal import Refusal
from core.text import Typed, message

__all__ = ["Choices", "Option", "Question", "Roster", "read_roster", "roster_from"]


@dataclass(frozen=True)
class _Reading:
    section: Section
    layouts: list[Layout]  # equally likely; `pupils` follows the first
    is_headed: bool
    pupils: Pupils

    @property
    def evidence(self) -> tuple[bool, ...]:
        """How surely this is the class list, and not a cover, the staff or a page of notes."""
        title = self.section.table.name
        is_list = len(self.pupils.names) > 1
        is_aside = (
            mentions("adults", title)
            or mentions("asides", title)
            or is_one_of("adults", " ".join(self.section.above.cells))
        )
        return bool(self.pupils.names), not is_aside, is_list, self.is_headed


def read_roster(content: bytes, filename: str, choices: Choices | None = None) -> Roster:
    choices = choices or Choices()
    return roster_from(read_tables(content, filename, choices.encoding or None), choices)


def roster_from(tables: tuple[Grid, ...], choices: Choices) -> Roster:
    """Find the best reading. It may hold no names, so that a preview can offer the columns."""
    candidates = [_chosen_sheet(tables, choices.sheet)] if choices.sheet else tables
    readings = [_best_reading(table) for table in candidates]
    best = max(readings, key=lambda reading: reading.evidence)
    section = best.section
    layouts = [chosen_layout(section, choices.column)] if choices.column else best.layouts
    pupils = best.pupils
    if layouts and (choices.column or choices.class_name):
        pupils = pupils_in(section, layouts[0], tidy(choices.class_name))
    if choices.class_name and not pupils.names:
        classes = some(list(pupils.classes), limit=12) or "–"
        raise Refusal("roster.no_such_class", name=choices.class_name, classes=classes)
    return Roster(
        names=pupils.names,
        given_words=pupils.given_words,
        notes=tuple(_notes(section, layouts, pupils, choices, len(tables))),
        question=_sheet_question(best, readings) or _column_question(section, layouts),
        sheet=section.table.name,
        sheets=tuple(table.name for table in tables),
        column=str(layouts[0]) if layouts else "",
        columns={
            column_letter(column): section.header.cell(column) or sample[0]
            for column in range(section.width)
            if (sample := section.sample(column))
        },
        classes=pupils.classes,
        guessed_encoding=section.table.guessed_encoding,
    )


def _chosen_sheet(tables: tuple[Grid, ...], choice: str) -> Grid:
    by_name = {table.name.casefold(): table for table in tables}
    by_number = {str(number): table for number, table in enumerate(tables, start=1)}
    if table := (by_number | by_name).get(tidy(choice).casefold()):
        return table
    sheets = some([table.name or "1" for table in tables], limit=12)
    raise Refusal("roster.no_such_sheet", name=choice, sheets=sheets)


def _best_reading(table: Grid) -> _Reading:
    """Of a sheet's tables, the first with the most different pupils."""
    return max(
        map(_reading, sections(table)),
        key=lambda reading: (reading.evidence, len(set(reading.pupils.names))),
    )


def _reading(section: Section) -> _Reading:
    by_header = layouts_by_header(section)
    results: dict[tuple[str, ...], tuple[Layout, Pupils]] = {}
    for layout in _within_limit(section, by_header or layouts_by_content(section)):
        pupils = pupils_in(section, layout)
        if pupils.names:
            results.setdefault(pupils.names, (layout, pupils))
    layouts = [layout for layout, _ in results.values()]
    first = next((pupils for _, pupils in results.values()), Pupils((), (), ()))
    return _Reading(section, layouts, bool(by_header), first)


def _within_limit(section: Section, layouts: list[Layout]) -> list[Layout]:
    """Keep the layouts of few enough names. Those side by side count as rows do."""
    kept = [layout for layout in layouts if layout.cell_count(section) <= MAX_ROWS]
    if layouts and not kept:
        raise Refusal("roster.too_many", limit=MAX_ROWS)
    return kept


def _sheet_question(best: _Reading, readings: list[_Reading]) -> Question | None:
    rivals: dict[frozenset[str], _Reading] = {}
    for reading in readings:
        if reading.evidence == best.evidence:
            rivals.setdefault(frozenset(reading.pupils.names), reading)
    if len(rivals) < 2:
        return None
    answers = (
        Option(name := rival.section.table.name, _example(Typed(name), rival.pupils))
        for rival in rivals.values()
    )
    return Question("sheet", message("roster.which_sheet"), tuple(answers))


def _column_question(section: Section, layouts: list[Layout]) -> Question | None:
    if len(layouts) < 2:
        return None
    answers = (
        Option(str(layout), _example(_describe(section, layout), pupils_in(section, layout)))
        for layout in layouts
    )
    return Question("column", message("roster.which_column"), tuple(answers))


def _example(reading: Text, pupils: Pupils) -> Text:
    names = some(list(pupils.names), limit=2)
    return message("roster.example", reading=reading, count=len(pupils.names), names=names)


def _describe(section: Section, layout: Layout) -> Text:
    if layout.across:
        return message("roster.every_cell")
    titles = [" + ".join(map(section.title, block)) for block in layout.blocks]
    is_one = len(layout.blocks) == len(layout.blocks[0]) == 1
    return message("roster.column" if is_one else "roster.columns", titles=", ".join(titles))


def _notes(
    section: Section, layouts: list[Layout], pupils: Pupils, choices: Choices, sheets: int
) -> list[Text]:
    notes = []
    if guessed := section.table.guessed_encoding:
        notes.append(message("roster.assumed_encoding", encoding=legacy_encodings()[guessed].label))
    if sheets > 1 and not choices.sheet:
        notes.append(message("roster.assumed_sheet", name=section.table.name))
    if len(layouts) == 1 and (section.width > 1 or section.header.cells) and not choices.column:
        notes.append(message("roster.assumed_columns", reading=_describe(section, layouts[0])))
    if len(pupils.classes) > 1 and not choices.class_name:
        notes.append(message("roster.several_classes", classes=some(list(pupils.classes))))
    if too_long := [name for name in pupils.names if len(name) > MAX_LENGTH]:
        notes.append(message("roster.too_long", names=some(too_long), limit=MAX_LENGTH))
    return [*notes, *pupils.notes]

"""A class list: every name in it is taken, left out for a reason, or asked about."""

from collections.abc import Sequence
from dataclasses import replace

from core.engine.refusal import Refusal
from core.files.grid import Grid, GridPlace, Row, read_grids
from core.files.names import is_name, is_whole, parted, spoken
from core.files.reading import Choices, Picks, chosen_sheets, some
from core.files.roster.columns import (
    Section,
    chosen_blocks,
    readings,
    sections,
)
from core.files.roster.entries import Candidate, as_lines, candidates
from core.files.roster.result import Roster
from core.files.roster.verdicts import judge
from core.files.roster.wording import has_title_word
from core.files.words import column_kind, mentions

__all__ = ["Roster", "read_roster", "roster_from"]


def read_roster(content: bytes, filename: str, choices: Choices | None = None) -> Roster:
    choices = choices or Choices()
    return roster_from(read_grids(content, filename, choices.encoding or None), choices)


def roster_from(tables: Sequence[Grid], choices: Choices) -> Roster:
    """Read the sheet that has the class list. One that is a cover, or lists staff, gives way."""
    sheets = chosen_sheets(tables, choices.sheet)
    if len(sheets) == 1:
        return _upright(sheets[0], choices)
    rosters = [_upright(sheet, Choices()) for sheet in sheets]

    def merit(roster: Roster) -> tuple[bool, ...]:
        is_aside = any(mentions(topic, roster.grid.name) for topic in ("asides", "adults"))
        return (
            bool(roster.names),
            not is_aside,
            len(roster.names) > 2 or bool(roster.section.header.number),
        )

    best = max(rosters, key=merit)
    alike = (each for each in rosters if merit(each) == merit(best))
    others = [each for each in alike if not {*each.names} <= {*best.names}]
    return replace(_upright(sheets[rosters.index(best)], choices), other_sheets=others)


def _upright(grid: Grid, choices: Choices) -> Roster:
    """Read a list as it stands, unless its names run across from a header at the side."""
    grid = as_lines(grid)
    if choices.layout:
        return _read(grid.turned() if choices.layout == "turned" else grid, choices)
    standing = _read(grid, Choices())
    is_plain = not standing.is_unsure and any(map(is_whole, standing.names))
    if grid.width > 2 and grid.can_turn and not is_plain:
        turned = _read(grid.turned(), Choices())
        is_one_list = len(turned.blocks) == 1 and not turned.is_unsure and len(turned.names) > 1
        is_better = not standing.names or all(map(is_whole, turned.names))
        if is_one_list and is_better and (grid.rows[1:] or turned.section.kinds):
            grid, standing = grid.turned(), turned
    return standing if choices == Choices() else _read(grid, choices)


def _read(grid: Grid, choices: Choices) -> Roster:
    above, parts = sections(grid)
    tables = [_table(grid, section, above, choices.column) for section in parts]
    main = max(tables, key=lambda table: len(table.open_candidates))
    known = {*main.names}
    # A further table goes on under the same header, repeats the names, or is asked about.
    for table in (it for it in tables if it.section.header.cells != main.section.header.cells):
        for each in table.pupils:
            each.rule("repeats" if each.name in known else "stray", is_doubt=each.name not in known)
    found = [each for table in tables for each in table.candidates]
    roster = replace(main, candidates=found)
    picks = Picks(choices, grid)
    if not (choices.column or roster.is_unsure):
        found += _strays(roster, picks)
    for each in found:
        places = [GridPlace(each.row.number, column) for column in each.block]
        if (pick := next((it for it in map(picks.of, places) if it is not None), None)) is not None:
            each.rule("" if pick else "picked")
        elif not grid.unseen.isdisjoint(places):
            each.rule("unseen")
    return _of_class(roster, choices.class_name)


def _table(grid: Grid, section: Section, above: Sequence[Row], column: str) -> Roster:
    ways = [chosen_blocks(column, section, grid)] if column else readings(section)
    section = _in_step(section, above)
    found = candidates(section, ways[0], above)
    judge(found, section)
    heading = " ".join(section.title.cells) if section.title else ""
    for topic in (topic for topic in ("adults", "departed") if mentions(topic, heading)):
        for each in found:
            each.rule(topic)
    return Roster(grid, section, ways[0], found, is_unsure=len(ways) > 1)


def _in_step(section: Section, above: Sequence[Row]) -> Section:
    """Under two rows of headers a pupil may take two rows, of which the name's is the second."""
    if not above or section.header.cell(0) or column_kind(above[-1].cell(0)) != "number":
        return section
    has_two = all(bool(row.cell(0)) != at % 2 for at, row in enumerate(section.rows))
    return replace(section, rows=section.rows[1::2]) if has_two else section


def _strays(roster: Roster, picks: Picks) -> list[Candidate]:
    """Find names outside the list: whole ones that no header explains, and any that was taken."""
    header, listed = roster.section.header, {each.place for each in roster.candidates}
    top = header.number or min((each.row.number for each in roster.pupils), default=0)
    of_names = {column for block in roster.blocks for column in block}
    above, beside, taken = list[Candidate](), list[Candidate](), list[Candidate]()
    for row in (row for row in roster.grid.rows if row.number != header.number):
        is_above = row.number < top
        if is_above and len(row.filled) == 2 < len(header.filled) and not picks.taken:
            continue  # a label and its value
        for at, cell in row.filled.items():
            place, has_header = GridPlace(row.number, at), bool(header.cell(at)) and not is_above
            is_taken = picks.taken and (place in picks.taken if is_above else picks.of(place))
            if (
                place in listed
                or (at in of_names and not is_above)
                or (has_header and not is_taken)
            ):
                continue
            if is_name((written := parted(cell)).name):
                found = Candidate(spoken(written.name), written, row, (at,), None, "stray", True)
                if is_taken:
                    taken.append(found)
                elif is_whole(found.name) and not has_title_word(found.name):
                    (above if is_above else beside).append(found)
    return [*taken, *above * (len(above) > 2), *beside]  # fewer above are the list's title


def _of_class(roster: Roster, wanted: str) -> Roster:
    class_of = roster.section.class_of
    classes = tuple(filter(None, dict.fromkeys(class_of(each.row) for each in roster.pupils)))
    if wanted and wanted.casefold() not in map(str.casefold, classes):
        raise Refusal("roster.no_such_class", name=wanted, classes=some(classes, limit=12) or "–")
    for each in roster.open_candidates if wanted else ():
        if class_of(each.row).casefold() not in (wanted.casefold(), ""):
            each.rule("other_class")
    return replace(roster, classes=classes)

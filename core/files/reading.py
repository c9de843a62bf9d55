"""What reading a class list or a score sheet takes and gives: choices and questions."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.files.grid import Grid, GridPlace
from core.language import Language, Text
from core.language.text import message

Choice = Literal["sheet", "column", "class_name", "encoding", "layout", "cells", "take", "skip"]
LAYOUTS = ("as-is", "turned")
CELLS = ("hands", "totals")

_OUTDATED = {
    "sheet": ("layout", "cells", "column", "class_name", "take", "skip"),
    "layout": ("cells", "column", "class_name", "take", "skip"),
    "encoding": ("class_name",),
    "column": ("take", "skip"),
}


@dataclass(frozen=True)
class Choices:
    """What the user has settled. Whatever is empty is worked out from the file."""

    sheet: str = ""  # a name, or a number from 1
    column: str = ""  # headers or letters: "B" is one column, "C+B" joins two, "B,E" lists both
    class_name: str = ""
    encoding: str = ""
    layout: str = ""  # one of LAYOUTS
    cells: str = ""  # one of CELLS
    take: str = ""  # rows, columns and cells, as the file has them: "5,7-9,C,B5"
    skip: str = ""

    def choosing(self, choice: Choice, value: str) -> Self:
        """Add a choice. Earlier ones that it makes meaningless go."""
        if choice not in ("take", "skip"):
            return replace(self, **dict.fromkeys(_OUTDATED.get(choice, ()), ""), **{choice: value})
        new = _places(value)
        kept = {
            name: {old for old in _places(picked) if new.isdisjoint(old.with_lines())}
            for name, picked in (("take", self.take), ("skip", self.skip))
        }
        kept[choice] |= new
        return replace(self, take=_spelled(kept["take"]), skip=_spelled(kept["skip"]))


class Picks:
    """What the user took or skipped, by its place in the grid that is being read."""

    def __init__(self, choices: Choices, grid: Grid) -> None:
        self._picked = {
            grid.in_file(place): is_taken
            for is_taken, picked in ((True, choices.take), (False, choices.skip))
            for place in _places(picked)
        }

    @cached_property
    def taken(self) -> list[GridPlace]:
        return _in_order(place for place, is_taken in self._picked.items() if is_taken)

    def of(self, place: GridPlace) -> bool | None:
        """Whether a place was taken or skipped. A cell's own pick counts before its row's."""
        return next((self._picked[at] for at in place.with_lines() if at in self._picked), None)


@dataclass(frozen=True)
class Option:
    choice: Choice
    value: str
    label: Text


@dataclass(frozen=True)
class Question:
    """A doubt. Until it is answered, the likelier reading stands in."""

    text: Text
    answers: tuple[Option, ...]
    places: tuple[GridPlace, ...] = ()  # what it is about, in the grid that is being read

    def refusal(self) -> Refusal:
        """Put the question where nobody can click, with the options that settle it."""
        return Refusal("reading.unsettled", question=self.text, options=_Options(self.answers))


@dataclass(frozen=True)
class _Options(Text):
    answers: tuple[Option, ...]

    def __getitem__(self, language: Language) -> str:
        lines = (f'  --{it.choice} "{it.value}"  {it.label[language]}' for it in self.answers)
        return "\n".join(lines)


def take_or_skip(text: Text, grid: Grid, places: Sequence[GridPlace], kind: str) -> Question:
    """Ask whether some places count. `kind` chooses the answers' words."""
    spelled = _spelled(map(grid.in_file, places))
    answers = (
        Option("take", spelled, message(f"reading.take_{kind}")),
        Option("skip", spelled, message(f"reading.skip_{kind}")),
    )
    return Question(text, answers, tuple(places))


def named(place: GridPlace, grid: Grid) -> Text:
    """Name a row or a column as the file has it."""
    in_file = grid.in_file(place)
    return message("reading.row" if in_file.column is None else "reading.column", at=str(in_file))


def chosen_sheets(tables: Sequence[Grid], choice: str) -> Sequence[Grid]:
    """The sheet with this name or number, or all if none was chosen."""
    if not choice:
        return tables
    by_name = {table.name.casefold(): table for table in tables}
    by_number = {str(number): table for number, table in enumerate(tables, start=1)}
    if table := (by_number | by_name).get(tidy(choice).casefold()):
        return [table]
    sheets = some([table.name or "1" for table in tables], limit=12)
    raise Refusal("reading.no_such_sheet", name=choice, sheets=sheets)


def some(items: Sequence[str], limit: int = 5) -> str:
    """Join the first few items, for a message."""
    shown = [item if len(item) <= 40 else f"{item[:40]}…" for item in items[:limit]]
    return ", ".join(shown + ["…"] * (len(items) > limit))


def _places(picked: str) -> set[GridPlace]:
    places = set()
    for part in picked.upper().replace(",", " ").split():
        if rows := re.fullmatch(r"([1-9]\d{0,3})-([1-9]\d{0,3})", part):
            first, last = sorted(map(int, rows.groups()))
            places |= {GridPlace(row, None) for row in range(first, last + 1)}
        elif cell := re.fullmatch(r"([A-Z]{0,3})([1-9]\d{0,6})?", part):
            column = sum(26**at * (ord(it) - 64) for at, it in enumerate(reversed(cell[1])))
            places.add(GridPlace(int(cell[2]) if cell[2] else None, column - 1 if column else None))
        else:
            raise Refusal("reading.no_such_place", place=part[:40])
    return places


def _spelled(places: Iterable[GridPlace]) -> str:
    return ",".join(map(str, _in_order(places)))


def _in_order(places: Iterable[GridPlace]) -> list[GridPlace]:
    return sorted(set(places), key=lambda at: (at.row or 0, at.column or 0))

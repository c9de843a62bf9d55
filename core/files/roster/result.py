"""A class list as it was read: its names, its question, and what was left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.engine.names import MAX_LENGTH
from core.files.grid import Grid
from core.files.reading import Option, Question, some, take_or_skip
from core.files.roster.columns import (
    Blocks,
    Section,
    other_readings,
    title,
)
from core.files.roster.entries import Candidate, candidates
from core.files.roster.verdicts import judge
from core.language import Text
from core.language.text import message


@dataclass(frozen=True)
class Roster:
    grid: Grid  # upright
    section: Section  # the one with most names
    blocks: Blocks
    candidates: Sequence[Candidate]
    is_unsure: bool = False  # of its columns
    classes: tuple[str, ...] = ()
    other_sheets: Sequence["Roster"] = ()  # that may be the class list as well

    @property
    def pupils(self) -> list[Candidate]:
        return [each for each in self.candidates if not each.reason]

    @property
    def open_candidates(self) -> list[Candidate]:
        """The pupils, and those in doubt."""
        return [each for each in self.candidates if not each.reason or each.is_doubt]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.pupils)

    @property
    def question(self) -> Question | None:
        if self.other_sheets:
            every = (self, *self.other_sheets)
            answers = (
                Option("sheet", it.grid.name, _example(it.grid.name, it.names)) for it in every
            )
            return Question(message("roster.which_sheet"), tuple(answers))
        if self.is_unsure:
            is_wide = self.grid.width > len(self.grid.rows) and not self.grid.is_turned
            across = [Option("layout", "turned", message("roster.across"))] * is_wide
            return Question(message("roster.which_column"), (*self.columns_on_offer(), *across))
        if not (doubts := [each for each in self.candidates if each.is_doubt]):
            return None
        first = doubts[0]
        alike = [it for it in doubts if (it.reason, it.evidence) == (first.reason, first.evidence)]
        # One by one, since a title and a pupil may stand out alike. Many are of one kind.
        asked = alike if len(alike) > 3 else [each for each in alike if each.row == first.row]
        text = message(
            f"roster.ask_{asked[0].reason}", names=_quoted(asked), evidence=asked[0].evidence[:40]
        )
        return take_or_skip(text, self.grid, [each.place for each in asked], "pupil")

    @property
    def notes(self) -> Iterator[Text]:
        """What was assumed, and what was left out."""
        yield from self.assumptions
        explained = [each for each in self.candidates if each.reason and not each.is_doubt]
        for reason in dict.fromkeys(each.reason for each in explained):
            names = _quoted([each for each in explained if each.reason == reason])
            yield message("roster.left_out", why=message(f"roster.why_{reason}"), names=names)

    @property
    def assumptions(self) -> Iterator[Text]:
        if self.grid.guessed_encoding:
            yield message("roster.assumed_encoding", encoding=self.grid.guessed_encoding)
        if self.grid.name:
            yield message("roster.assumed_sheet", name=self.grid.name)
        if self.grid.is_turned:
            yield message("roster.assumed_turned")
        elif len(self.section.columns) > 1 and len(self.section.rows) > 1:
            yield message("roster.assumed_columns", reading=self._called(self.blocks))
        if len({self.section.class_of(each.row) for each in self.pupils} - {""}) > 1:
            yield message("roster.several_classes", classes=some(self.classes, limit=12))
        if long := [name for name in self.names if len(name) > MAX_LENGTH]:
            yield message("roster.too_long", limit=MAX_LENGTH, names=some(long))

    def columns_on_offer(self) -> tuple[Option, ...]:
        """List the ways to take names from the columns, the present one first."""
        options = []
        for blocks in dict.fromkeys([self.blocks, *other_readings(self.section)]):
            found = candidates(self.section, blocks, ())
            judge(found, self.section)
            value = ",".join("+".join(map(self.grid.letter, block)) for block in blocks)
            names = [each.name for each in found if not each.reason]
            options.append(Option("column", value, _example(self._called(blocks), names)))
        return tuple(options)

    def _called(self, blocks: Blocks) -> Text:
        titles = (
            " + ".join(title(at, self.section, self.grid) for at in block) for block in blocks
        )
        return message("roster.columns", at=some([*titles], limit=8))


def _example(reading: object, names: Sequence[str]) -> Text:
    return message("roster.example", reading=reading, count=len(names), names=some(names, limit=3))


def _quoted(found: Sequence[Candidate]) -> str:
    return some([f"“{(each.name or each.text)[:38]}”" for each in found])

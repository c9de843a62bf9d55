"""The options with which `score --save` keeps a sheet with a group."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import click
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.game_list import FEELING
from core.game_type import PaperGame
from core.groups.filing import file_sheet, find_pupils
from core.language import Text
from core.language.text import message
from core.packs.built_in import UNIT, built_in_dials
from core.packs.lesson import Lesson
from core.packs.shelf import get_lesson
from core.store.groups import group_named, pupils_ever
from core.store.saved import read_saved
from core.store.session_edits import today
from dashboard.cli.options import day_option

_Command = TypeVar("_Command", bound=Callable[..., Any])

_OPTIONS = (
    click.option("--group", metavar="NAME", help="With --save: match it to this group's pupils."),
    day_option("--date", "day", help="With --group: when it was played. Default: today."),
    click.option(
        "--lesson",
        type=click.IntRange(1),
        metavar="N",
        help="With --group: the lesson, which also sets the dial.",
    ),
    click.option(
        "--pack", metavar="ID", help="With --lesson: its course. Default: the six lessons."
    ),
    click.option("--guests", is_flag=True, help="With --group: keep unknown names as guests."),
)


def filing_options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class WithGroup:
    name: str
    day: date
    lesson: Lesson | None
    guests: bool

    def save(self, db: sa.Connection, paper: PaperGame) -> list[Text]:
        """Keep a sheet, and say whom each name was taken for that is not spelt as on the list."""
        group = group_named(db, self.name)
        found, known = find_pupils(db, group.id, paper.names), pupils_ever(db, group.id)
        seats = list(zip(paper.names, found, strict=True))
        if (unknown := [name for name, pupil in seats if pupil is None]) and not self.guests:
            raise Refusal("filing.unknown_names", names=", ".join(unknown), group=group.name)
        file_sheet(db, paper, group.id, self.day, found, self.lesson)
        return [
            message(
                "cli.taken_for", name=name, pupil=known.get(pupil or 0, message("filing.guest"))
            )
            for name, pupil in seats
            if known.get(pupil or 0) != name
        ]


def take_filing(
    options: dict[str, Any], game: str, folder: Path, *, save: bool
) -> WithGroup | None:
    """Take these options out of a command's. A lesson's dial stands in for a missing `--dial`."""
    names = "group", "day", "lesson", "pack", "guests"
    group, day, number, pack, guests = map(options.pop, names)
    if group is None and not (day or number or pack or guests):
        return None
    if group is None or not save:
        raise Refusal("filing.needs_group")
    lesson = None
    if number or pack:
        with read_saved(folder) as db:
            lesson = get_lesson(db, pack or UNIT, number or 0)
        if game != FEELING:
            raise Refusal("cli.wrong_game", option="--lesson", game=FEELING)
        options["dial"] = options["dial"] or lesson.dial
        if options["dial"] not in built_in_dials():
            raise Refusal("filing.own_dial")
    return WithGroup(group, day or today(), lesson, guests)

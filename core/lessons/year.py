"""A class's year: its course with the days of teaching, and closing it."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from core.engine.calling import NameFinder
from core.engine.names import MAX_LENGTH
from core.language import Text
from core.lessons.mornings import mornings_held
from core.lessons.progress import course_of_group, progress_of
from core.lessons.taught import lesson_of
from core.packs.lesson import Lesson
from core.packs.shelf import get_course, get_pack
from core.store.erasure import names_of_group
from core.store.groups import Group, GroupId, get_group, list_groups, rename_group, set_closed
from core.store.rooms import find_room, set_room
from core.store.sessions import list_sessions


@dataclass(frozen=True)
class Year:
    group: Group
    course: Text
    lessons: list[tuple[Lesson, list[date]]]  # the course's, and then any others that were taught
    count: int  # of the course's
    mornings: list[date]
    pupils: NameFinder


def read_year(db: sa.Connection, group: GroupId) -> Year:
    """List a group's course. A lesson that it has had is worded as it was taught."""
    course = course_of_group(db, group)
    lessons = get_course(db, course)
    had = progress_of(db, group, lessons).had
    as_taught = {key: lesson for key in had if (lesson := lesson_of(had[key][-1]))}
    taught = [
        (lesson, sorted({session.first_day for session in had.get(key, ())}))
        for key, lesson in {**lessons, **as_taught}.items()
    ]
    title = get_pack(db, course).title
    mornings, pupils = mornings_held(db, group), names_of_group(db, group)
    return Year(get_group(db, group), title, taught, len(lessons), mornings, pupils)


def close_class(db: sa.Connection, group: GroupId, today: date) -> None:
    """Put a class out of the way. Its name gains the year, which frees the name for the next."""
    if (closing := get_group(db, group)).is_closed:
        return
    sessions = list_sessions(db, group_id=group)
    for session in sessions:
        if (room := find_room(db, session.id)) and room.open:
            set_room(db, session.id, open=False)
    year = (sessions[-1].first_day if sessions else today).year
    taken = {each.name.casefold() for each in list_groups(db)}
    marks = (f" ({year})", *(f" ({year}-{number})" for number in range(2, len(taken) + 2)))
    names = (closing.name[: MAX_LENGTH - len(mark)] + mark for mark in marks)
    if not closing.name.endswith(f" ({year})"):  # as that of one that was opened again does
        rename_group(db, group, next(name for name in names if name.casefold() not in taken))
    set_closed(db, group, True)

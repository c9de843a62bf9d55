"""Which course a group follows, and how far it has got."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from core.lessons.taught import is_only_begun
from core.packs.built_in import YEAR
from core.packs.deck import PackId
from core.packs.lesson import Lesson, LessonId
from core.packs.shelf import all_courses
from core.store.groups import GroupId
from core.store.sessions import Session, list_sessions
from core.store.settings import Setting


class CourseProgress(NamedTuple):
    had: dict[LessonId, list[Session]]  # not only begun; the earliest first
    begun: dict[LessonId, Session]  # and never had; the latest first

    def due(self, course: Mapping[LessonId, Lesson]) -> Lesson | None:
        """Find the lesson that was begun, or else the first that is still to come."""
        waiting = (each for each in (*self.begun, *course) if each not in self.had)
        return next((course[each] for each in waiting if each in course), None)


def progress_of(db: sa.Connection, group: GroupId) -> CourseProgress:
    taught = [(each.lesson, each) for each in list_sessions(db, group_id=group) if each.lesson]
    progress = CourseProgress({}, {})
    for key, session in reversed(taught):
        if not is_only_begun(session):
            progress.had.setdefault(key, []).append(session)
    for key, session in taught:
        if key not in progress.had:
            progress.begun.setdefault(key, session)
    return progress


def chosen_course(group: GroupId) -> Setting[PackId | None]:
    return Setting(f"course_of_{group}", str | None, None)


def course_of_group(db: sa.Connection, group: GroupId) -> PackId:
    """Find the course that was chosen for a group, or else that of its latest lesson, or the year.

    It must still be in the Library.
    """
    courses = all_courses(db)
    if (chosen := chosen_course(group).get(db)) in courses and chosen:
        return chosen
    taught = (each.course for each in list_sessions(db, group_id=group))
    return next((each for each in taught if each and each in courses), YEAR)

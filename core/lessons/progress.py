"""Which course a group follows, and how far it has got."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from core.language import ENGLISH
from core.lessons.taught import is_only_begun, lesson_of
from core.packs.built_in import YEAR
from core.packs.deck import PackId
from core.packs.lesson import Lesson, LessonId
from core.packs.shelf import all_courses, get_course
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


def progress_of(
    db: sa.Connection, group: GroupId, course: Mapping[LessonId, Lesson]
) -> CourseProgress:
    """List a group's lessons. One from elsewhere counts as the course's lesson of the same title.

    So a copy stands in for its original, and the original for its copy, until one is renamed.
    """
    titled = {each.title[ENGLISH]: each.id for each in reversed([*course.values()])}

    def counts_as(key: LessonId, session: Session) -> LessonId:
        other = None if key in course else lesson_of(session)
        return titled.get(other.title[ENGLISH], key) if other else key

    sessions = list_sessions(db, group_id=group)
    taught = [(counts_as(each.lesson, each), each) for each in sessions if each.lesson]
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


def is_only_for_today(db: sa.Connection, group: GroupId, course: PackId) -> bool:
    """Whether a course is only for today, since the group is in the middle of a longer one."""
    followed = get_course(db, course_of_group(db, group))
    had = progress_of(db, group, followed).had.keys() & followed.keys()
    return 0 < len(had) < len(followed) > len(get_course(db, course))


def course_of_group(db: sa.Connection, group: GroupId) -> PackId:
    """Find the course that was chosen for a group, or else that of its latest lesson, or the year.

    It must still be in the Library.
    """
    courses = all_courses(db)
    if (chosen := chosen_course(group).get(db)) in courses and chosen:
        return chosen
    taught = (each.course for each in list_sessions(db, group_id=group))
    return next((each for each in taught if each and each in courses), YEAR)

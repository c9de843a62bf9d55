"""How far a group has got with the unit."""

from typing import NamedTuple

import sqlalchemy as sa

from core.lessons.unit import LessonKey
from core.store.groups import GroupId
from core.store.sessions import Session, list_sessions


class UnitProgress(NamedTuple):
    had: dict[LessonKey, list[Session]]  # not only begun; the earliest first
    begun: dict[LessonKey, Session]  # and never had; the latest first


def unit_progress(db: sa.Connection, group: GroupId) -> UnitProgress:
    taught = [(each.lesson, each) for each in list_sessions(db, group_id=group) if each.lesson]
    progress = UnitProgress({}, {})
    for key, session in reversed(taught):
        if not session.only_begun:
            progress.had.setdefault(key, []).append(session)
    for key, session in taught:
        if key not in progress.had:
            progress.begun.setdefault(key, session)
    return progress

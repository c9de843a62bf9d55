"""The lesson that a session teaches, and how far it has got."""

from functools import lru_cache

import sqlalchemy as sa

from core.packs.activities import Activity
from core.packs.activities.play import Playing
from core.packs.built_in import built_in_course, built_in_packs
from core.packs.lesson import Lesson
from core.packs.words import from_stored, to_stored
from core.store.sessions import Preset, Session, SessionId, update_session


def note_lesson(db: sa.Connection, session_id: SessionId, lesson: Lesson) -> None:
    """Say what a session teaches. It keeps a copy of any lesson that could change or go."""
    copy = None if lesson.course in built_in_packs() else to_stored(lesson)
    update_session(db, session_id, lesson=lesson.id, course=lesson.course, lesson_copy=copy)


def lesson_of(session: Session) -> Lesson | None:
    """Find a session's lesson. With one that this version lacks, it is only a game."""
    return (
        _lesson(session.course, session.lesson, session.lesson_copy, is_for_few(session.preset))
        if session.lesson
        else None
    )


def is_for_few(preset: Preset) -> bool:
    return preset in ("circle", "pair")


def phase_of(session: Session) -> Activity | None:
    """Find the activity that a session is in. One that is finished, or only a game, has none."""
    lesson = lesson_of(session) if session.phase else None
    activities = lesson.activities if lesson else ()
    return next((each for each in activities if each.id == session.phase), None)


def play_of(session: Session) -> Playing:
    """Get what the lesson adds to each turn just now, which is nothing outside one."""
    return phase if isinstance(phase := phase_of(session), Playing) else Playing()


def phase_ends_at(session: Session) -> float | None:
    phase = phase_of(session)
    return None if phase is None else (session.phase_began or 0) + 60 * phase.minutes


def is_time_up(session: Session, now: float) -> bool:
    ends_at = phase_ends_at(session)
    return ends_at is not None and now >= ends_at


def is_only_begun(session: Session) -> bool:
    """Whether its lesson was left before the end of its game, or with no game, before half way."""
    if (phase := phase_of(session)) is None or (lesson := lesson_of(session)) is None:
        return False
    games = (at for at, each in enumerate(lesson.activities) if isinstance(each, Playing))
    main, now = next(games, len(lesson.activities) // 2), lesson.activities.index(phase)
    return now < main or (now == main and not session.over)


@lru_cache(maxsize=256)
def _lesson(course: str | None, key: str, copy: str | None, for_few: bool) -> Lesson | None:
    lesson = from_stored(copy, Lesson) if copy else built_in_course(course or "").get(key)
    return lesson.with_few() if lesson and for_few else lesson

"""Leading a session through a lesson of the unit. Outside `play`, its game stands still."""

import time

from core.feeling.commands import End, Pause
from core.feeling.hosting.actions import tell_all
from core.lessons.unit import Phase, PhaseKind, UnitLesson, unit_lessons
from core.store.sessions import Session, SessionId, update_session
from core.store.unit_of_work import UnitOfWork


def lesson_of(session: Session) -> UnitLesson | None:
    return unit_lessons().get(session.lesson or "")


def phase_of(session: Session) -> Phase | None:
    """Find the phase that a session is in. One that is finished, or only a game, has none."""
    lesson = lesson_of(session)
    phases = lesson.phases if lesson else ()
    return next((each for each in phases if each.kind == session.phase), None)


def begin_lesson(work: UnitOfWork, session_id: SessionId, lesson: UnitLesson) -> None:
    update_session(work.db, session_id, lesson=lesson.key)
    enter_phase(work, session_id, lesson.phases[0].kind)


def enter_phase(work: UnitOfWork, session_id: SessionId, kind: PhaseKind) -> None:
    update_session(work.db, session_id, phase=kind, phase_began=time.time())
    tell_all(work, session_id, Pause(kind != "play"))


def finish_lesson(work: UnitOfWork, session_id: SessionId) -> None:
    update_session(work.db, session_id, phase=None, phase_began=None)
    tell_all(work, session_id, End())

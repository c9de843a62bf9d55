"""Leading a session through a lesson of the unit. Outside `play`, its game stands still."""

import time
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from core.engine.rules import PlayerId
from core.feeling.commands import End, Pause
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import Plan, last_plan
from core.feeling.hosting.resuming import resume
from core.feeling.hosting.start import start_session
from core.feeling.state import Ending
from core.language import Language
from core.lessons.unit import Lesson, Phase, PhaseKind, unit_lessons
from core.packs.deck import built_in_deck
from core.packs.library import allowed_cards
from core.store.sessions import Session, SessionId, get_session, update_session
from core.store.unit_of_work import UnitOfWork


def lesson_of(session: Session) -> Lesson | None:
    return unit_lessons().get(session.lesson or "")


def phase_of(session: Session) -> Phase | None:
    """Find the phase that a session is in. One that is finished, or only a game, has none."""
    lesson = lesson_of(session)
    phases = lesson.phases if lesson else ()
    return next((each for each in phases if each.kind == session.phase), None)


def start_lesson(
    work: UnitOfWork,
    lesson: Lesson,
    plan: Plan,
    tables: Sequence[Sequence[PlayerId]],
    *,
    group_id: int,
    first: PlayerId | None,
    table_names: Sequence[str],
    language: Language,
) -> SessionId:
    """Start a session with a lesson's dial and cards. Its game goes on until its time is up."""
    today = replace(plan, dial=lesson.dial, ending=Ending(), physical_cards=False)
    cards = lesson.using(allowed_cards(work.db, built_in_deck())).cards
    session_id = start_session(
        work.db,
        today,
        tables,
        group_id=group_id,
        first=first,
        table_names=table_names,
        cards=cards[1:],  # the teacher shows the game with the first
        language=language,
    )
    last_plan(group_id).set(work.db, plan)  # what the lesson changed holds for today alone
    begin_lesson(work, session_id, lesson)
    return session_id


def begin_lesson(work: UnitOfWork, session_id: SessionId, lesson: Lesson) -> None:
    update_session(work.db, session_id, lesson=lesson.key)
    enter_phase(work, session_id, lesson.phases[0].kind)


def enter_phase(work: UnitOfWork, session_id: SessionId, kind: PhaseKind) -> None:
    update_session(work.db, session_id, phase=kind, phase_began=time.time())
    tell_all(work, session_id, Pause(kind != "play"))


def resume_in_its_phase(
    work: UnitOfWork, session_id: SessionId, here: Collection[PlayerId]
) -> None:
    """Go on another day. A session that teaches a lesson begins the phase that it was in again."""
    resume(work, session_id, here)
    if phase := phase_of(get_session(work.db, session_id)):
        enter_phase(work, session_id, phase.kind)


def finish_lesson(work: UnitOfWork, session_id: SessionId) -> None:
    update_session(work.db, session_id, phase=None, phase_began=None)
    tell_all(work, session_id, End())

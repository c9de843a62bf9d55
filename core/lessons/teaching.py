"""Leading a session through a lesson of the unit. Outside `play`, its game stands still."""

import time
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling.commands import End, Pause
from core.feeling.hosting.actions import tell_all, undo
from core.feeling.hosting.plan import Plan, last_plan, scorings
from core.feeling.hosting.resuming import resume
from core.feeling.hosting.session import HostedSession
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


def phase_ends_at(session: Session) -> float | None:
    phase = phase_of(session)
    return None if phase is None else (session.phase_began or 0) + 60 * phase.minutes


def is_time_up(session: Session, now: float) -> bool:
    ends_at = phase_ends_at(session)
    return ends_at is not None and now >= ends_at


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
    """Start a session with a lesson's dial and cards. Its game goes on until its time is up.

    It has no points, unless the host has chosen another kind than her class's usual one.
    """
    is_usual = plan.scoring == scorings(plan.preset, plan.way)[0]
    today = replace(plan, dial=lesson.dial, ending=Ending(), physical_cards=False)
    today = replace(today, scoring="none") if is_usual else today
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


def enter_phase(
    work: UnitOfWork, session_id: SessionId, kind: PhaseKind, seconds_used: float = 0
) -> None:
    update_session(work.db, session_id, phase=kind, phase_began=time.time() - seconds_used)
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


def reopen_lesson(work: UnitOfWork, session_id: SessionId) -> None:
    """Take back the finishing of a lesson: it is in its last phase, and its games stand still."""
    hosted = HostedSession(work, session_id)
    if (lesson := lesson_of(hosted.session)) is None or phase_of(hosted.session) is not None:
        raise Refusal("game.stale")
    for table, game in hosted.tables().items():
        # A game that had ended before the talk was never paused for it.
        if game.earlier and game.latest == "ending" and game.clock.paused_at is not None:
            undo(work, session_id, table, game.version)
    enter_phase(work, session_id, lesson.phases[-1].kind)

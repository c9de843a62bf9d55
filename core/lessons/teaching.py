"""Leading a session through a lesson. Outside its `Playing`, its game stands still."""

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
from core.lessons.taught import is_for_few, lesson_of, note_lesson, phase_of
from core.packs.activities import Activity
from core.packs.activities.play import Playing
from core.packs.built_in import usual_deck
from core.packs.deck import CardId
from core.packs.lesson import Lesson
from core.packs.library import allowed_cards, allowed_deck
from core.store.sessions import SessionId, get_session, update_session
from core.store.unit_of_work import UnitOfWork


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
    cards: Sequence[CardId] = (),
) -> SessionId:
    """Start a session with a lesson's dial and cards. Its game goes on until its time is up.

    Any `cards` that the host has picked come first. It has no points,
    unless the host has chosen another kind than her class's usual one.
    """
    is_usual = plan.scoring == scorings(plan.preset, plan.way)[0]
    today = replace(plan, dial=lesson.dial, ending=Ending(), physical_cards=False)
    today = replace(today, scoring="none") if is_usual else today
    as_taught = lesson.with_few() if is_for_few(plan.preset) else lesson
    its_own = as_taught.using(allowed_deck(work.db), usual_deck()).dealt
    session_id = start_session(
        work.db,
        today,
        tables,
        group_id=group_id,
        first=first,
        table_names=table_names,
        cards=allowed_cards(work.db, (*cards, *its_own)),
        in_order=True,
        language=language,
    )
    last_plan(group_id).set(work.db, plan)  # what the lesson changed holds for today alone
    begin_lesson(work, session_id, lesson)
    return session_id


def begin_lesson(work: UnitOfWork, session_id: SessionId, lesson: Lesson) -> None:
    note_lesson(work.db, session_id, lesson)
    as_taught = lesson_of(get_session(work.db, session_id)) or lesson
    enter_phase(work, session_id, as_taught.activities[0])


def enter_phase(
    work: UnitOfWork, session_id: SessionId, activity: Activity, seconds_used: float = 0
) -> None:
    update_session(work.db, session_id, phase=activity.id, phase_began=time.time() - seconds_used)
    tell_all(work, session_id, Pause(not isinstance(activity, Playing)))


def resume_in_its_phase(
    work: UnitOfWork, session_id: SessionId, here: Collection[PlayerId]
) -> None:
    """Go on another day. A session that teaches a lesson begins the phase that it was in again."""
    resume(work, session_id, here)
    if phase := phase_of(get_session(work.db, session_id)):
        enter_phase(work, session_id, phase)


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
    enter_phase(work, session_id, lesson.activities[-1])

"""A lesson on the stage: its phases, their clock, the teacher's notes, and what follows it."""

from collections.abc import Callable

from markupsafe import Markup

from core.lessons import teaching
from core.lessons.teaching import lesson_of, phase_ends_at, phase_of
from core.lessons.unit import Lesson, Phase, PhaseKind, advice, unit_lessons
from core.packs.deck import built_in_deck
from core.packs.dial import built_in_dials
from core.packs.library import allowed_cards
from dashboard.drawing.pictures import card_image
from dashboard.stage.dial import draw_stage_dial
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, order
from dashboard.stage.screen import Control, Countdown, Screen

ORDERS = Orders()

_LONGER_THAN_A_PHASE = 3600


def phase_screen(look: Look, draw_chart: Callable[[], Markup]) -> Screen | None:
    """Show a phase in which the game stands still. The talk has the feelings that were chosen."""
    phase = phase_of(look.session)
    if phase is None or phase.kind == "play" or (lesson := _as_taught(look)) is None:
        return None
    language, shown = look.language, lesson.cards if phase.kind == "show" else ()
    lines = {"talk": lesson.questions, "worksheet": [task.prompt for task in lesson.worksheet]}
    is_talk = phase.kind == "talk"
    body = look.render(
        "lessons/phase.html",
        lesson=lesson,
        phase=phase,
        picture=card_image(built_in_deck()[shown[0]], None, language) if shown else None,
        lines=[line[language] for line in lines.get(phase.kind, ())],
        beside=draw_chart()
        if is_talk
        else draw_stage_dial(built_in_dials()[lesson.dial], language),
    )
    return Screen(
        f"phase {phase.kind}",
        body,
        on_a_phase(look),
        back_a_phase(look),
        title=look.t("unit.lesson", number=lesson.number),
        steps=[each.name[language] for each in lesson.phases],
        step=[each.kind for each in lesson.phases].index(phase.kind),
        countdown=phase_countdown(look),
    )


def phase_countdown(look: Look) -> Countdown | None:
    ends_at = phase_ends_at(look.session)
    return None if ends_at is None else Countdown(ends_at, look.t("teach.time_is_up"))


def on_a_phase(look: Look) -> Control | None:
    """Lead to the next phase or the lesson's end, if a lesson is being taught."""
    if phase_of(look.session) is None:
        return None
    if after := _neighbour(look, 1):
        return Control(look.t("teach.on_to", phase=after.name), order(enter_phase, kind=after.kind))
    return Control(look.t("teach.finish"), order(finish_lesson))


def back_a_phase(look: Look) -> Control | None:
    if (before := _neighbour(look, -1)) is None:
        return None
    return Control(look.t("play.back"), order(glance_back, kind=before.kind))


def back_into_the_lesson(look: Look) -> Control | None:
    """Lead from a finished lesson to its closing."""
    if (lesson := lesson_of(look.session)) is None or phase_of(look.session) is not None:
        return None
    return Control(look.t("teach.back_to", phase=lesson.phases[-1].name), order(reopen_lesson))


def after_the_lesson(look: Look) -> list[tuple[str, str]]:
    """List the paper that a teacher needs next, each with its address."""
    if (lesson := lesson_of(look.session)) is None:
        return []
    query = f"?language={look.language}"
    links = [(look.t("teach.letter_home"), f"/lessons/{lesson.number}/letters{query}")]
    if (following := lesson.number + 1) <= len(unit_lessons()):
        links.append((look.t("teach.print", number=following), f"/lessons/{following}/all{query}"))
    return links


def draw_lesson_tools(look: Look, points_switch: Markup) -> Markup:
    lesson = _as_taught(look)
    phases = lesson.phases if lesson else ()
    return look.render(
        "lessons/tools.html",
        phases=phases,
        now=next((each for each in phases if each.kind == look.session.phase), None),
        onward=on_a_phase(look),
        points_switch=points_switch,
        care=(advice("touched"), advice("harm")),
    )


@ORDERS.add
def enter_phase(look: Look, *, kind: PhaseKind) -> None:
    _change_phase(look, kind, else_used=0)


@ORDERS.add
def glance_back(look: Look, *, kind: PhaseKind) -> None:
    """Turn back to a phase. A game's time that was used up stays so, and leads to the talk."""
    _change_phase(look, kind, else_used=_LONGER_THAN_A_PHASE if kind == "play" else 0)


@ORDERS.add
def finish_lesson(look: Look) -> None:
    look.store.run(teaching.finish_lesson, look.session.id)


@ORDERS.add
def reopen_lesson(look: Look) -> None:
    look.store.run(teaching.reopen_lesson, look.session.id)


def _change_phase(look: Look, kind: PhaseKind, *, else_used: float) -> None:
    """Go to a phase. One that was left before its time was up has the rest of that time."""
    session, used = look.session, look.cues.seconds_used
    if session.phase and not teaching.is_time_up(session, look.now):
        used[session.phase] = look.now - (session.phase_began or look.now)
    look.store.run(teaching.enter_phase, session.id, kind, used.pop(kind, else_used))
    look.window.table, look.cues.slide = None, ""


def _as_taught(look: Look) -> Lesson | None:
    """Get the lesson with none of the cards that the host has left out."""
    if (lesson := lesson_of(look.session)) is None:
        return None
    with look.store.read() as db:
        return lesson.using(allowed_cards(db, built_in_deck()))


def _neighbour(look: Look, offset: int) -> Phase | None:
    lesson, phase = lesson_of(look.session), phase_of(look.session)
    if lesson is None or phase is None:
        return None
    place = lesson.phases.index(phase) + offset
    return lesson.phases[place] if 0 <= place < len(lesson.phases) else None

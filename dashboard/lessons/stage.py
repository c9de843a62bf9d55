"""A lesson on the stage: its phases, their clock, the teacher's notes, and what follows it."""

from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from core.engine.refusal import Refusal
from core.language import Language, translate
from core.lessons import teaching
from core.lessons.advice import advice
from core.lessons.taught import is_for_few, is_time_up, lesson_of, phase_ends_at, phase_of
from core.packs.activities import Activity
from core.packs.activities.play import Playing
from core.packs.built_in import usual_deck
from core.packs.deck import Card, CardKey
from core.packs.dial import Dial
from core.packs.lesson import Lesson
from core.packs.library import allowed_deck
from core.packs.shelf import all_courses
from dashboard.lessons.markup import draw_slide
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, order, show_slide
from dashboard.stage.screen import Control, Countdown, Screen

ORDERS = Orders()

_LONGER_THAN_A_PHASE = 3 * 3600


def phase_screen(look: Look, dial: Dial, draw_chart: Callable[[], Markup | None]) -> Screen | None:
    """Show a slide of an activity in which the game stands still."""
    if isinstance(phase_of(look.session), Playing | None) or (taught := _as_taught(look)) is None:
        return None
    (lesson, activity), language = taught, look.language
    slides, name = activity.slides(), f"phase {activity.id}"
    page = min(max(0, look.cues.page), len(slides) - 1) if look.cues.slide == name else 0

    def turning(label: str, to: int) -> Control:
        return Control(look.t(label), order(show_slide, slide=name, page=to))

    deck = look.once(_deck)
    body = draw_slide(
        lesson, activity, slides[page], language, deck=deck, dial=dial, draw_chart=draw_chart
    )
    return replace(
        phase_frame(lesson, activity, body, language),
        key=f"{name} {page}" if page else name,
        on=turning("play.next", page + 1) if slides[page + 1 :] else on_a_phase(look),
        back=turning("play.back", page - 1) if page else back_a_phase(look),
        countdown=phase_countdown(look),
    )


def phase_frame(lesson: Lesson, activity: Activity, body: Markup, language: Language) -> Screen:
    """Put a slide under the lesson's number and its activities."""
    return Screen(
        "phase",
        body,
        title=translate("unit.lesson", language, number=lesson.number),
        steps=[each.title[language] for each in lesson.activities],
        step=lesson.activities.index(activity),
    )


def phase_countdown(look: Look) -> Countdown | None:
    ends_at = phase_ends_at(look.session)
    return None if ends_at is None else Countdown(ends_at, look.t("teach.time_is_up"))


def on_a_phase(look: Look) -> Control | None:
    """Lead to the next phase or the lesson's end, if a lesson is being taught."""
    if phase_of(look.session) is None:
        return None
    if after := _neighbour(look, 1):
        return Control(
            look.t("teach.on_to", phase=after.title), order(enter_phase, activity=after.id)
        )
    return Control(look.t("teach.finish"), order(finish_lesson))


def back_a_phase(look: Look) -> Control | None:
    if (before := _neighbour(look, -1)) is None:
        return None
    return Control(look.t("play.back"), order(glance_back, activity=before.id))


def back_into_the_lesson(look: Look) -> Control | None:
    """Lead from a finished lesson to its closing."""
    if (lesson := lesson_of(look.session)) is None or phase_of(look.session) is not None:
        return None
    return Control(look.t("teach.back_to", phase=lesson.activities[-1].title), order(reopen_lesson))


def after_the_lesson(look: Look) -> list[tuple[str, str]]:
    """List the paper that a teacher needs next, each with its address."""
    if (lesson := lesson_of(look.session)) is None:
        return []
    with look.store.read() as db:
        course = all_courses(db).get(lesson.course)
    if course is None or lesson.id not in course.order:  # it was removed meanwhile
        return []
    number = course.order.index(lesson.id) + 1

    def link(label: str, number: int, pages: str) -> tuple[str, str]:
        address = f"/lessons/{course.id}/{number}/paper/{pages}?language={look.language}"
        address += "&few" * is_for_few(look.session.preset)
        return look.t(label, number=number), address

    links = [link("teach.letter_home", number, "letters")] if lesson.letter.today else []
    return [*links, link("teach.print", number + 1, "all")] if course.order[number:] else links


def draw_lesson_tools(look: Look, points_switch: Markup) -> Markup:
    if (taught := _as_taught(look)) is None:
        return Markup()
    return look.render(
        "lessons/tools.html",
        phases=taught[0].activities,
        now=taught[1],
        onward=on_a_phase(look),
        points_switch=points_switch,
        care=(advice("touched"), advice("harm")),
    )


@ORDERS.add
def enter_phase(look: Look, *, activity: str) -> None:
    _change_phase(look, activity)


@ORDERS.add
def glance_back(look: Look, *, activity: str) -> None:
    """Turn back to a phase. A game's time that was used up stays so, and leads to the talk."""
    _change_phase(look, activity, played_for=_LONGER_THAN_A_PHASE)


@ORDERS.add
def finish_lesson(look: Look) -> None:
    look.store.run(teaching.finish_lesson, look.session.id)


@ORDERS.add
def reopen_lesson(look: Look) -> None:
    look.store.run(teaching.reopen_lesson, look.session.id)


def _change_phase(look: Look, activity: str, *, played_for: float = 0) -> None:
    """Go to a phase. One that was left before its time was up has the rest of that time."""
    session, used = look.session, look.cues.seconds_used
    lesson = lesson_of(session)
    phases = {each.id: each for each in lesson.activities} if lesson else {}
    if activity not in phases:
        raise Refusal("game.stale")
    if session.phase and not is_time_up(session, look.now):
        used[session.phase] = look.now - (session.phase_began or look.now)
    seconds = used.pop(activity, played_for if isinstance(phases[activity], Playing) else 0)
    look.store.run(teaching.enter_phase, session.id, phases[activity], seconds)
    look.window.table, look.cues.slide = None, ""


def _as_taught(look: Look) -> tuple[Lesson, Activity] | None:
    """Get the lesson and its present activity, with none of the cards that are left out."""
    if (lesson := lesson_of(look.session)) is None or (phase := phase_of(look.session)) is None:
        return None
    taught = lesson.using(look.once(_deck), usual_deck())
    return taught, taught.activities[lesson.activities.index(phase)]


def _deck(look: Look) -> dict[CardKey, Card]:
    with look.store.read() as db:
        return allowed_deck(db)


def _neighbour(look: Look, offset: int) -> Activity | None:
    lesson, phase = lesson_of(look.session), phase_of(look.session)
    if lesson is None or phase is None:
        return None
    place = lesson.activities.index(phase) + offset
    return lesson.activities[place] if 0 <= place < len(lesson.activities) else None

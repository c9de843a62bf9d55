"""Leading through a lesson of the unit: its phases, their times, and the teacher's notes."""

import time
from collections.abc import Callable
from functools import partial

import streamlit as st

from core.lessons.teaching import enter_phase, finish_lesson
from core.lessons.unit import Lesson, Phase, advice
from core.packs.deck import CardId, built_in_deck
from core.packs.library import allowed_cards
from core.store.sessions import Session
from dashboard.lessons.markup import draw_phase
from dashboard.room.panel.devices import devices_panel
from dashboard.shell.buttons import home_button, move_on
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.live_updates import countdown, redraw_on_change
from dashboard.shell.menu import Menu
from dashboard.shell.text import html, label, literal, t


def show_phase(session: Session, lesson: Lesson, phase: Phase) -> None:
    """Show a phase in which the game stands still."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="controls"):
        home_button()
        html("lessons/phases.html", phases=lesson.phases, now=phase)
        phase_clock(session, phase)
        lesson_menu(session, lesson, phase, with_phases=False)
        devices_panel(session)
    with st.container(key="stage"):
        st.html(draw_phase(lesson, phase, _allowed_cards(), language()))
        with st.container(horizontal=True, horizontal_alignment="right", key="phase_buttons"):
            if (index := lesson.phases.index(phase)) > 0:
                back = _entering(session, lesson.phases[index - 1])
                move_on(label("play.back"), f"before_{phase.kind}", back, primary=False)
            onward_button(session, lesson, phase)
    redraw_on_change()


def onward_button(session: Session, lesson: Lesson, phase: Phase) -> None:
    text, action = _onward(session, lesson, phase)
    move_on(text, f"after_{phase.kind}", action)


def phase_clock(session: Session, phase: Phase) -> None:
    left = (session.phase_began or 0) + 60 * phase.minutes - time.time()
    countdown(max(0, left), running=True, at_zero=t("teach.time_is_up"))


def lesson_menu(session: Session, lesson: Lesson, phase: Phase, *, with_phases: bool) -> None:
    """Offer the teacher's notes and, during the game, the way to the phases around it."""
    menu = Menu(label("teach.menu" if with_phases else "unit.for_teacher"), "lesson", "school")
    if not menu.body.open:
        return
    with menu.body, st.container(width=460):
        if with_phases:
            text, action = _onward(session, lesson, phase)
            st.button(text, key="onward", type="primary", on_click=menu.closing(action))
            before = lesson.phases[lesson.phases.index(phase) - 1]
            back = menu.closing(_entering(session, before))
            st.button(label("teach.back_to", phase=before.name), key="backward", on_click=back)
        with st.expander(label("teach.notes"), key=f"notes_{phase.kind}"):
            today = lesson.using(_allowed_cards()).phases[lesson.phases.index(phase)]
            st.write(literal(today.for_teacher[language()]))
        with st.expander(label("unit.care"), key="care"):
            for section in (advice("touched"), advice("harm")):
                st.markdown(f"**{literal(section.heading[language()])}**")
                st.markdown("\n".join(f"- {literal(each[language()])}" for each in section.points))


def _allowed_cards() -> tuple[CardId, ...]:
    with store().read() as db:
        return allowed_cards(db, built_in_deck())


def _onward(session: Session, lesson: Lesson, phase: Phase) -> tuple[str, Callable[[], None]]:
    if phase == lesson.phases[-1]:
        return label("teach.finish"), _noting(partial(store().run, finish_lesson, session.id))
    after = lesson.phases[lesson.phases.index(phase) + 1]
    return label("teach.on_to", phase=after.name), _entering(session, after)


def _entering(session: Session, phase: Phase) -> Callable[[], None]:
    return _noting(partial(store().run, enter_phase, session.id, phase.kind))


def _noting(action: Callable[[], None]) -> Callable[[], None]:
    def callback() -> None:
        with refusals_noted():
            action()

    return callback

"""Going on another day, with different pupils absent."""

import streamlit as st

from core.feeling.wording import Names
from core.lesson.lesson import Lesson
from core.rules import PlayerId
from core.store.groups import former_pupils, pupils
from dashboard.tabs.play.setup.attendance import choose_present
from dashboard.ui.context import store
from dashboard.ui.feedback import refusals_noted
from dashboard.ui.text import label


def needs_welcome(lesson: Lesson, now: float) -> bool:
    return lesson.has_rested(now)


def show_welcome_back(lesson: Lesson, names: Names) -> None:
    session, last_time = lesson.session, lesson.here()
    with store().read() as db:
        on_the_list = {} if session.group_id is None else pupils(db, session.group_id)
    everyone = {player: names[player] for player in [*on_the_list, *sorted(last_time)]}
    st.header(label("play.welcome_back"))
    key = f"here_{session.id}"
    choose_present(everyone, _expected(lesson, on_the_list), key)
    st.caption(label("play.welcome_back_hint"))

    def resume() -> None:
        with refusals_noted(names):
            lesson.resume(st.session_state[key])

    st.button(label("play.go_on"), key="resume_lesson", type="primary", on_click=resume)


def _expected(lesson: Lesson, on_the_list: Names) -> set[PlayerId]:
    """Last time's players, less those who have left the group. Its others too, if all fit."""
    with store().read() as db:
        group = lesson.session.group_id
        former = {} if group is None else former_pupils(db, group)
    stayed = lesson.here() - former.keys()
    others, free = on_the_list.keys() - stayed, lesson.free_seats()
    return stayed | others if free is None or len(others) <= free else stayed

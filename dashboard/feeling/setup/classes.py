"""Each class on the first screen: its morning, its next lesson, and what to print for that."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.feeling.hosting.plan import last_plan
from core.lessons.mornings import open_morning
from core.lessons.progress import course_of_group, progress_of
from core.lessons.taught import is_for_few
from core.packs.shelf import get_course
from core.store.groups import Group, GroupId
from core.store.session_edits import today
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, literal


def show_class(group: Group, open_group: Callable[[], None], *, is_primary: bool) -> None:
    with store().read() as db:
        course = get_course(db, course_of_group(db, group.id))
        due = progress_of(db, group.id, course).due(course)
        few = "&few" * is_for_few(last_plan(group.id).get(db).preset)
    with st.container(horizontal=True, vertical_alignment="center", key=f"class_{group.id}"):
        st.button(
            literal(group.name),
            key=f"group_{group.id}",
            type="primary" if is_primary else "secondary",
            on_click=open_group,
        )
        st.button(
            label("morning.open"),
            key=f"morning_{group.id}",
            icon=":material/wb_sunny:",
            on_click=partial(_open_morning, group.id),
        )
        paper = due and f"/lessons/{due.course}/{due.number}/paper/all?language={language()}{few}"
        html("feeling/setup/next_lesson.html", due=due, paper=paper)


def _open_morning(group: GroupId) -> None:
    with refusals_noted(), store().write() as db:
        go(morning=open_morning(db, group, today()))

"""Choose a lesson of the unit for a group. One that it has begun is on offer, or the next."""

from functools import partial

import streamlit as st

from core.language import translate
from core.lessons.progress import unit_progress
from core.lessons.unit import Lesson, unit_lessons
from core.packs.deck import built_in_deck
from core.packs.library import allowed_cards
from core.store.groups import GroupId
from core.store.sessions import Session
from dashboard.lessons.paper import unit_html
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.text import label


def choose_lesson(group: GroupId) -> Lesson:
    lessons = unit_lessons()
    with store().read() as db:
        had, begun = unit_progress(db, group)
        allowed = allowed_cards(db, built_in_deck())

    def day(session: Session) -> str:
        return translate("chart.day", language(), day=session.last_day)

    def called(key: str) -> str:
        name = label("unit.numbered", number=lessons[key].number, title=lessons[key].title)
        if key in begun:
            return f"{name} · {label('record.begun_on', day=day(begun[key]))}"
        return f"{name} ✓ {day(had[key][-1])}" if key in had else name

    due = next((key for key in (*begun, *lessons) if key not in had), [*lessons][-1])
    with st.container(border=True, gap="xsmall", key="unit"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{label('unit.title')}**", width="content")
            about = st.container(horizontal=True, vertical_alignment="center")
        key = st.pills(
            label("unit.title"),
            lessons,
            default=due,
            required=True,
            format_func=called,
            key=f"lesson_{group}_{due}",
            label_visibility="collapsed",
            wrap=True,
        )
    lesson = lessons[key]
    about.caption(label("teach.about", goal=lesson.goal, minutes=lesson.minutes))
    with about:
        download_button(
            label("teach.print", number=lesson.number),
            partial(unit_html, language(), only=lesson.number, allowed=allowed),
            file_name=f"catch-my-feeling-lesson-{lesson.number}-{language()}.html",
            mime="text/html",
            key="print_lesson",
            type="tertiary",
            icon=":material/print:",
        )
    return lesson
